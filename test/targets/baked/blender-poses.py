"""Imports a model, and writes where each bone or node is at some frames of one clip, in glTF's space.

blender -b -P blender-poses.py -- MODEL CLIP FRAMES OUT
"""

import json
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's importer uses this name, which newer versions of numpy lack.
if "bool" not in vars(numpy):
    numpy.bool = bool

model, clip, frames, out = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.fps = 60
bpy.ops.import_scene.gltf(filepath=model)
for thing in scene.objects:
    if thing.animation_data:
        track = thing.animation_data.nla_tracks.get(clip)
        thing.animation_data.action = track.strips[0].action if track else None

poses = []
for frame in json.loads(frames):
    scene.frame_set(frame)
    places = {thing.name: thing.matrix_world.translation for thing in scene.objects}
    for rig in (thing for thing in scene.objects if thing.pose):
        places.update({bone.name: rig.matrix_world @ bone.head for bone in rig.pose.bones})
    poses.append({name: [place.x, place.z, -place.y] for name, place in places.items()})
Path(out).write_text(json.dumps(poses))
