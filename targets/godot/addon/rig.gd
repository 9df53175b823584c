extends RefCounted
## The imported model: its animations' tracks, and the bones, nodes and blend shapes that they move.
## A pose is an array with a value for each channel.

var rest := []
var _targets: Array[Dictionary] = []
## By clip: its Animation, and a [track, channel] for each of its tracks.
var _animations := {}
var _tracks := {}
var _root := -1
var _root_to_model := Basis()
var _size: float
var _masks := {}
var _own_names := {}


func _init(model: Node3D, file: Dictionary) -> void:
	var player: AnimationPlayer = model.find_children("*", "AnimationPlayer")[0]
	var top := player.get_node(player.root_node)
	var channels := {}
	for node: Dictionary in file.nodes:
		_own_names[plain_name(node.name)] = true
	_size = _vector(file.bounds.max).distance_to(_vector(file.bounds.min))
	for clip: Dictionary in file.clips:
		_tracks[clip.name] = []
		for known in player.get_animation_list():
			if known.begins_with("%d_" % clip.animation):
				_animations[clip.name] = player.get_animation(known)
		var animation: Animation = _animations.get_or_add(clip.name, Animation.new())
		for track in animation.get_track_count():
			var key := [animation.track_get_path(track), animation.track_get_type(track)]
			if not channels.has(key):
				channels[key] = _add_channel(model, top, key[0], key[1], file.get("rootBone", ""))
			_tracks[clip.name].append([track, channels[key]])


## Godot's importer changes the punctuation in names.
static func plain_name(given: String) -> String:
	return RegEx.create_from_string("[^\\p{L}\\p{N}]").sub(given, "", true)


## It also puts a number after a name that is taken, as when a mesh and a bone share one.
func _own_name(imported: String) -> String:
	var known := plain_name(imported)
	while not _own_names.has(known) and known.right(1).is_valid_int():
		known = known.left(-1)
	return known


static func mixed(from: Variant, to: Variant, share: float) -> Variant:
	return from.slerp(to, share).normalized() if from is Quaternion else lerp(from, to, share)


## Lays a clip over a pose. With `in_place`, the root's walk is taken out.
func apply(pose: Array, clip: Dictionary, time: float, playback: Dictionary, weight: float, in_place: bool) -> void:
	var moves: Array = _moved_by(playback.mask) if playback.mask else []
	for pair: Array in _tracks[clip.name]:
		var channel: int = pair[1]
		if moves and not moves[channel]:
			continue
		var value: Variant = _sample(clip, pair[0], channel, time)
		if in_place and channel == _root:
			value -= _root_to_model.inverse() * offset_at(clip, time)
		if not playback.additive:
			pose[channel] = value if weight == 1.0 else mixed(pose[channel], value, weight)
		elif value is Quaternion:
			pose[channel] *= Quaternion.IDENTITY.slerp(rest[channel].inverse() * value, weight)
		elif _targets[channel].type == Animation.TYPE_SCALE_3D:
			pose[channel] *= Vector3.ONE + (value - rest[channel]) * weight / rest[channel]
		else:
			pose[channel] += (value - rest[channel]) * weight


## How far along the ground the root is from where the clip starts, in model space.
func offset_at(clip: Dictionary, time: float) -> Vector3:
	for pair: Array in _tracks[clip.name]:
		if pair[1] == _root:
			var moved: Vector3 = _sample(clip, pair[0], _root, time) - _sample(clip, pair[0], _root, 0.0)
			return _root_to_model * moved * Vector3(1, 0, 1)
	return Vector3.ZERO


## The same for a position that counts on through a loop's passes.
func travel_to(clip: Dictionary, position: float, loops: bool) -> Vector3:
	var passes := floorf(position / clip.seconds) if loops and clip.seconds > 0.0 else 0.0
	return offset_at(clip, position - passes * clip.seconds) + offset_at(clip, clip.seconds) * passes


func travels(clip: Dictionary) -> bool:
	return offset_at(clip, clip.seconds).length() > 0.1 * _size


func show(pose: Array) -> void:
	for channel in pose.size():
		_targets[channel].setter.call(pose[channel])


static func _vector(parts: Array) -> Vector3:
	return Vector3(parts[0], parts[1], parts[2])


func _sample(clip: Dictionary, track: int, channel: int, time: float) -> Variant:
	var animation: Animation = _animations[clip.name]
	var within := clampf(time, 0.0, animation.length)
	match _targets[channel].type:
		Animation.TYPE_POSITION_3D:
			return animation.position_track_interpolate(track, within)
		Animation.TYPE_ROTATION_3D:
			return animation.rotation_track_interpolate(track, within).normalized()
		Animation.TYPE_SCALE_3D:
			return animation.scale_track_interpolate(track, within)
	return animation.blend_shape_track_interpolate(track, within)


func _add_channel(model: Node3D, top: Node, path: NodePath, type: int, root_bone: String) -> int:
	var node: Node3D = top.get_node(NodePath(path.get_concatenated_names()))
	var part := path.get_concatenated_subnames()
	var names: Array[String] = []
	var above := Basis()
	var holder := node.get_parent_node_3d()
	var setter: Callable
	if type == Animation.TYPE_BLEND_SHAPE:
		var property := "blend_shapes/" + part
		rest.append(node.get(property))
		setter = func(value: float) -> void: node.set(property, value)
	elif node is Skeleton3D and part:
		var skeleton := node as Skeleton3D
		var bone := skeleton.find_bone(part)
		var word: String = ["position", "rotation", "scale"][type - Animation.TYPE_POSITION_3D]
		rest.append(skeleton.call("get_bone_pose_" + word, bone))
		var set_bone := Callable(skeleton, "set_bone_pose_" + word)
		setter = func(value: Variant) -> void: set_bone.call(bone, value)
		var parent := skeleton.get_bone_parent(bone)
		if parent >= 0:
			above = skeleton.get_bone_global_rest(parent).basis
		holder = skeleton
		var link := bone
		while link >= 0:
			names.append(_own_name(skeleton.get_bone_name(link)))
			link = skeleton.get_bone_parent(link)
	else:
		var property: String = ["position", "quaternion", "scale"][type - Animation.TYPE_POSITION_3D]
		rest.append(node.get(property))
		setter = Callable(node, "set_" + property)
	if names.is_empty():
		names.append(_own_name(node.name))
	while holder and node != model and holder != model:
		names.append(_own_name(holder.name))
		above = holder.basis * above
		holder = holder.get_parent_node_3d()
	if type == Animation.TYPE_POSITION_3D and names[0] == plain_name(root_bone) and (_root < 0 or part):
		_root = _targets.size()
		_root_to_model = above
	_targets.append({type = type, setter = setter, names = names})
	return _targets.size() - 1


## For each channel, whether a mask moves it. The nearest entry at or above its bone decides.
func _moved_by(mask: Array) -> Array:
	if not _masks.has(mask):
		var entries := {}
		for entry: String in mask:
			entries[plain_name(entry)] = not entry.begins_with("!")
		var decide := func(target: Dictionary) -> bool:
			for known: String in target.names:
				if entries.has(known):
					return entries[known]
			return not true in entries.values()
		_masks[mask] = _targets.map(decide)
	return _masks[mask]
