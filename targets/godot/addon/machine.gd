extends RefCounted
## A state machine: a global level above a local one, each with one active state.

signal entered(state_name: String)

const Senses := preload("senses.gd")
const Player := preload("player.gd")
## A state that pushes faster than its actions play would otherwise fill memory.
const LONGEST_QUEUE := 64

var _model: Dictionary
var _senses: Senses
var _player: Player
var _states := {}
## By whether the level is the global one.
var _visits := {}


func _init(model: Dictionary, senses: Senses, player: Player) -> void:
	_model = model
	_senses = senses
	_player = player
	for state: Dictionary in model.states:
		_states[state.name] = state


## Returns how it wants to move, which is empty for staying put.
func tick() -> Dictionary:
	for level: bool in [true, false] if _senses.clock == 0.0 else []:
		for state: Dictionary in _states.values():
			if _is_global(state) == level and not _visits.has(level):
				_enter(state)
	for level: bool in [true, false]:
		if _visits.has(level):
			_take_transition(_visits[level])
			if _player.is_idle():
				_run_rules(_visits[level], "idle")
	var local: Dictionary = _visits.get(false, {}).get("state", {})
	if local and not local.has("movement"):
		return {}
	return _visits.get(true, {}).get("state", {}).get("movement", local.get("movement", {}))


static func _is_global(state: Dictionary) -> bool:
	return state.get("global", false)


func _look_from(visit: Dictionary) -> void:
	_senses.time = _senses.seconds_since(visit.since)
	_senses.done = visit.has_pushed and _player.is_idle()


## Those from any state are tried first. A state lasts at least a tick.
func _take_transition(visit: Dictionary) -> void:
	if visit.since == _senses.clock:
		return
	_look_from(visit)
	for from: Variant in [null, visit.state.name]:
		for transition: Dictionary in _model.transitions:
			var to: Dictionary = _states.get(transition.to, {})
			if to.is_empty() or not is_same(transition.from, from):
				continue
			if from == null and (to.name == visit.state.name or _is_global(to) != _is_global(visit.state)):
				continue
			if _senses.holds(transition["if"]):
				_senses.consume(transition["if"])
				_enter(to)
				return


func _enter(state: Dictionary) -> void:
	var visit := {state = state, since = _senses.clock, has_pushed = state.pushes.is_empty()}
	_visits[_is_global(state)] = visit
	_senses.active = _visits.values().map(func(one: Dictionary) -> String: return one.state.name)
	entered.emit(state.name)
	_look_from(visit)
	_senses.assign(state.get("sets", []))
	_run_rules(visit, "enter")
	var local: Dictionary = _states.get(state.get("enters", ""), {})
	if _is_global(state) and local and not _is_global(local):
		_enter(local)


func _run_rules(visit: Dictionary, moment: String) -> void:
	for rule: Dictionary in visit.state.pushes:
		if rule["when"] != moment:
			continue
		_look_from(visit)
		visit.has_pushed = true
		var choice := _choose(rule.choices)
		if choice.is_empty():
			continue
		if moment == "enter" and rule.get("interrupt"):
			_player.interrupt()
		if _player.queue_length() < LONGEST_QUEUE:
			_player.push(int(choice.action), int(choice.get("layered", -1)))
		_senses.consume(choice.get("if", ""))


## One of those whose conditions hold, by weight. "else" holds when no other condition does.
func _choose(choices: Array) -> Dictionary:
	var texts := choices.map(func(one: Dictionary) -> String: return one.get("if", "").strip_edges().to_lower())
	var holding := []
	for index in choices.size():
		if not texts[index] in ["", "else"] and _senses.holds(choices[index]["if"]):
			holding.append(index)
	var eligible := []
	var total := 0.0
	for index in choices.size():
		var is_open: bool = holding.is_empty() if texts[index] == "else" else texts[index] == "" or index in holding
		if is_open and choices[index].get("weight", 1.0) > 0.0:
			eligible.append(choices[index])
			total += choices[index].get("weight", 1.0)
	if eligible.size() < 2:
		return eligible[0] if eligible else {}
	var draw := _senses.random.next() * total
	for choice: Dictionary in eligible:
		draw -= choice.get("weight", 1.0)
		if draw < 0.0:
			return choice
	return eligible[-1]
