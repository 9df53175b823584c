extends RefCounted
## Works out the creature file's formulas.

const Random := preload("random.gd")
const World := preload("world.gd")

var world: World
var random: Random
var clock := 0.0
## The brain sets these for whichever state is asking.
var time := 0.0
var done := false
var active: Array = []
var events: Array[String] = []
var animation_state := 0
var _file: Dictionary


func _init(file: Dictionary, given_world: World, given_random: Random) -> void:
	_file = file
	world = given_world
	random = given_random


func holds(text: String) -> bool:
	return evaluate(_file.formulas.get(text, true))


func amount(text: String) -> float:
	return evaluate(_file.formulas.get(text, 0.0))


## Rounded, so that `time >= 2` holds on the tick where it should.
func seconds_since(start: float) -> float:
	return roundf((clock - start) * 1000.0) / 1000.0


## Resets the triggers that a condition reads, once the brain has acted on it.
func consume(text: String) -> void:
	var waiting := [_file.formulas.get(text)]
	while waiting:
		var formula: Variant = waiting.pop_back()
		if formula is Array:
			waiting += formula
			if formula[0] == "read" and formula[1] in _file.triggers:
				world.values[formula[1]] = false


func assign(sets: Array) -> void:
	for one: Dictionary in sets:
		if _file.variables.get(one.variable) is bool:
			world.values[one.variable] = holds(one.to)
		elif _file.variables.has(one.variable):
			world.values[one.variable] = amount(one.to)


func evaluate(formula: Variant) -> Variant:
	if formula is not Array:
		return formula
	match formula[0]:
		"read":
			if formula[1] == "danger":
				return world.distance_to("threat") <= 5.0
			return get(formula[1]) if formula[1] in ["done", "time", "clock"] else world.values[formula[1]]
		"call":
			var argument: float = evaluate(formula[2])
			if formula[1] == "chance":
				return random.next() * 100.0 < argument
			return random.next() * argument < 0.05
		"ask":
			return _ask(formula[1], int(formula[2]), formula[3])
		"not":
			return not evaluate(formula[1])
		"negate":
			return -evaluate(formula[1])
		"and":
			return evaluate(formula[1]) and evaluate(formula[2])
		"or":
			return evaluate(formula[1]) or evaluate(formula[2])
	return _apply(formula[0], evaluate(formula[1]), evaluate(formula[2]))


func _ask(question: String, number: int, known: String) -> Variant:
	match question:
		"distance":
			return world.distance_to(known)
		"at":
			return world.distance_to(known) <= World.ARRIVAL
		"present":
			return world.places.has(known)
		"event":
			return known in events
		"in":
			return known in active
	return animation_state == number


static func _apply(operator: String, left: Variant, right: Variant) -> Variant:
	match operator:
		"==":
			return left == right
		"!=":
			return left != right
		"<":
			return left < right
		"<=":
			return left <= right
		">":
			return left > right
		">=":
			return left >= right
		"+":
			return left + right
		"-":
			return left - right
		"*":
			return left * right
		"/":
			return left / right
	return fmod(left, right)
