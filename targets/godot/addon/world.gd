extends RefCounted
## What a brain can sense: variables, and where things are on the ground. Points are [x, z].

const Random := preload("random.gd")
const THINGS: Array[String] = ["owner", "threat", "prey", "food", "water", "herd", "home"]
const ARRIVAL := 0.6

var values := {night = false, rain = false, pickedUp = false, hunger = 0.0, thirst = 0.0, fatigue = 0.0, fear = 0.0}
var places := {home = [0.0, 0.0]}
var creature := [0.0, 0.0]
## It wanders no farther than this from its home.
var reach := Vector2(17, 7)
var _random: Random
var _wander_goal := []


func _init(random: Random) -> void:
	_random = random


## Infinite for a thing that is not there.
func distance_to(thing: String) -> float:
	return _distance(places[thing]) if places.has(thing) else INF


## Moves the creature for one tick.
func follow(movement: Dictionary) -> void:
	if movement.kind == "wander" and (_wander_goal.is_empty() or _distance(_wander_goal) <= ARRIVAL):
		var home: Array = places.get("home", [0.0, 0.0])
		_wander_goal = [home[0] + (_random.next() * 2.0 - 1.0) * reach.x, home[1] + (_random.next() * 2.0 - 1.0) * reach.y]
	var goal: Array = _wander_goal if movement.kind == "wander" else places.get(movement.thing, [])
	if goal.is_empty() or values.pickedUp:
		return
	var distance := _distance(goal)
	var step: float = movement.speed / 20.0
	if distance == 0.0:
		creature = [creature[0] + (step if movement.kind == "fleeFrom" else 0.0), creature[1]]
		return
	var share := (-step if movement.kind == "fleeFrom" else minf(step, distance)) / distance
	creature = [lerpf(creature[0], goal[0], share), lerpf(creature[1], goal[1], share)]


func _distance(point: Array) -> float:
	return sqrt((point[0] - creature[0]) ** 2 + (point[1] - creature[1]) ** 2)
