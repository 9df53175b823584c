extends RefCounted
## A blend under way: its clips' weights, and the stride that keeps them in step.

const Markers := preload("markers.gd")
const PACE_SECONDS := 1.0 / 60.0
const FASTEST_RATE := 3.0

var blend: Dictionary
var shares: Array
var share_drift: Array
## Strides so far, and seconds so far for the clips that keep no step.
var cycle := 0.0
var clock := 0.0
var cadence := 0.0
## In model units a second, for each input.
var velocity: Array
var pace_left := 0.0
var _clips: Dictionary
var _place: Array
var _drift: Array
var _wanted_shares: Array
var _weights: Array
var _passed := []


## `start` is a time in the clip with the most weight, or null.
func _init(given: Dictionary, inputs: Dictionary, clips: Dictionary, start: Variant) -> void:
	blend = given
	_clips = clips
	_place = place_of(blend, inputs)
	_drift = _zeros(_place)
	_weights = weights_at(blend.points, _place)
	shares = _weights.duplicate()
	share_drift = _zeros(shares)
	_set_pace()
	var point: Dictionary = blend.points[lead()]
	var seconds: float = clips[point.clip].seconds
	if start == null or seconds == 0.0:
		return
	if point.has("phase"):
		cycle = fmod((start - point.phase) / seconds + 1.0, 1.0) * point.get("cycles", 1.0)
	else:
		clock = start
	_events_since(floorf(cycle), clock)


static func place_of(of_blend: Dictionary, inputs: Dictionary) -> Array:
	return of_blend.inputs.map(func(input: String) -> float: return inputs.get(input, 0.0))


## Gradient band interpolation.
static func weights_at(points: Array, place: Array) -> Array:
	var weights := []
	var total := 0.0
	for point: Dictionary in points:
		var weight := 1.0
		for other: Dictionary in points:
			var along := 0.0
			var span := 0.0
			for axis in place.size():
				var gap: float = other.at[axis] - point.at[axis]
				along += (place[axis] - point.at[axis]) * gap
				span += gap * gap
			if span > 0.0:
				weight = minf(weight, 1.0 - along / span)
		weights.append(maxf(0.0, weight))
		total += weights[-1]
	return weights.map(func(weight: float) -> float: return weight / total)


static func leading_clip(of_blend: Dictionary, inputs: Dictionary) -> String:
	var weights := weights_at(of_blend.points, place_of(of_blend, inputs))
	return of_blend.points[weights.find(weights.max())].clip


## The point with the most weight, of all or of those that keep in step. -1 if there is none.
func lead(is_in_step := false) -> int:
	var best := -1
	for index in _weights.size():
		var most: float = _weights[best] if best >= 0 else 0.0
		if _weights[index] > most and (not is_in_step or blend.points[index].has("phase")):
			best = index
	return best


## Where a point's clip is after so many strides and seconds, counting on through its passes.
func position_of(point: Dictionary, strides: float, seconds: float) -> float:
	if not point.has("phase"):
		return seconds
	return point.phase + strides * _clips[point.clip].seconds / point.get("cycles", 1.0)


## Returns how far the feet carry it along each input, and adds [name, seconds] to `fired` for each event.
func advance(inputs: Dictionary, seconds: float, rate: float, fired: Array) -> Array:
	var travel := _zeros(_place)
	var wanted := place_of(blend, inputs)
	var elapsed := 0.0
	while seconds - elapsed > 0.0:
		if pace_left <= Markers.SLACK:
			_wanted_shares = weights_at(blend.points, wanted)
			var is_settled := (
				_settle(_place, _drift, wanted) and _settle(shares, share_drift, _wanted_shares)
			)
			pace_left = INF if is_settled else PACE_SECONDS
			_weights = shares.map(func(share: float) -> float: return maxf(0.0, share))
			_set_pace()
		var before := [cycle, clock]
		var step := minf(seconds - elapsed, pace_left)
		cycle += cadence * rate * step
		clock += rate * step
		pace_left -= step
		for axis in travel.size():
			travel[axis] += velocity[axis] * rate * step
		if rate > 0.0:
			for event: Array in _events_since(before[0], before[1]):
				fired.append([event[0], elapsed + event[1] * step])
		_follow(_place, _drift, wanted, step)
		_follow(shares, share_drift, _wanted_shares, step)
		elapsed = seconds if step == seconds - elapsed else elapsed + step
	return travel


static func _zeros(like: Array) -> Array:
	return like.map(func(_value: float) -> float: return 0.0)


## The cadence at which a planted foot stays still.
func _set_pace() -> void:
	var stride := _zeros(_place)
	var in_step := 0.0
	var seconds := 0.0
	var longest := 0.0
	var has_feet := false
	for index in _weights.size():
		var point: Dictionary = blend.points[index]
		has_feet = has_feet or point.get("pace", 0.0) > 0.0
		if not point.has("phase"):
			continue
		var length: float = _clips[point.clip].seconds / point.get("cycles", 1.0)
		var reach: float = _weights[index] * point.get("pace", 0.0) * length
		var distance := sqrt(_dot(point.at, point.at))
		for axis in stride.size():
			stride[axis] += reach * point.at[axis] / (distance if distance else 1.0)
		longest += reach
		in_step += _weights[index]
		seconds += _weights[index] * length
	var natural := in_step / seconds if seconds > 0.0 else 0.0
	var squared := _dot(stride, stride)
	var cancelled := maxf(0.0, longest * longest / 4.0 - squared)
	var fitting := natural
	if longest > 0.0:
		fitting = (_dot(stride, _place) + cancelled * natural) / (squared + cancelled)
		fitting = clampf(fitting, -FASTEST_RATE * natural, FASTEST_RATE * natural)
	cadence = natural if in_step == 1.0 and _dot(_place, _place) == 0.0 else fitting
	velocity = _place.duplicate()
	if has_feet:
		velocity = stride.map(func(part: float) -> float: return part * fitting)


static func _dot(one: Array, other: Array) -> float:
	var sum := 0.0
	for axis in one.size():
		sum += one[axis] * other[axis]
	return sum


## A critically damped spring.
func _follow(values: Array, drift: Array, targets: Array, seconds: float) -> void:
	var rate := 4.0 / maxf(blend.damp, 1e-6)
	var decay := exp(-rate * seconds)
	for index in targets.size():
		var offset: float = values[index] - targets[index]
		var pull: float = (drift[index] + rate * offset) * seconds
		values[index] = targets[index] + (offset + pull) * decay
		drift[index] = (drift[index] - rate * pull) * decay


static func _settle(values: Array, drift: Array, targets: Array) -> bool:
	for index in targets.size():
		if absf(values[index] - targets[index]) + absf(drift[index]) >= 1e-5:
			return false
		values[index] = targets[index]
		drift[index] = 0.0
	return true


## As [name, share of the step], from the clip with the most weight, and each only once in a stride.
func _events_since(old_cycle: float, old_clock: float) -> Array:
	var events := []
	var leading := lead()
	var stepping := lead(true)
	if leading != stepping and clock > old_clock:
		var own: Dictionary = _clips[blend.points[leading].clip]
		for marker in Markers.crossed(own, old_clock, clock, true, false, old_clock == 0.0):
			events.append([marker[0].name, (marker[1] - old_clock) / (clock - old_clock)])
	if stepping < 0 or cycle <= old_cycle:
		return events
	var point: Dictionary = blend.points[stepping]
	var from := position_of(point, old_cycle, 0.0)
	for stride in range(floori(old_cycle), floori(cycle) + 1):
		if stride > old_cycle:
			_passed.clear()
		var known := _passed.duplicate()
		var until := position_of(point, minf(stride + 1, cycle), 0.0)
		var clip: Dictionary = _clips[point.clip]
		for marker in Markers.crossed(clip, position_of(point, stride, 0.0), until, true):
			if marker[0].name in known:
				known.erase(marker[0].name)
				continue
			_passed.append(marker[0].name)
			if leading == stepping:
				var share: float = (marker[1] - from) / (position_of(point, cycle, 0.0) - from)
				events.append([marker[0].name, maxf(0.0, share)])
	return events
