extends RefCounted
## A creature file, with its parts looked up by name and number.

const Blending := preload("blending.gd")

var file: Dictionary
var clips := {}
var actions := {}
var wildcard := -1
var _joins := {}


func _init(creature_file: Dictionary) -> void:
	file = creature_file
	for clip: Dictionary in file.clips:
		clips[clip.name] = clip
	for action: Dictionary in file.controller.actions:
		actions.get_or_add(int(action.id), action)
	for join: Dictionary in file.joins:
		_joins[[join.from, join.clip, join.loops, join.get("start")]] = join
	if file.controller.wildcard != null:
		wildcard = int(file.controller.wildcard)


func action_name(id: int) -> String:
	return file.actionNames.get(str(id), str(id))


## -1 if there is none. Letter case does not count.
func action_named(wanted: String) -> int:
	for id: int in actions:
		if action_name(id).nocasecmp_to(wanted) == 0:
			return id
	return -1


func is_terminal(state: int) -> bool:
	return float(state) in file.controller.get("terminal", [])


## Empty if there is none. Without a start, the clip is entered where it fits best.
func join_table(from: String, clip: String, loops: bool, start: Variant) -> Dictionary:
	return _joins.get([from, clip, loops, start], {})


func is_looping(step: Dictionary) -> bool:
	return clips.has(step.clip) and step.options.get("loop", clips[step.clip].loop)


## A clip step as it is, or a blend under the name of the clip that it rests on.
func playable(step: Dictionary) -> Dictionary:
	if step.kind == "clip":
		return step
	var points := []
	for inner: Dictionary in step.body:
		if inner.has("point"):
			points.append(inner.point.merged({clip = inner.clip}))
	var blend := {inputs = step.inputs, damp = step.get("damp", 0.3), points = points}
	var own := {
		clip = Blending.leading_clip(blend, {}),
		options = step.options.merged({loop = true}, true),
		seconds = step.get("seconds", 1.0),
		blend = blend,
	}
	own.merge(step)
	# A block's `end` says how its text was closed, and is no time.
	own.erase("end")
	return own


## What the creature plays while it stays in a state. Empty if nothing loops there.
func loop_of(state: int) -> Dictionary:
	for action: Dictionary in file.controller.actions:
		if action.from == state and action.to == state and state != wildcard:
			for step in body_steps(action).slice(0, 1):
				if is_looping(step):
					return step
	return {}


## The steps of an action's first script that move the whole body.
func body_steps(action: Dictionary) -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	var waiting: Array = action.scripts[0].steps.duplicate() if action.scripts else []
	while waiting:
		var step: Dictionary = waiting.pop_front()
		if step.kind != "clip" and step.kind != "blend":
			waiting = step.get("body", []) + waiting
		elif not step.options.get("layer", 0):
			found.append(playable(step))
	return found
