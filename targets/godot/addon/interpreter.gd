extends RefCounted
## Turns a push into a stream of events, with no notion of time. It works through a stack of tasks,
## so that a script can be left at any step.

const Species := preload("species.gd")
const Random := preload("random.gd")
const ENDLESS_LOOP := 999
const DEEPEST := 64

var state: int
var _species: Species
var _random: Random
var _tasks: Array[Callable] = []
var _event := {}
var _stored_scripts := {}
var _resting := {}
var _last_on_body := {}


func _init(species: Species, random: Random) -> void:
	_species = species
	_random = random
	state = int(species.file.start)


## Drops whatever was running. `layered` is an action to play beside this one, or -1.
func begin(id: int, layered: int) -> void:
	var top := {depth = 0, layer = -1}
	_tasks.clear()
	if not _species.actions.has(id):
		return
	var tasks: Array[Callable] = [_route_to.bind(id, top)]
	if layered >= 0:
		tasks.append(_beside.bind(layered, 1, {depth = 1, layer = 0}))
	_then(tasks + ([_perform.bind(id, top, false, "none")] as Array[Callable]))


## Empty once the push has ended.
func next() -> Dictionary:
	_event = {}
	if _tasks:
		_tasks.pop_back().call()
	return _event if _event or _tasks.is_empty() else {kind = "nothing"}


func _then(tasks: Array) -> void:
	tasks.reverse()
	_tasks.append_array(tasks)


func _emit(event: Dictionary) -> void:
	_event = event


func _route_to(id: int, context: Dictionary) -> void:
	if context.layer < 0 and _species.actions.has(id):
		var hops: Array = _species.file.routes.get("%d %d" % [state, _species.actions[id].from], [])
		_then(hops.map(func(hop: float) -> Callable: return _perform.bind(int(hop), context, true, "none")))


func _call_times(id: int, times: int, context: Dictionary, memory: String) -> void:
	if times > 0 and _species.actions.has(id):
		var again := _call_times.bind(id, times - 1, context, memory)
		_then([_route_to.bind(id, context), _perform.bind(id, context, false, memory), again])


func _beside(id: int, times: int, context: Dictionary) -> void:
	_emit({kind = "layerStart"})
	_then([_call_times.bind(id, times, context, "none"), _emit.bind({kind = "layerEnd"})])


func _perform(id: int, context: Dictionary, is_hop: bool, memory: String) -> void:
	if context.depth > DEEPEST:
		push_error("Segue: calls nest too deeply at %s." % _species.action_name(id))
		_tasks.clear()
		return
	var action: Dictionary = _species.actions[id]
	var play := context.merged({action = action, is_hop = is_hop})
	var steps := []
	if action.scripts:
		var index := _random.between(0, action.scripts.size() - 1)
		if memory == "store":
			_stored_scripts[id] = index
		steps = action.scripts[_stored_scripts.get(id, index) if memory == "recall" else index].steps
	_enter(int(action.from), play)
	_emit({kind = "start", play = play})
	_then([_go_back.bind(play), _end.bind(play)])
	play.stack_size = _tasks.size()
	_tasks.append(_run.bind(steps, 0, play, false))


func _end(play: Dictionary) -> void:
	_enter(int(play.action.to), play)
	_emit({kind = "end", play = play})


func _enter(wanted: int, play: Dictionary) -> void:
	if play.layer < 0 and wanted != _species.wildcard:
		state = wanted


## After an interruption, the loop that it cut into starts again, blended as the way in was.
func _go_back(play: Dictionary) -> void:
	if play.layer >= 0 or not play.action.get("interrupts") or play.action.to != _species.wildcard:
		return
	var step: Dictionary = _resting.step if _resting.get("state") == state else _species.loop_of(state)
	if step.is_empty():
		return
	var way_in: Dictionary = _last_on_body.get("joining", {})
	var back := step.merged({seconds = 0.0}, true)
	if way_in.has("inertial") or way_in.has("ease"):
		var fade := maxf(_last_on_body.options.get("fade", 0.0), 0.2)
		back.options = step.options.merged({fade = fade}, true)
		back.joining = way_in.merged({"match": true})
	back.joining = back.get("joining", {}).duplicate()
	back.joining.erase("within")
	back.joining.erase("exit")
	_emit({kind = "clip", step = back, play = play})


func _run(steps: Array, index: int, play: Dictionary, is_else_due: bool) -> void:
	if index >= steps.size():
		return
	var step: Dictionary = steps[index]
	var is_taken := true
	if step.kind == "chance":
		var percent := _draw(step.percent)
		is_taken = _random.next() * 100.0 < percent
	var is_due := is_else_due if step.kind == "comment" else not is_taken
	_tasks.append(_run.bind(steps, index + 1, play, is_due))
	var below := {depth = play.depth + 1, layer = play.layer}
	match step.kind:
		"chance", "ask", "else":
			if is_else_due if step.kind == "else" else is_taken:
				_tasks.append(_run.bind(step.body, 0, play, false))
		"loop":
			_repeat(step.body, _draw(step.times), 0, play)
		"clip", "blend":
			_show(_species.playable(step), play)
		"crossfade":
			_cross_fade(step, play)
		"stop":
			_emit(step)
		"call":
			_call_times(_draw(step.action), _draw(step.times), below, step.memory)
		"route":
			_route_to(_draw(step.action), below)
		"layer", "layerChoice":
			var id := _draw(step.action)
			var times := _draw(step.times)
			_beside(id, times, below.merged({layer = _draw(step.layer)}, true))
		"verb":
			if step.verb == "endPos":
				_tasks.resize(play.stack_size)


func _repeat(body: Array, times: int, done: int, play: Dictionary) -> void:
	if done < times or times == ENDLESS_LOOP:
		_then([_run.bind(body, 0, play, false), _repeat.bind(body, times, done + 1, play)])


func _show(step: Dictionary, play: Dictionary) -> void:
	if play.layer < 0 and not step.options.get("layer", 0):
		_last_on_body = step
		if not play.is_hop and _species.is_looping(step):
			_resting = {state = state, step = step}
	_emit({kind = "clip", step = step, play = play})


func _cross_fade(step: Dictionary, play: Dictionary) -> void:
	var to := int(play.action.to)
	var loop := _species.loop_of(state if to == _species.wildcard else to)
	if loop.is_empty():
		return
	var options: Dictionary = loop.options.merged({fade = step.seconds}, true)
	if step.has("start"):
		options.start = step.start
	var own := {options = options, seconds = step.seconds, joining = step.get("joining", {})}
	_emit({kind = "clip", step = loop.merged(own, true), play = play})


func _draw(operand: Variant) -> int:
	if operand is Dictionary:
		return _random.between(_draw(operand.between[0]), _draw(operand.between[1]))
	return int(operand)
