extends RefCounted
## A priority chain: whenever there is nothing to do, the first suggester whose condition holds answers.

signal entered(state_name: String)

const Senses := preload("senses.gd")
const Player := preload("player.gd")

var _model: Dictionary
var _senses: Senses
var _player: Player
var _answer := {}
var _starts_at := 0.0
var _has_started := false
var _last_answer_at := 0.0


## The export leaves one chain, with its entries in order.
func _init(model: Dictionary, senses: Senses, player: Player) -> void:
	_model = model
	_senses = senses
	_player = player


## Returns how it wants to move, which is empty for staying put.
func tick() -> Dictionary:
	if _has_started and _player.is_idle():
		_answer = {}
		_has_started = false
	if _answer.is_empty():
		_ask()
	if _answer and not _has_started and _senses.clock >= _starts_at - 1e-9:
		_has_started = true
		if not _player.is_idle():
			_player.interrupt()
		_player.push(int(_answer.action))
	if not _has_started and _model.has("waitAction") and _player.is_idle():
		_player.push(int(_model.waitAction))
	_senses.active = [_answer.get("name"), null if _has_started else "waiting"]
	return _answer.get("movement", {}) if _has_started else {}


func _ask() -> void:
	_senses.time = _senses.seconds_since(_last_answer_at)
	_senses.done = true
	for entry: Dictionary in _model.chains[0].entries:
		if _senses.holds(entry["if"]):
			var delay := _senses.amount(entry.delay)
			entered.emit(entry.name)
			_answer = entry
			_starts_at = _senses.clock + (maxf(0.0, delay) if is_finite(delay) else 0.0)
			_last_answer_at = _senses.clock
			_senses.consume(entry["if"])
			_senses.assign(entry.get("sets", []))
			return
