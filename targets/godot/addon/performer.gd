extends RefCounted
## Carries out the player's clip steps on the animator, each at its time.

const Species := preload("species.gd")
const Animator := preload("animator.gd")
const SAME_TIME := 1e-6

var animator: Animator
var _time := 0.0
## In order of time. An "ending" closes a part of a clip, unless its layer is taken over first.
var _calls: Array[Dictionary] = []


func _init(species: Species, given: Animator) -> void:
	animator = given
	var state := int(species.file.start)
	var loop := species.loop_of(state)
	if loop:
		animator.play(loop.merged({options = loop.options.merged({fade = 0.0, start = 0.0}, true)}, true))
		animator.advance(0.0)
		return
	# With no loop, it holds the pose in which an action arrives there, or else leaves.
	for end: String in ["to", "from"]:
		for action: Dictionary in species.file.controller.actions:
			var steps := species.body_steps(action)
			if action[end] == state and steps:
				var step := steps[-1 if end == "to" else 0]
				var start: float = step.get("end", species.clips[step.clip].seconds) if end == "to" else 0.0
				var still := {fade = 0.0, speed = 0.0, loop = false, hold = true, start = start}
				animator.play({clip = step.clip, options = step.options.merged(still, true)})
				return


func take(events: Array[Dictionary]) -> void:
	for event in events:
		if event.kind in ["clip", "stop", "inputs"]:
			_insert(event, 0.0)


## Plays up to a time, and returns the names of the clips' events.
func run_to(time: float) -> Array[String]:
	var names: Array[String] = []
	while _calls and _calls[0].at <= time + 1e-7:
		_advance_to(_calls[0].at, names)
		_make(_calls.pop_front())
	_advance_to(time, names)
	return names


func _insert(event: Dictionary, lead: float) -> void:
	var index := _calls.size()
	while index > 0 and _calls[index - 1].at > event.at - lead:
		index -= 1
	_calls.insert(index, event)


func _advance_to(time: float, names: Array[String]) -> void:
	var seconds := maxf(0.0, time - _time)
	for event in animator.advance(seconds):
		# A loop that gives way exactly at its wrap does not begin another pass.
		var takes_over := func(next: Dictionary) -> bool:
			return next.at <= _time + event.after + SAME_TIME and _takes_over(next, event.layer)
		if not (seconds > SAME_TIME and event.opens_pass and _calls.any(takes_over)):
			names.append(event.name)
	_time += seconds


static func _layer_of(event: Dictionary) -> int:
	return int(event.options.layer if event.kind == "clip" else event.get("layer", -1))


static func _takes_over(event: Dictionary, layer: int) -> bool:
	return event.kind != "inputs" and _layer_of(event) in [-1, layer] and not event.get("continues")


func _make(event: Dictionary) -> void:
	if event.kind == "inputs":
		animator.set_inputs(event.inputs)
		return
	var layer := _layer_of(event)
	var stays := func(other: Dictionary) -> bool:
		return other.kind != "ending" or not layer in [-1, other.layer]
	_calls.assign(_calls.filter(stays))
	var now := animator.current(maxi(0, layer))
	if event.kind == "ending" and event.freezes:
		if now:
			now.speed = 0.0
	elif event.kind != "clip":
		animator.stop(layer, event.get("fade", Animator.USUAL_FADE))
	else:
		var fade: float = event.options.get("fade", Animator.USUAL_FADE)
		if now and now.clip.name == event.clip and not event.continues and not event.has("blend"):
			animator.stop(layer, fade)
		animator.play(event)
		if event.is_cut:
			var at: float = event.at + event.seconds
			_insert({kind = "ending", at = at, layer = layer, freezes = event.options.hold, fade = fade}, SAME_TIME)
