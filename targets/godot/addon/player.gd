extends RefCounted
## Plays a queue of pushes against a clock of twenty ticks a second.

const Species := preload("species.gd")
const Random := preload("random.gd")
const Interpreter := preload("interpreter.gd")
const Planner := preload("planner.gd")
const TICKS := 20.0
## A script that takes no time is given up after this many steps in one tick.
const MOST_STEPS := 100_000

var tick := 0
var interpreter: Interpreter
var _species: Species
var _planner: Planner
var _queue: Array[Array] = []
var _current := []
var _is_running := false
var _open_plays: Array[Dictionary] = []
var _delayed := {}
## An interruption that waits for a protected action: "", "drops" or "resumes".
var _due_cut := ""
## In ticks: when the next event happens, and when the latest that was handed out does.
var _clock := 0.0
var _handed_out := 0.0
var _push_start := 0.0
var _clocks_under_layers: Array[float] = []
var _due: Array[Dictionary] = []


func _init(species: Species, random: Random, inputs: Dictionary) -> void:
	_species = species
	interpreter = Interpreter.new(species, random)
	_planner = Planner.new(species, inputs)


func is_idle() -> bool:
	return not _is_running and _queue.is_empty() and _whole(_clock) <= tick


func is_on_hop() -> bool:
	return _open_plays.any(func(play: Dictionary) -> bool: return play.is_hop)


## The terminal state that it is in or on its way into, or -1.
func terminal_state() -> int:
	for play in _open_plays:
		if _is_final(play.action):
			return int(play.action.to)
	return interpreter.state if _species.is_terminal(interpreter.state) else -1


func accepts(id: int) -> bool:
	return terminal_state() < 0 or _species.actions.get(id, {}).get("from") == float(terminal_state())


func queue_length() -> int:
	return _queue.size() + int(_is_running)


func push(id: int, layered := -1) -> void:
	var action: Dictionary = _species.actions.get(id, {})
	if not accepts(id):
		return
	if not action.get("interrupts"):
		_queue.append([id, layered])
		return
	_due_cut = "resumes" if action.to == _species.wildcard else "drops"
	if _due_cut == "drops":
		_queue.clear()
	_queue.push_front([id, layered])
	_cut_if_due()


func interrupt() -> void:
	_queue.clear()
	_due_cut = "drops"
	_cut_if_due()


func set_inputs(inputs: Dictionary) -> void:
	_planner.set_inputs(inputs, tick / TICKS)
	_keep({kind = "inputs", at = tick / TICKS, inputs = inputs})


## Moves on by so many ticks, and returns the events that start by then, in order.
func advance(ticks: int) -> Array[Dictionary]:
	_cut_if_due()
	if not _is_running:
		_clock = maxf(_clock, tick)
	tick += ticks
	var steps := 0
	while (_clocks_under_layers or _whole(_clock) <= tick) and _pull():
		steps += 1
		if steps > MOST_STEPS:
			push_error("Segue: a script loops for ever without taking any time.")
			_is_running = false
			_queue.clear()
			_clocks_under_layers.clear()
			_due.clear()
			_clock = tick + 1
	var events: Array[Dictionary] = []
	while _due and _whole(_due[0].at * TICKS) <= tick:
		events.append(_due.pop_front())
	if events and events[-1].at * TICKS > tick + 1e-6:
		_handed_out = maxf(_handed_out, events[-1].at * TICKS)
	return events


static func _whole(clock: float) -> int:
	return floori(clock + 1e-6)


func _is_final(action: Dictionary) -> bool:
	return action.from != action.to and _species.is_terminal(int(action.to))


## In order of time, and after any others at the same time.
func _keep(event: Dictionary) -> void:
	var index := _due.size()
	while index > 0 and _due[index - 1].at > event.at:
		index -= 1
	_due.insert(index, event)


func _cut_if_due() -> void:
	var is_protected := func(play: Dictionary) -> bool: return play.until > tick / TICKS + 1e-7
	if _due_cut == "" or _open_plays.any(is_protected):
		return
	if _due_cut == "resumes" and _current and _open_plays and _open_plays[0].is_hop:
		_queue.insert(mini(1, _queue.size()), _current)
	_due_cut = ""
	_open_plays.clear()
	_is_running = false
	_delayed = {}
	_clock = maxf(tick, _handed_out)


## False when there is nothing left to play.
func _pull() -> bool:
	if _delayed:
		_schedule_clip(_delayed)
		_delayed = {}
		return true
	if not _is_running:
		if _queue.is_empty():
			return false
		var wanted: Array = _queue.pop_front()
		if not accepts(wanted[0]):
			return true
		_current = wanted
		_is_running = true
		_push_start = _clock
		interpreter.begin(wanted[0], wanted[1])
	var event := interpreter.next()
	if event:
		_schedule(event)
	else:
		_is_running = false
		_due_cut = ""
		_clock = maxf(_clock, _whole(_push_start) + 1)
	return true


func _schedule(event: Dictionary) -> void:
	var at := _clock / TICKS
	match event.kind:
		"layerStart":
			_clocks_under_layers.append(_clock)
		"layerEnd":
			_clock = _clocks_under_layers.pop_back()
		"clip":
			var wait := _planner.wait_before(event.step, event.play, at)
			_clock += wait * TICKS
			if wait > 0.0:
				_delayed = event
			else:
				_schedule_clip(event)
		"stop":
			_planner.stop(int(event.get("layer", -1)))
			_keep(event.merged({at = at}))
		"start":
			_keep(event.merged({at = at}))
			if _clocks_under_layers.is_empty():
				var guard: Variant = event.play.action.get("protectedUntil", 0.0)
				event.play.until = INF if guard is String or _is_final(event.play.action) else -INF
				if guard is float and guard > 0.0 and event.play.until < 0.0:
					event.play.until = at + guard
				_open_plays.append(event.play)
		"end":
			_keep({kind = "end", at = at})
			if _clocks_under_layers.is_empty():
				_open_plays.pop_back()


func _schedule_clip(event: Dictionary) -> void:
	var span := _planner.plan(event.step, event.play, _clock / TICKS)
	_keep(span)
	# An event's time is known once the clip that holds it has started.
	for play in _open_plays:
		var guard: Variant = play.action.get("protectedUntil")
		for marker: Dictionary in _species.clips[span.clip].events if guard is String else []:
			var after: float = (marker.time - span.from) / span.options.speed
			if marker.name == guard and after >= 0.0 and not _species.is_terminal(int(play.action.to)):
				play.until = minf(play.until, span.at + after)
	if span.waits:
		_clock += span.seconds * TICKS
