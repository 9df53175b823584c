"""Gives a model one fault at a time, and exports it before and after the cure that Segue recommends.

blender -b -P blender-cases.py -- MODEL FOLDER
"""

import json
import sys
from pathlib import Path

import bpy
import numpy

# Blender 3.4's importer uses this name, which newer versions of numpy lack.
if "bool" not in vars(numpy):
    numpy.bool = bool

MODEL, FOLDER = map(Path, sys.argv[sys.argv.index("--") + 1 :])
cases = {}


def export(name, **options):
    options = {"export_format": "GLB", "export_animations": False, **options}
    path = FOLDER / "out" / (name + (".glb" if options["export_format"] == "GLB" else ".gltf"))
    bpy.ops.export_scene.gltf(filepath=str(path), **options)
    return str(path)


def label_of(option, value):
    """What the export dialog calls a tick box, or a choice in a list."""
    field = bpy.ops.export_scene.gltf.get_rna_type().properties[option]
    return field.enum_items[value].name if field.type == "ENUM" else field.name


def compare(name, faulty, cure, by_hand=lambda: None):
    """`faulty` and `cure` are export options, and `by_hand` is what the user does to the scene."""
    before = export(name + "-before", **faulty)
    by_hand()
    after = export(name + "-after", **{**faulty, **cure})
    labels = [label_of(option, value) for option, value in cure.items()]
    cases[name] = {"before": before, "after": after, "labels": labels}


def reopen():
    bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "model.blend"))


def first_object(kind):
    return next(item for item in bpy.context.scene.objects if item.type == kind)


def add_object(data):
    item = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(item)
    return item


def use_texture_file(name, file_format):
    image = bpy.data.images.new(name, 4, 4)
    image.filepath_raw, image.file_format = str(FOLDER / name), file_format
    image.save()
    loaded = bpy.data.images.load(str(FOLDER / name))
    for material in bpy.data.materials:
        for node in material.node_tree.nodes if material.node_tree else []:
            if node.type == "TEX_IMAGE":
                node.image = loaded
    return loaded


def save_as_png(image):
    with bpy.context.temp_override(edit_image=image):
        image.pixels[0]  # Loads it, as showing it in the image editor does.
        image.file_format = "PNG"
        bpy.ops.image.save_as(filepath=str(FOLDER / "saved.png"))


def move_keys(frames):
    for action in bpy.data.actions:
        for curve in action.fcurves:
            for key in curve.keyframe_points:
                key.co.x += frames
            curve.update()


def keep_only_action(name):
    for action in list(bpy.data.actions):
        if action.name != name:
            bpy.data.actions.remove(action)


(FOLDER / "out").mkdir()
bpy.ops.wm.read_factory_settings(use_empty=True)
# Blender cuts each clip at a whole frame, so the rate has to suit the clips' lengths.
bpy.context.scene.render.fps = 20
bpy.ops.import_scene.gltf(filepath=str(MODEL))
bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "model.blend"))

compare("clips", {}, {"export_animations": True})
compare("jpeg-setting", {"export_image_format": "JPEG"}, {"export_image_format": "AUTO"})

add_object(bpy.data.cameras.new("camera"))
compare("camera", {"export_cameras": True}, {"export_cameras": False})
add_object(bpy.data.lights.new("lamp", "POINT"))
compare("light", {"export_lights": True}, {"export_lights": False})

loose = bpy.data.meshes.new("whiskers")
loose.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1)], [])
add_object(loose)
compare(
    "loose",
    {"use_mesh_edges": True, "use_mesh_vertices": True},
    {"use_mesh_edges": False, "use_mesh_vertices": False},
)

reopen()
jpeg = use_texture_file("fur.jpg", "JPEG")
compare("jpeg-file", {}, {}, lambda: save_as_png(jpeg))

reopen()
use_texture_file("fur.png", "PNG")
outside = {"export_format": "GLTF_SEPARATE", "export_keep_originals": True}
compare("outside", outside, {"export_keep_originals": False})
compare("outside-binary", outside, {"export_format": "GLB"})

for group in list(first_object("MESH").vertex_groups)[:6]:
    group.add([0], 1 / 6, "REPLACE")
compare("weights", {"export_all_influences": True}, {"export_all_influences": False})

rig = bpy.context.view_layer.objects.active = first_object("ARMATURE")
bpy.ops.object.mode_set(mode="EDIT")
for index in range(1025):
    control = rig.data.edit_bones.new(f"control{index}")
    control.tail, control.use_deform = (0, 0, 1), False
bpy.ops.object.mode_set(mode="OBJECT")
compare("bones", {}, {"export_def_bones": True})

for name, frames in [("early-keys", -10), ("late-keys", 10)]:
    reopen()
    keep_only_action("run_pup")
    move_keys(frames)
    compare(name, {"export_animations": True}, {}, lambda: move_keys(-frames))

reopen()
first_object("MESH").modifiers.new("Decimate", "DECIMATE").ratio = 0.5
compare("decimated", {}, {"export_apply": True})

(FOLDER / "cases.json").write_text(json.dumps(cases))
