import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { boundsInBlocks } from '../../runtime/clips/entity.ts';

/** Godot's scene files quote text much as JSON does. */
const quoted = (text: string): string => JSON.stringify(text);
const short = (value: number): number => Number(value.toPrecision(6));
const vector = (parts: readonly number[]): string => `Vector3(${parts.map(short).join(', ')})`;

/** The creature as one node, with its model and a shape to collide with. Paths are relative, so the files may be moved together. */
export function creatureScene(stem: string, set: ClipSet): string {
  const { scale = 1, yaw_offset = 0, offset = [0, 0, 0] } = set.entity;
  const { min, max } = boundsInBlocks(set);
  const height = Math.max(max[1], 0.01);
  const radius = Math.max(Math.min(height, max[0] - min[0], max[2] - min[2]) / 2, 0.005);
  return `[gd_scene format=3]

[ext_resource type="Script" path="res://addons/segue/segue_creature.gd" id="script"]
[ext_resource type="JSON" path=${quoted(`${stem}.creature.json`)} id="creature"]
[ext_resource type="PackedScene" path=${quoted(`${stem}.glb`)} id="model"]

[sub_resource type="CapsuleShape3D" id="shape"]
radius = ${short(radius)}
height = ${short(height)}

[node name=${quoted(stem.replace(/[.:@/"%]/g, '_'))} type="CharacterBody3D" node_paths=PackedStringArray("model")]
script = ExtResource("script")
creature = ExtResource("creature")
model = NodePath("Model")

[node name="Model" parent="." instance=ExtResource("model")]
position = ${vector(offset)}
rotation = ${vector([0, (yaw_offset * Math.PI) / 180, 0])}
scale = ${vector([scale, scale, scale])}

[node name="Shape" type="CollisionShape3D" parent="."]
position = ${vector([0, height / 2, 0])}
shape = SubResource("shape")
`;
}

/** A floor, a light and a camera that fit the creature's size. `speeds` are those of its slowest and fastest gait. */
export function demoScene(stem: string, set: ClipSet, speeds: readonly number[]): string {
  const size = 2 * boundsInBlocks(set).radius;
  return `[gd_scene format=3]

[ext_resource type="Script" path="res://addons/segue/demo.gd" id="script"]
[ext_resource type="PackedScene" path=${quoted(`${stem}.tscn`)} id="creature"]

[sub_resource type="WorldBoundaryShape3D" id="ground"]

[sub_resource type="PlaneMesh" id="floor"]
size = Vector2(${short(12 * size)}, ${short(12 * size)})

[sub_resource type="Environment" id="light"]
ambient_light_source = 2
ambient_light_color = Color(0.55, 0.57, 0.62, 1)

[node name="Demo" type="Node3D" node_paths=PackedStringArray("creature", "camera", "label")]
script = ExtResource("script")
creature = NodePath("Creature")
camera = NodePath("Camera")
label = NodePath("Label")
speeds = Vector2(${speeds.map(short).join(', ')})

[node name="Creature" parent="." instance=ExtResource("creature")]
falls = true

[node name="Ground" type="StaticBody3D" parent="."]

[node name="Shape" type="CollisionShape3D" parent="Ground"]
shape = SubResource("ground")

[node name="Floor" type="MeshInstance3D" parent="Ground"]
mesh = SubResource("floor")

[node name="Light" type="WorldEnvironment" parent="."]
environment = SubResource("light")

[node name="Sun" type="DirectionalLight3D" parent="."]
rotation = Vector3(-0.9, 0.6, 0)
shadow_enabled = true

[node name="Camera" type="Camera3D" parent="."]
position = ${vector([1.3 * size, size, 1.9 * size])}
fov = 40.0
far = ${short(100 * size)}

[node name="Label" type="Label" parent="."]
offset_left = 12.0
offset_top = 12.0
`;
}

export function projectSettings(stem: string): string {
  return `config_version=5

[application]

config/name=${quoted(stem)}
run/main_scene=${quoted(`res://${stem}_demo.tscn`)}
`;
}

/**
 * Left alone, the importer resamples clips at 30 frames a second, drops keys, and acts on hints in names.
 * It also gives each clip the tracks of all the others, with which a layer would hide what is below it.
 */
export const IMPORT_SETTINGS = `[remap]

importer="scene"
importer_version=1
type="PackedScene"

[params]

nodes/use_name_suffixes=false
nodes/use_node_type_suffixes=false
animation/fps=120
animation/remove_immutable_tracks=false
_subresources={
"nodes": {
"PATH:AnimationPlayer": {
"import_tracks/position": 0,
"import_tracks/rotation": 0,
"import_tracks/scale": 0,
"optimizer/enabled": false
}
}
}
`;
