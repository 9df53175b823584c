extends RefCounted
## Eight layers of clips and blends, each fading in over those before it.

const Species := preload("species.gd")
const Rig := preload("rig.gd")
const Mixer := preload("mixer.gd")
const Blending := preload("blending.gd")
const Markers := preload("markers.gd")
const USUAL_FADE := 0.2

## All root motion so far, for a creature that faces +Z.
var travel := Vector3.ZERO
## In radians. Only a Petz creature's clips turn it.
var turned := 0.0
## A brain moves the body, and blends only follow its speed.
var is_carried := false
var _species: Species
var _rig: Rig
var _mixer: Mixer
var _layers: Array = [[], [], [], [], [], [], [], []]
var _inputs := {}
var _scale: float


func _init(species: Species, rig: Rig) -> void:
	_species = species
	_rig = rig
	_mixer = Mixer.new(rig, species.clips)
	_scale = species.file.entity.get("scale", 1.0)


func show() -> void:
	_rig.show(_mixer.mix(_layers))


## Empty if the layer plays nothing.
func current(layer: int) -> Dictionary:
	return _layers[layer][-1].playback if _layers[layer] else {}


## Asking again for what is playing changes its options, and does not restart it.
func play(step: Dictionary) -> void:
	var options: Dictionary = step.options
	var layer := int(options.get("layer", 0))
	var wanted := _playback_of(step)
	var now := current(layer)
	if _is_under_way(now, wanted, options.has("start")):
		for key: String in ["hold", "drives", "speed", "additive", "mask"]:
			now[key] = wanted[key]
		if not wanted.drives.has("weight"):
			_set_weight(now, wanted.weight.to, wanted.fade)
		_drive(layer, USUAL_FADE)
		return
	if wanted.blend:
		wanted.blending = Blending.new(step.blend, _inputs, _species.clips, options.get("start"))
	var joining: Dictionary = step.get("joining", {})
	var is_inertial: bool = joining.has("inertial") and wanted.fade > 0.0
	var old: Array = _layers[layer].duplicate()
	_add_take(layer, wanted, 0.0 if is_inertial else wanted.fade, joining.get("ease", ""))
	_drive(layer, 0.0)
	if is_inertial:
		_carry_over(layer, old, wanted.fade)


## With -1, every layer.
func stop(layer: int, fade: float) -> void:
	for index in _layers.size():
		if layer in [-1, index] and (current(index) or (_layers[index] and fade == 0.0)):
			_add_take(index, {}, fade)


func set_inputs(inputs: Dictionary) -> void:
	_inputs = inputs
	for layer in _layers.size():
		for take: Dictionary in _layers[layer]:
			if take.playback.get("blending"):
				take.playback.blending.pace_left = 0.0
		_drive(layer, USUAL_FADE)


## Moves time on, and returns the events that fire, in order.
func advance(seconds: float) -> Array[Dictionary]:
	var fired: Array[Dictionary] = []
	for layer in _layers.size():
		var now := current(layer)
		var left := _seconds_left(now) if now and not now.hold else INF
		_advance_layer(layer, minf(seconds, left), fired)
		if left <= seconds + Markers.SLACK:
			_add_take(layer, {}, now.fade)
			_advance_layer(layer, maxf(0.0, seconds - left), fired)
	return fired


static func _ramp(from: float, to: float, seconds: float) -> Dictionary:
	return {from = from, to = to, seconds = seconds, elapsed = 0.0}


func _playback_of(step: Dictionary) -> Dictionary:
	var clip: Dictionary = _species.clips[step.clip]
	var defaults := {
		speed = 1.0, fade = USUAL_FADE, loop = clip.loop, hold = false, additive = false, root_motion = false, mask = []
	}
	var playback: Dictionary = step.options.merged(defaults)
	var weight := clampf(playback.get("weight", 1.0), 0.0, 1.0)
	var start := clampf(playback.get("start", 0.0), 0.0, clip.seconds)
	if start == 0.0 and playback.speed < 0.0:
		start = clip.seconds
	var own := {
		clip = clip,
		start = start,
		position = start,
		last_rate = 0.0,
		weight = _ramp(weight, weight, 0.0),
		has_begun = false,
		drives = step.get("drives", {}),
		blend = step.get("blend", {}),
		blending = null,
	}
	return own.merged(playback)


func _is_under_way(now: Dictionary, wanted: Dictionary, has_start: bool) -> bool:
	return (
		not now.is_empty()
		and now.blend == wanted.blend
		and (not wanted.blend.is_empty() or now.clip.name == wanted.clip.name)
		and now.loop == wanted.loop
		and now.root_motion == wanted.root_motion
		and (not has_start or now.start == wanted.start)
		and (not now.has_begun or _seconds_left(now) > Markers.SLACK)
	)


static func _seconds_left(playback: Dictionary) -> float:
	if playback.loop or playback.speed == 0.0:
		return INF
	var end: float = playback.clip.seconds if playback.speed > 0.0 else 0.0
	return maxf(0.0, (end - playback.position) / playback.speed)


## The fade starts from the layer's mix as it is now, so that no interruption can snap.
func _add_take(layer: int, playback: Dictionary, fade: float, curve := "") -> void:
	var takes: Array = _layers[layer]
	if takes:
		var last: Dictionary = takes.pop_back()
		var share := Mixer.value_of(last.share)
		if share > 0.0:
			takes.append(last.merged({share = _ramp(share, share, 0.0)}, true))
	if playback or takes:
		takes.append({playback = playback, share = _ramp(0.0, 1.0, fade).merged({ease = curve})})
	_drop_hidden(layer)


func _drop_hidden(layer: int) -> void:
	var takes: Array = _layers[layer]
	if takes and Mixer.value_of(takes[-1].share) == 1.0:
		_layers[layer] = [takes[-1]] if takes[-1].playback else []


func _set_weight(playback: Dictionary, wanted: float, fade: float) -> void:
	var weight := clampf(wanted, 0.0, 1.0)
	if weight != playback.weight.to:
		playback.weight = _ramp(Mixer.value_of(playback.weight), weight, fade)


func _drive(layer: int, fade: float) -> void:
	var now := current(layer)
	var drives: Dictionary = now.get("drives", {})
	if drives.has("speed") and now.loop:
		now.speed = _inputs.get(drives.speed, 0.0)
	if drives.has("weight"):
		_set_weight(now, _inputs.get(drives.weight, 0.0), fade)


func _carry_over(layer: int, old: Array, seconds: float) -> void:
	var below := _layers.slice(0, layer)
	var fresh: Array = _layers[layer]
	var inertia := _mixer.inertia_between(below + [old], below + [fresh], seconds)
	inertia.travel = _velocity_of(old) - _velocity_of(fresh)
	fresh[0].inertia = inertia


func _velocity_of(takes: Array) -> Vector3:
	var sum := Vector3.ZERO
	for place in takes.size():
		var take: Dictionary = takes[place]
		if take.has("inertia"):
			sum += take.inertia.travel * (1.0 - smoothstep(0.0, take.inertia.seconds, take.inertia.elapsed))
		if take.playback.get("blending"):
			var share: float = take.playback.speed * _share_shown(takes, place, 0.0)
			sum += _along_ground(take.playback, take.playback.blending.velocity) * share
	return sum


## `along` has a number for each of a blend's inputs: to the right, and ahead.
func _along_ground(playback: Dictionary, along: Array) -> Vector3:
	if is_carried or not playback.root_motion:
		return Vector3.ZERO
	return Vector3(-along[0] if along.size() > 1 else 0.0, 0.0, along[-1]) * playback.weight.to * _scale


static func _share_shown(takes: Array, place: int, after: float) -> float:
	var shown := Mixer.value_of(takes[place].share, after)
	for later: Dictionary in takes.slice(place + 1):
		shown *= 1.0 - Mixer.value_of(later.share, after)
	return shown


## Only the layer's latest take fires events.
func _advance_layer(layer: int, seconds: float, fired: Array[Dictionary]) -> void:
	var takes: Array = _layers[layer]
	for place in takes.size():
		var take: Dictionary = takes[place]
		var playback: Dictionary = take.playback
		var events := []
		if take.has("inertia"):
			_coast(take, seconds)
		if playback.get("blending"):
			var along: Array = playback.blending.advance(_inputs, seconds, playback.speed, events)
			travel += _along_ground(playback, along) * _share_shown(takes, place, seconds / 2.0)
			playback.has_begun = true
			playback.clip = _species.clips[playback.blend.points[playback.blending.lead()].clip]
		elif playback:
			_advance_clip(playback, seconds, place == takes.size() - 1, events)
		take.share.elapsed += seconds
		if playback:
			playback.weight.elapsed += seconds
		for event: Array in events if place == takes.size() - 1 else []:
			var index := fired.size()
			while index > 0 and fired[index - 1].after > event[1]:
				index -= 1
			fired.insert(index, {name = event[0], after = event[1], layer = layer, opens_pass = event.size() > 2})
	_drop_hidden(layer)


func _advance_clip(playback: Dictionary, seconds: float, is_latest: bool, events: Array) -> void:
	var clip: Dictionary = playback.clip
	var speed: float = playback.speed
	var from: float = playback.position
	var unbounded := from + speed * seconds
	var to := unbounded if playback.loop and clip.seconds > 0.0 else clampf(unbounded, 0.0, clip.seconds)
	playback.position = to
	if seconds > 1e-5:
		playback.last_rate = speed if absf(to - unbounded) < 1e-5 else 0.0
	if not is_latest or speed == 0.0:
		return
	for marker in Markers.crossed(clip, from, to, playback.loop, speed < 0.0, not playback.has_begun):
		events.append([marker[0].name, clampf((marker[1] - from) / speed, 0.0, seconds)])
		if playback.loop and (marker[0].time >= clip.seconds if speed < 0.0 else marker[0].time == 0.0):
			events[-1].append("opens a pass")
	playback.has_begun = true
	if playback.root_motion:
		var step := _rig.travel_to(clip, to, playback.loop) - _rig.travel_to(clip, from, playback.loop)
		var turn := deg_to_rad(_species.file.entity.get("yaw_offset", 0.0))
		travel += step.rotated(Vector3.UP, turn) * _scale * playback.weight.to
		if clip.has("turn"):
			turned += clip.turn * (to - from) / clip.seconds


## The body slows from its old speed as the pose's offset dies away.
func _coast(take: Dictionary, seconds: float) -> void:
	var inertia: Dictionary = take.inertia
	var before := minf(1.0, inertia.elapsed / inertia.seconds)
	inertia.elapsed += seconds
	var after := minf(1.0, inertia.elapsed / inertia.seconds)
	var area := (after - after ** 3 + after ** 4 / 2.0) - (before - before ** 3 + before ** 4 / 2.0)
	travel += inertia.travel * inertia.seconds * area
	if after >= 1.0:
		take.erase("inertia")
