extends RefCounted
## Mulberry32, as in the editor, so that a seed gives the same run in both.

const MASK := 0xFFFFFFFF

var _state: int


func _init(seed_value: int) -> void:
	_state = seed_value & MASK


## From 0 up to, but not including, 1.
func next() -> float:
	_state = (_state + 0x6D2B79F5) & MASK
	var mixed := _times(_state ^ (_state >> 15), _state | 1)
	mixed ^= (mixed + _times(mixed ^ (mixed >> 7), mixed | 61)) & MASK
	return float(mixed ^ (mixed >> 14)) / 4294967296.0


func between(one: int, other: int) -> int:
	return mini(one, other) + floori(next() * (absi(other - one) + 1))


## The low 32 bits of a product, in two halves so that nothing overflows.
static func _times(one: int, other: int) -> int:
	return ((one & 0xFFFF) * other + ((((one >> 16) * other) & 0xFFFF) << 16)) & MASK
