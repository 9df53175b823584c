extends RefCounted
## Times in a clip, and the events between two of them.

## Sums of steps miss an exact time by less than this.
const SLACK := 1e-7


## A wrap counts as the end of its pass.
static func time_in(clip: Dictionary, position: float, loops: bool) -> float:
	var seconds: float = clip.seconds
	if not loops or seconds == 0.0:
		return minf(position, seconds)
	var passes := floorf((position + (-SLACK if position > SLACK else SLACK)) / seconds)
	return clampf(position - passes * seconds, 0.0, seconds)


## Each as [event, position], in order. With `is_first`, one at `from` itself is due.
static func crossed(
	clip: Dictionary, from: float, to: float, loops: bool, is_reversed := false, is_first := false
) -> Array[Array]:
	var found: Array[Array] = []
	if clip.events.is_empty():
		return found
	var seconds: float = clip.seconds
	var events: Array = clip.events.duplicate()
	var direction := -1 if is_reversed else 1
	if is_reversed:
		events.reverse()
	var repeats := loops and seconds >= 0.001
	var first := floori(from / seconds) - direction if repeats and not is_first else 0
	var last := floori((to + direction * SLACK) / seconds) if repeats else 0
	for turn in range(first, last + direction, direction):
		for event: Dictionary in events:
			var position := turn * seconds + minf(event.time, seconds)
			var is_inside: bool = event.time >= 0.0 and event.time <= seconds + 1e-4
			var is_ahead := (position - from) * direction > (-SLACK if is_first else SLACK)
			if is_inside and is_ahead and (position - to) * direction <= SLACK:
				found.append([event, position])
	return found
