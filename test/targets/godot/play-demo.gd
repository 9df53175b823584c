extends SceneTree
## Holds W and Shift in the project's demo, then presses 3, and prints where the body has got to.


func _initialize() -> void:
	var demo: Node = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	root.add_child(demo)
	for keys: Array in [[KEY_W, KEY_SHIFT], [KEY_3]]:
		for key: Key in keys:
			var press := InputEventKey.new()
			press.physical_keycode = key
			press.pressed = true
			Input.parse_input_event(press)
		for frame in 120:
			await physics_frame
	var place: Vector3 = demo.creature.position
	print("CASE ", JSON.stringify({place = [place.x, place.y, place.z], state = demo.creature.get_state()}))
	quit()
