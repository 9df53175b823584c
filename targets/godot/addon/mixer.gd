extends RefCounted
## Turns layers of takes into a pose, and works out what an inertial blend adds to one.

const Rig := preload("rig.gd")
const Markers := preload("markers.gd")
## Velocities are measured over this many seconds, and spent within the second.
const MOMENT := 1.0 / 120.0
const LONGEST_CARRY := 0.2

var _rig: Rig
var _clips: Dictionary


func _init(rig: Rig, clips: Dictionary) -> void:
	_rig = rig
	_clips = clips


## A number on its way from one value to another, so many seconds from now.
static func value_of(ramp: Dictionary, after := 0.0) -> float:
	var elapsed := maxf(0.0, ramp.elapsed + after)
	if elapsed >= ramp.seconds:
		return ramp.to
	var share: float = elapsed / ramp.seconds
	match ramp.get("ease"):
		"smooth":
			share = smoothstep(0.0, 1.0, share)
		"in":
			share *= share
		"out":
			share *= 2.0 - share
	return lerpf(ramp.from, ramp.to, share)


## `after` looks a moment ahead or back.
func mix(layers: Array, after := 0.0) -> Array:
	var pose := _rig.rest.duplicate()
	for takes: Array in layers:
		var below := pose
		for take: Dictionary in takes:
			pose = _blended(pose, _taken(take, below, after), value_of(take.share, after))
	return pose


## What carries the pose and the velocity of some layers on into others.
func inertia_between(old: Array, fresh: Array, seconds: float) -> Dictionary:
	var before := _moving(old, -1.0)
	var now := _moving(fresh, 1.0)
	var offsets := _difference(before[0], now[0])
	var velocities := _difference(before[1], now[1])
	for channel in offsets.size():
		var change: Vector3 = velocities[channel] - offsets[channel]
		var has_flipped: bool = now[0][channel] is Quaternion and change.length() > PI
		velocities[channel] = Vector3.ZERO if has_flipped else change / MOMENT
	return {seconds = seconds, elapsed = 0.0, offsets = offsets, velocities = velocities}


static func _blended(from: Array, to: Array, share: float) -> Array:
	if share >= 1.0:
		return to
	var pose := from.duplicate()
	for channel in pose.size():
		pose[channel] = Rig.mixed(from[channel], to[channel], share)
	return pose


func _taken(take: Dictionary, below: Array, after: float) -> Array:
	var pose := below.duplicate()
	var playback: Dictionary = take.playback
	if playback.is_empty():
		return pose
	var weight := value_of(playback.weight, after)
	if playback.blending:
		pose = _blend_over(below, playback, weight, after)
	else:
		var rate: float = playback.last_rate if after < 0.0 else playback.speed
		var time := Markers.time_in(playback.clip, playback.position + rate * after, playback.loop)
		_rig.apply(pose, playback.clip, time, playback, weight, playback.root_motion)
	if take.has("inertia"):
		var inertia: Dictionary = take.inertia
		var elapsed := maxf(0.0, inertia.elapsed + after)
		var spent := minf(1.0, elapsed / minf(inertia.seconds, LONGEST_CARRY))
		var left := 1.0 - smoothstep(0.0, inertia.seconds, elapsed)
		for channel in pose.size():
			var carried: Vector3 = inertia.velocities[channel] * elapsed * (1.0 - spent) ** 3
			pose[channel] = _added(pose[channel], inertia.offsets[channel] * left + carried)
	return pose


func _blend_over(below: Array, playback: Dictionary, weight: float, after: float) -> Array:
	var blending: RefCounted = playback.blending
	var cycle: float = blending.cycle + blending.cadence * playback.speed * after
	var clock: float = blending.clock + playback.speed * after
	var pose := below.duplicate()
	var total := 0.0
	for index: int in blending.shares.size():
		var share: float = blending.shares[index] + blending.share_drift[index] * after
		if share <= 0.0:
			continue
		var point: Dictionary = blending.blend.points[index]
		var clip: Dictionary = _clips[point.clip]
		var part := below.duplicate()
		var time := Markers.time_in(clip, blending.position_of(point, cycle, clock), true)
		_rig.apply(part, clip, time, playback, weight, _rig.travels(clip))
		total += share
		pose = _blended(pose, part, share / total)
	return pose


## The pose, and the pose a moment on. The lesser of two steps counts, so that a seam is not taken for speed.
func _moving(layers: Array, side: float) -> Array:
	var now := mix(layers)
	var near := mix(layers, side * MOMENT)
	var first := _difference(near, now)
	var second := _difference(mix(layers, 2.0 * side * MOMENT), near)
	var next := now.duplicate()
	for channel in now.size():
		var step := Vector3.ZERO
		for axis in 3:
			var one: float = first[channel][axis]
			var other: float = second[channel][axis]
			if one * other > 0.0:
				step[axis] = one if absf(one) < absf(other) else other
		next[channel] = _added(now[channel], step * side)
	return [now, next]


## A Vector3 for each channel. A turn is its axis times its angle.
static func _difference(pose: Array, base: Array) -> Array:
	var gaps := []
	for channel in pose.size():
		if pose[channel] is Quaternion:
			var turn: Quaternion = pose[channel] * base[channel].inverse()
			var axis := Vector3(turn.x, turn.y, turn.z) * (-1.0 if turn.w < 0.0 else 1.0)
			gaps.append(axis.normalized() * 2.0 * atan2(axis.length(), absf(turn.w)))
		else:
			gaps.append(Vector3.ONE * (pose[channel] - base[channel]))
	return gaps


static func _added(value: Variant, gap: Vector3) -> Variant:
	if value is Quaternion:
		return (Quaternion(gap.normalized(), gap.length()) * value).normalized() if gap.length() > 1e-7 else value
	if value is Vector3:
		return value + gap
	return value + gap.x
