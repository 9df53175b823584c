extends Node3D
## Drives a creature from the keyboard. Copy what you need.

@export var creature: SegueCreature
@export var camera: Camera3D
@export var label: Label
## The speeds of its slowest and its fastest gait.
@export var speeds := Vector2.ONE

@onready var _triggers: Array = creature.creature.data.triggers
@onready var _actions: Array = creature.creature.data.actionNames.values()
@onready var _camera_offset := camera.position


func _ready() -> void:
	var keys := "Hold W to walk, with Shift to run. A and D turn. O puts its owner ahead of it.\nSpace plays each action in turn."
	for index in _triggers.size():
		keys += "\n%d: %s" % [index + 1, _triggers[index]]
	label.text = keys
	creature.action_started.connect(func(action: String) -> void: label.text = "%s\n\nPlaying %s" % [keys, action])
	camera.look_at(Vector3.UP * _camera_offset.y / 3.0)


func _physics_process(delta: float) -> void:
	if creature.get_variable("speed") != null:
		var speed := speeds.y if Input.is_physical_key_pressed(KEY_SHIFT) else speeds.x
		creature.set_variable("speed", speed if Input.is_physical_key_pressed(KEY_W) else 0.0)
	var turn := int(Input.is_physical_key_pressed(KEY_A)) - int(Input.is_physical_key_pressed(KEY_D))
	creature.rotation.y += 2.5 * delta * turn
	camera.position = creature.position + _camera_offset


func _unhandled_key_input(event: InputEvent) -> void:
	var key: int = (event as InputEventKey).physical_keycode if event.is_pressed() else KEY_NONE
	if key >= KEY_1 and key < KEY_1 + _triggers.size():
		creature.trigger(_triggers[key - KEY_1])
	elif key == KEY_SPACE and _actions:
		_actions.append(_actions.pop_front())
		creature.push(_actions[-1], true)
	elif key == KEY_O:
		creature.set_place("owner", creature.to_global(Vector3(2, 0, 8)))
