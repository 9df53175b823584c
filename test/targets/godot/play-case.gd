extends SceneTree
## Plays a recorded case on an exported creature, and prints what it does and where its bones are.


func _initialize() -> void:
	var case: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://case.txt"))
	var creature: CharacterBody3D = load(case.scene).instantiate()
	creature.auto_advance = false
	creature.moves = false
	creature.random_seed = int(case.seed)
	root.add_child(creature)
	await process_frame
	var told := []
	var now := [0]
	creature.action_started.connect(func(name: String) -> void: told.append("%d action %s" % [now[0], name]))
	creature.animation_event.connect(func(name: String) -> void: told.append("%d event %s" % [now[0], name]))
	creature.behavior_entered.connect(func(name: String) -> void: told.append("%d state %s" % [now[0], name]))
	creature.clip_started.connect(func(name: String) -> void: told.append("%d clip %s" % [now[0], name]))
	var poses := []
	var travel := Vector3.ZERO
	for tick in int(case.ticks):
		now[0] = tick
		for call: Array in case.calls:
			if call[0] != tick:
				continue
			if call[1] != "set":
				creature.push(call[2], call[1] == "cut in")
			elif call[3] is Array or call[3] == null:
				creature.set_place(call[2], Vector3(call[3][0], 0, call[3][1]) if call[3] else null)
			else:
				creature.set_variable(call[2], call[3])
		for seconds: float in [0.007, 0.03, 0.013] if tick else [0.0]:
			creature.advance(seconds)
			travel += creature.root_motion
		var places := {}
		for node: Node3D in creature.model.find_children("*", "Node3D"):
			# An attachment has its bone's name, and follows it only once a frame is drawn.
			if node is not BoneAttachment3D:
				places.get_or_add(node.name, node.global_position)
			for bone: int in node.get_bone_count() if node is Skeleton3D else 0:
				places[node.get_bone_name(bone)] = node.global_transform * node.get_bone_global_pose(bone).origin
		for name: String in places:
			places[name] = [places[name].x, places[name].y, places[name].z]
		poses.append(places)
	print("CASE ", JSON.stringify({log = told, poses = poses, travel = [travel.x, travel.y, travel.z]}))
	quit()
