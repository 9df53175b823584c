class_name SegueCreature
extends CharacterBody3D
## A creature from Segue. Its behavior decides what to do, and its controller plays the way there.
##
## It faces +Z, as glTF models do. Turn it to steer its root motion.

## An action has started: one that was pushed, or a link on the way to it.
signal action_started(name: String)
## A clip has passed one of its events, such as a footstep.
signal animation_event(name: String)
## A script has asked for a clip, under its name in the model's own file.
signal clip_started(name: String)
signal behavior_entered(name: String)

const Species := preload("species.gd")
const Random := preload("random.gd")
const World := preload("world.gd")
const Senses := preload("senses.gd")
const Player := preload("player.gd")
const Performer := preload("performer.gd")
const BRAINS := {machine = preload("machine.gd"), chain = preload("chain.gd")}
const TICKS := 20.0
const NEWEST_VERSION := 1

## The exported NAME.creature.json.
@export var creature: JSON
## The imported model.
@export var model: Node3D
## Off, the game pushes every action itself.
@export var uses_behavior := true
## The same seed and the same calls always give the same run.
@export var random_seed := 1
## Off, the body stays put, and the game reads [member root_motion] and [member wanted_velocity].
@export var moves := true
## It falls by the project's gravity while it is not on a floor.
@export var falls := false
## Off, the game calls [method advance] itself.
@export var auto_advance := true
## In radians a second, towards the way that its behavior is moving it.
@export var turn_rate := 6.0

## How far the clips carried it in the last step, in its own space.
var root_motion := Vector3.ZERO
## How far they turned it, in radians. Only a Petz creature's do.
var root_turn := 0.0
## How fast its behavior is moving it over the ground.
var wanted_velocity := Vector3.ZERO
var _species: Species
var _world: World
var _senses: Senses
var _player: Player
var _performer: Performer
var _brain: RefCounted
var _inputs := {}
var _real_speed := 0.0
var _is_home_set := false
var _ticks := 0
var _time := 0.0
var _fresh_events: Array[String] = []
var _requests: Array[Dictionary] = []


func _ready() -> void:
	_start()


func _physics_process(delta: float) -> void:
	if auto_advance:
		advance(delta)


## Sets a variable of the behavior, or a sense such as "night".
func set_variable(variable: String, value: Variant) -> void:
	if not _start():
		return
	if not _world.values.has(variable):
		push_error('Segue: there is no variable "%s".' % variable)
	elif _world.values[variable] is bool:
		_world.values[variable] = bool(value)
	else:
		_world.values[variable] = float(value)


func get_variable(variable: String) -> Variant:
	return _world.values.get(variable) if _start() else null


func trigger(variable: String) -> void:
	set_variable(variable, true)


## Tells the behavior where a thing such as "owner" or "food" is: a global Vector3, or null for nowhere.
func set_place(thing: String, point: Variant) -> void:
	if not thing in World.THINGS:
		push_error('Segue: "%s" is none of %s.' % [thing, World.THINGS])
	elif _start():
		_is_home_set = _is_home_set or thing == "home"
		_world.places.erase(thing)
		if point != null:
			_world.places[thing] = [point.x, point.z]


## Plays an action after whatever leads to it. With [param cuts_in], it does not wait for what is playing.
func push(action: String, cuts_in := false) -> void:
	var id := _species.action_named(action) if _start() else -1
	if id < 0:
		push_error('Segue: there is no action "%s".' % action)
		return
	# The pose may be past the last tick by now, so the action starts on the next.
	_requests.append({id = id, cuts_in = cuts_in})


## The name of the animation state that it is in.
func get_state() -> String:
	return _species.file.stateNames.get(str(_player.interpreter.state), "") if _start() else ""


## The behavior thinks twenty times a second, whatever the steps; the pose follows them exactly.
func advance(delta: float) -> void:
	if not _start():
		return
	var animator := _performer.animator
	animator.travel = Vector3.ZERO
	animator.turned = 0.0
	_time += clampf(delta, 0.0, 1.0)
	if (moves or _ticks == 0) and is_inside_tree():
		_world.creature = [global_position.x, global_position.z]
	if _ticks == 0 and not _is_home_set:
		_world.places.home = _world.creature
	while _ticks / TICKS <= _time + 1e-9:
		_tick()
	_report(_performer.run_to(_time))
	animator.show()
	root_motion = animator.travel
	root_turn = animator.turned
	if moves and delta > 0.0 and is_inside_tree():
		_move(delta)


## The first call of any kind sets it up. False if it cannot be.
func _start() -> bool:
	if _species:
		return true
	if model == null:
		model = get_node_or_null("Model")
	if creature == null or model == null or creature.data.version > NEWEST_VERSION:
		push_error("Segue: %s needs a model, and a creature file that this addon can read." % name)
		auto_advance = false
		return false
	var file: Dictionary = creature.data
	_species = Species.new(file)
	_world = World.new(Random.new(random_seed ^ 0x1B873593))
	_world.values.merge(file.variables)
	var has_brain: bool = uses_behavior and file.brain != null and BRAINS.has(file.brain.kind)
	# With no behavior to move it, the game sets whatever its blends read.
	for input: String in [] if has_brain else file.inputs:
		_world.values.get_or_add(input, 0.0)
	_senses = Senses.new(file, _world, Random.new(random_seed))
	_inputs = _read_inputs()
	_player = Player.new(_species, Random.new(random_seed ^ 0x5BD1E995), _inputs)
	var animator := Performer.Animator.new(_species, Performer.Animator.Rig.new(model, file))
	animator.is_carried = not _world.values.has("speed")
	animator.set_inputs(_inputs)
	_performer = Performer.new(_species, animator)
	animator.show()
	if has_brain:
		_brain = BRAINS[file.brain.kind].new(file.brain, _senses, _player)
		_brain.entered.connect(behavior_entered.emit)
	return true


## Unless a variable has that name, "speed" is the speed at which the behavior is moving it.
func _read_inputs() -> Dictionary:
	var inputs := {}
	for input: String in _species.file.inputs:
		inputs[input] = float(_world.values.get(input, _real_speed if input == "speed" else 0.0))
	return inputs


func _tick() -> void:
	_senses.clock = _ticks / TICKS
	_play(mini(_ticks, 1))
	_senses.events = _fresh_events
	_fresh_events = []
	_senses.animation_state = _player.interpreter.state
	var movement: Dictionary = _brain.tick() if _brain else {}
	if _read_inputs() != _inputs:
		_inputs = _read_inputs()
		_player.set_inputs(_inputs)
	_play(0)
	var before := _world.creature
	if movement and not _player.is_on_hop() and _player.terminal_state() < 0:
		_world.follow(movement)
	wanted_velocity = Vector3(_world.creature[0] - before[0], 0, _world.creature[1] - before[1]) * TICKS
	_real_speed = snappedf(wanted_velocity.length() / _species.file.entity.get("scale", 1.0), 1e-5)
	for _count in _requests.size():
		var request: Dictionary = _requests.pop_front()
		if request.cuts_in:
			_player.interrupt()
		_player.push(request.id)
		_play(0)
	_ticks += 1


func _play(ticks: int) -> void:
	var events := _player.advance(ticks)
	_performer.take(events)
	_report(_performer.run_to(_senses.clock))
	for event in events:
		if event.kind == "start":
			action_started.emit(_species.action_name(int(event.play.action.id)))
		elif event.kind == "clip":
			clip_started.emit(event.clip)


func _report(names: Array[String]) -> void:
	_fresh_events += names
	for event in names:
		animation_event.emit(event)


func _move(delta: float) -> void:
	var fall := velocity.y + get_gravity().y * delta if falls and not is_on_floor() else 0.0
	velocity = global_basis * root_motion.rotated(Vector3.UP, root_turn / 2.0) / delta + wanted_velocity + Vector3.UP * fall
	# move_and_slide takes the engine's own step, which a game that advances by hand may not.
	var own_step := get_physics_process_delta_time() if Engine.is_in_physics_frame() else get_process_delta_time()
	var stretch := delta / own_step if own_step > 0.0 else 1.0
	velocity *= stretch
	move_and_slide()
	velocity /= stretch
	rotation.y += root_turn
	if wanted_velocity:
		rotation.y = rotate_toward(rotation.y, atan2(wanted_velocity.x, wanted_velocity.z), turn_rate * delta)
