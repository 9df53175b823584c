extends RefCounted
## Times clip steps, and decides where a join leaves the old clip and enters the new one.

const Species := preload("species.gd")
const Blending := preload("blending.gd")
const Markers := preload("markers.gd")
const SLACK := 1e-6

var _species: Species
var _inputs: Dictionary
var _on_layer := {}
## The lowest layer's step, and how far it had got at `_body_time`.
var _body := {}
var _blending: Blending
var _body_position := 0.0
var _body_time := 0.0


func _init(species: Species, inputs: Dictionary) -> void:
	_species = species
	_inputs = inputs
	_begin(species.loop_of(int(species.file.start)), 0.0, 0.0)


func set_inputs(inputs: Dictionary, at: float) -> void:
	_advance_to(at)
	_inputs = inputs
	if _blending:
		_blending.pace_left = 0.0


## With -1, every layer.
func stop(layer: int) -> void:
	if layer <= 0:
		_body = {}
	if layer < 0:
		_on_layer.clear()
	_on_layer.erase(layer)


## The seconds for which a step lets the old loop play on, to leave it at a good moment.
func wait_before(step: Dictionary, play: Dictionary, at: float) -> float:
	var joining: Dictionary = step.get("joining", {})
	var may_wait := joining.has("within") or joining.has("exit")
	if not may_wait or play.layer >= 0 or step.options.get("layer", 0) or _is_playing(step):
		return 0.0
	var left := _moment_at(at)
	var table := _table_for(step, left) if left and left.rate > 0.0 else {}
	if table.is_empty() or table.costs.size() < 2:
		return 0.0
	var rows: int = table.costs.size() - 1
	var most: float = joining.get("within", INF) * left.rate
	if joining.has("exit"):
		var ahead: float = joining.exit - left.time
		var length: float = rows * table.step
		return minf(most, maxf(0.0, ahead - floorf(ahead / length + SLACK) * length)) / left.rate
	var now := roundi(left.time / table.step)
	var best := [0.0, table.costs[now % rows]]
	for row in range(now + 1, now + rows + 1):
		var wait: float = row * table.step - left.time
		var cost: float = table.costs[row % rows] * (1.0 + 0.1 * wait / most)
		if wait <= most and cost < best[1]:
			best = [wait, cost]
	return best[0] / left.rate


## The step, with all that it left open decided.
func plan(step: Dictionary, play: Dictionary, at: float) -> Dictionary:
	var clip: Dictionary = _species.clips[step.clip]
	var length: float = clip.seconds
	var is_beside: bool = play.layer >= 0 and not step.options.has("layer")
	var layer := int(step.options.get("layer", clampi(play.layer + 1, 1, 7) if is_beside else 0))
	var defaults := {loop = clip.loop and not is_beside, hold = layer == 0, speed = 1.0}
	var options: Dictionary = step.options.merged(defaults).merged({layer = layer}, true)
	if step.get("drives", {}).has("speed") and not options.loop:
		options.speed = _inputs.get(step.drives.speed, 0.0)
	var speed: float = options.speed
	var matches: bool = step.get("joining", {}).has("match")
	var runs_on: bool = options.loop and (matches or not options.has("start"))
	var phase := _phase_of(step, options, at, length) if runs_on else -1.0
	var left := _moment_at(at) if layer == 0 and phase < 0.0 else {}
	if phase >= 0.0:
		options.erase("start")
	elif matches and left and not (step.has("blend") and _is_playing(step)):
		var table := _table_for(step, left)
		if table:
			options.start = table.entries[mini(roundi(left.time / table.step), table.entries.size() - 1)]

	var first := length if speed < 0.0 else 0.0
	var until := clampf(step.get("end", length - first), 0.0, length)
	var from := phase if phase >= 0.0 else clampf(options.get("start", 0.0), 0.0, length)
	if phase < 0.0 and from == 0.0:
		from = first
	if phase >= 0.0 and speed != 0.0 and (until - from) * signf(speed) < SLACK:
		from += 2.0 * first - length
	var is_cut: bool = step.has("end") or (step.has("seconds") and layer > 0)
	var decided := {
		kind = "clip",
		at = at,
		from = from,
		options = options,
		seconds = step.get("seconds", maxf(0.0, (until - from) / speed) if speed else 0.0),
		waits = layer == 0 or is_beside or step.has("wait"),
		continues = phase >= 0.0,
		is_cut = is_cut,
	}
	var span := decided.merged(step)
	if layer == 0 and phase < 0.0:
		_begin(span, from, at)
	_on_layer[layer] = span
	return span


## Where this clip has got to, if it is looping on the layer; else -1.
func _phase_of(step: Dictionary, options: Dictionary, at: float, length: float) -> float:
	var before: Dictionary = _on_layer.get(options.layer, {})
	if before.get("clip") != step.clip or not before.options.loop or before.is_cut or not length:
		return -1.0
	if before.get("blend", {}) != step.get("blend", {}):
		return -1.0
	if before.options.get("root_motion", false) != options.get("root_motion", false):
		return -1.0
	var position: float = before.from + (at - before.at) * before.options.speed
	return maxf(0.0, position - floorf((position + SLACK) / length) * length)


func _table_for(step: Dictionary, left: Dictionary) -> Dictionary:
	var clip: String = Blending.leading_clip(step.blend, _inputs) if step.has("blend") else step.clip
	var start: Variant = null if step.joining.has("match") else step.options.get("start", 0.0)
	return _species.join_table(left.clip, clip, _species.is_looping(step), start)


func _begin(step: Dictionary, from: float, at: float) -> void:
	_body = step
	_body_position = from
	_body_time = at
	_blending = null
	if step.has("blend"):
		_blending = Blending.new(step.blend, _inputs, _species.clips, step.options.get("start"))


func _is_playing(step: Dictionary) -> bool:
	var is_same: bool = _body.get("clip") == step.clip and _body.get("blend", {}) == step.get("blend", {})
	return is_same and _species.is_looping(_body)


func _speed() -> float:
	if _body.get("drives", {}).has("speed") and _body.options.get("loop"):
		return _inputs.get(_body.drives.speed, 0.0)
	return _body.get("options", {}).get("speed", 1.0)


func _advance_to(at: float) -> void:
	var seconds := maxf(0.0, at - _body_time)
	_body_time += seconds
	_body_position += _speed() * seconds
	if _blending:
		_blending.advance(_inputs, seconds, _speed(), [])


## The clip that the lowest layer shows, its time, and its rate if it loops forwards.
func _moment_at(at: float) -> Dictionary:
	_advance_to(at)
	if _body.is_empty():
		return {}
	var clip: Dictionary = _species.clips[_body.clip]
	var position := _body_position
	var rate := _speed()
	if _blending:
		var point: Dictionary = _blending.blend.points[_blending.lead()]
		clip = _species.clips[point.clip]
		position = _blending.position_of(point, _blending.cycle, _blending.clock)
		var strides := _blending.cycle + _blending.cadence * rate
		rate = _blending.position_of(point, strides, _blending.clock + rate) - position
	if _species.is_looping(_body) and not _body.has("end"):
		return {clip = clip.name, time = Markers.time_in(clip, position, true), rate = maxf(0.0, rate)}
	var end: float = _body.get("end", 0.0 if rate < 0.0 else clip.seconds)
	var time := maxf(position, end) if rate < 0.0 else minf(position, end)
	return {clip = clip.name, time = clampf(time, 0.0, clip.seconds), rate = 0.0}
