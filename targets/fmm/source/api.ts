import { CONTROLS } from '../simulation/module.ts';

export interface ApiMember {
  name: string;
  /** Only a function has them. An optional one ends in "?". */
  parameters?: readonly string[];
  /** Of the value, or of what the function returns. */
  type: string;
  help: string;
  /** Only plugin versions after the documented one have it. */
  isLater?: boolean;
}

/** A signature such as "name" or "name(first, second)", a type, and the help. */
type Row = readonly [signature: string, type: string, help: string];

function members(...rows: Row[]): ApiMember[] {
  return rows.map(([signature, type, help]) => {
    const [name = '', list] = signature.split(/[()]/);
    const parameters = list?.split(', ').filter(Boolean);
    return { name, ...(parameters && { parameters }), type, help };
  });
}

function later(...rows: Row[]): ApiMember[] {
  return members(...rows).map((member) => ({ ...member, isLater: true }));
}

const UNSIMULATED = 'Segue does not simulate it.';
const STING = 'effect, duration, amplifier, damage, cooldown';

// prettier-ignore
const PET = [
  ...members(
    ['wild', 'boolean', 'Whether it has no owner.'],
    ['staying', 'boolean', 'Whether its owner has told it to stay.'],
    ['settled', 'boolean', 'Whether it is free to do as it likes: not staying, and wild or near its owner.'],
    ['baby', 'boolean', 'Whether it has yet to grow up.'],
    ['migrating', 'boolean', 'Whether it is on a migration route.'],
    ['model', 'text', 'The model of its variant, even while it is a baby.'],
    ['position', 'point', 'The place of its body.'],
    ['home', 'point or nil', 'The home of a wild pet.'],
    ['anchor', 'point or nil', 'The middle of its roaming: the owner, or a wild pet’s home. Nil while the owner is away.'],
    ['stay_anchor', 'point or nil', 'Where it has to stay, while it is staying.'],
    ['owner_location', 'point or nil', 'The owner’s place. Nil if it is wild or the owner is away.'],
    ['owner_distance', 'number', 'How many blocks away the owner is, or math.huge with no owner about.'],
    ['night', 'boolean', 'Whether it is anything but full daylight.'],
    ['day', 'boolean', 'Whether it is daylight in an ordinary world.'],
    ['raining', 'boolean', 'Whether rain reaches the pet. It can be 10 ticks out of date.'],
    ['speed', 'number', 'How fast it is moving, in blocks a tick.'],
    ['route_cruise', 'number', 'The speed of its migrating flock, or 0.'],
    ['species', 'table', 'Numbers from the species file.'],
    ['steer_to(point, cruise)', 'boolean', 'Heads for a point during this tick, at up to cruise blocks a tick. Needs the move and look controls.'],
    ['stop()', 'nil', 'Halts the pet. Needs the move control.'],
    ['teleport_near_owner(radius)', 'boolean', 'Jumps to a spot beside the owner, and says whether it could.'],
    ['hover_point(center, radius)', 'point or nil', 'A random spot at its hovering height.'],
    ['rest_point(center, radius)', 'point or nil', 'A random spot in the air, on the ground or in water, whichever suits its locomotion.'],
    ['ground_point(center, radius)', 'point or nil', 'A random spot to stand on.'],
    ['water_point(center, radius, min_depth, max_depth)', 'point or nil', 'A random spot under water, between two depths.'],
    ['ground_below(point, depth)', 'number or nil', 'How high the ground is under a point, looking depth blocks down.'],
    ['trail_point(back, height)', 'point or nil', 'A spot behind the owner. Only a flyer uses the height.'],
    ['distance_to(point)', 'number', 'How many blocks away a point is.'],
    ['route_target()', 'point or nil', 'The spot on its migration route for this tick.'],
    ['find_perch(height, radius)', 'point or nil', 'A spot above the leaves, or else the ground, below it.'],
    ['nearest_campfire(radius, keep_ticks, blocks, soul_variants, height)', 'point or nil', 'The closest lit fire of a kind that it takes.'],
    ['campfire_usable(fire, blocks, soul_variants, height)', 'boolean', 'Whether a fire that it found will still do.'],
    ['set_glow(light, lantern_bone?, animation?)', 'nil', 'Lights the model, from 0 to 15. If the model has the bone, the animation loops.'],
    ['clear_glow()', 'nil', 'Undoes set_glow.'],
    ['scale_toward(target, span, ticks, elapsed)', 'nil', 'Grows or shrinks a step towards target times its size. Going from 1 to span takes ticks.'],
    [`sting_contacts(on, ${STING})`, 'number', 'Stings the players who just touched a wild pet, and counts them.'],
    [`sting_enemies(reach, ${STING})`, 'number', 'Stings the hostile mobs in reach, and counts them.'],
    ['drizzle(depth, chance)', 'boolean', 'Waters a crop that it hovers still above, which may grow. Says whether there is one.'],
    ['owner_effect(effect, duration, amplifier, range)', 'boolean', 'Puts a potion effect on an owner who is in range.'],
    ['play_animation(name)', 'boolean', 'Plays an animation once, over the plugin’s own idle or walk, and says whether the model has it.'],
  ),
  ...later(
    ['follow_range', 'number', 'How far off the owner may get before it follows. Longer while the owner stands still.'],
    ['roam_range', 'number', 'How far from its anchor it roams just now.'],
    ['stuck_ticks', 'number', 'For how many ticks it has been steered somewhere, and has got no further.'],
    ['threat', 'point or nil', 'The middle of the nearest attacker of its owner, within 16 blocks of the owner. Nil when wild.'],
    ['snowing', 'boolean', UNSIMULATED],
    ['attacker', 'point or nil', UNSIMULATED],
    ['hurt_count', 'number', UNSIMULATED],
    ['march_requested', 'boolean', UNSIMULATED],
    ['marching', 'boolean', UNSIMULATED],
    ...[
      'strike_attacker', 'touching_attacker', 'kin_center', 'march_call', 'march_spot', 'gift', 'nearest_item', 'eat_item',
      'slide_point', 'set_walk_animation', 'steer_onto', 'splash', 'set_bone_hidden',
    ].map((name): Row => [`${name}(...)`, 'unknown', UNSIMULATED]),
  ),
];

// prettier-ignore
const ENTITY = members(
  ['uuid', 'text', 'Its id, which a uuid memory can hold.'],
  ['name', 'text', 'What it is called.'],
  ['entity_type', 'text', 'Its kind of mob.'],
  ['world', 'text', 'The name of its world.'],
  ['current_location', 'point', 'Where it is.'],
  ['is_valid', 'boolean', 'Whether it is still in the world.'],
  ['is_alive', 'boolean', 'Whether it lives.'],
  ['is_dead', 'boolean', 'Whether it has died.'],
  ['is_player', 'boolean', 'Whether it is a player.'],
  ['is_hostile', 'boolean', 'Whether it is a monster.'],
  ['is_passive', 'boolean', 'Whether it is a peaceful mob.'],
  ['health', 'number', 'Its health, in half hearts.'],
  ['maximum_health', 'number', 'Its health when unhurt.'],
  ['teleport(location)', 'nil', 'Moves it at once. c.pet sees the move on the next tick.'],
  ['remove()', 'nil', 'Takes it out of the world.'],
  ['damage(amount)', 'nil', 'Hurts it.'],
  ['push(x, y, z)', 'nil', 'Adds to its velocity.'],
  ['set_silent(on)', 'nil', 'Mutes or unmutes it.'],
  ['set_invulnerable(on)', 'nil', 'Sets whether it is safe from harm.'],
  ['set_gravity(on)', 'nil', 'Sets whether it falls.'],
  ['set_glowing(on)', 'nil', 'Sets whether it has a glowing outline.'],
  ['set_facing(...)', 'nil', 'Turns it.'],
  ['add_potion_effect(effect, duration, amplifier)', 'nil', 'Puts a potion effect on it.'],
  ['remove_potion_effect(effect)', 'nil', 'Takes a potion effect off it.'],
  ['get_scale()', 'number', 'Its size.'],
  ['set_scale(scale)', 'nil', 'Sets its size.'],
);

/** What a module can use, by the path of what holds it. `player` is what `nearest_player` gives. */
// prettier-ignore
export const PET_API: Readonly<Record<string, readonly ApiMember[]>> = {
  c: members(
    ['pet', 'table', 'What the pet knows and can do. It is read-only.'],
    ['settings', 'table', 'This module’s settings, with the species file’s values in place.'],
    ['memory', 'table', 'What this pet remembers between callbacks.'],
    ['tick', 'number', 'The game’s clock. There are 20 ticks in a second.'],
    ['perception', 'table', 'Finds players and targets.'],
    ['actuator', 'table', 'Moves the body directly. Each method needs a control.'],
    ['entity', 'entity', 'The unseen mob that carries the model.'],
    ['actions', 'table', 'Asks the plugin for named actions.'],
    ['generation', 'number', 'Goes up when the pet’s program is replaced.'],
  ),
  'c.pet': PET,
  'c.pet.species': members(
    ['id', 'text', 'The species file’s species.'],
    ['speed', 'number', 'The species file’s follow.speed. Multiply speeds by it.'],
    ['hover_height', 'number', 'The species file’s float.hoverHeight.'],
    ['hover_variance', 'number', 'The species file’s float.hoverVariance.'],
    ['roam_radius', 'number', 'The species file’s follow.roamRadius.'],
    ['follow_distance', 'number', 'The species file’s follow.distance.'],
    ['leash_distance', 'number', 'The species file’s follow.leashDistance.'],
    ['teleport_distance', 'number', 'The species file’s follow.teleportDistance.'],
    ['scale', 'number', 'The species file’s scale.'],
    ['baby_scale', 'number', 'The species file’s babyScale.'],
  ),
  'c.memory': members(
    ['get(name)', 'value or nil', 'Reads a memory. Nil while it is not set.'],
    ['set(name, value, ttl?)', 'nil', 'Stores a value of the declared type, for ttl ticks or for good.'],
    ['forget(name)', 'nil', 'Clears a memory.'],
    ['contains(name)', 'boolean', 'Whether a memory is set.'],
  ),
  'c.perception': members(
    ['nearest_player(range)', 'player or nil', 'The closest living player in range, leaving out creative and spectator mode.'],
    ['current_target()', 'entity or nil', 'What the body is targeting.'],
    ['can_see(entity)', 'boolean', 'Whether an entity, or the one with a uuid, is in sight.'],
    ['navigation()', 'table', 'How its path is going: destination, destination_active, navigation_in_progress, consecutive_stuck_ticks and last_progress.'],
  ),
  'c.actuator': members(
    ['move_to(point, speed?)', 'boolean', 'Sets off on a path. Needs the move control.'],
    ['stop_moving()', 'nil', 'Gives up its path. Needs the move control.'],
    ['look_at(point)', 'nil', 'Faces a point. Needs the look control.'],
    ['steer_flight(x, y, z)', 'boolean', 'Sets a flyer’s velocity. Needs the move and look controls.'],
    ['jump()', 'nil', 'Jumps. Needs the jump control.'],
    ['set_target(entity)', 'boolean', 'Targets an entity. Needs the target control.'],
    ['clear_target()', 'nil', 'Drops its target. Needs the target control.'],
    ['attack(entity)', 'boolean', 'Strikes an entity. Needs the attack control.'],
    ['stop_all()', 'nil', 'Ends whatever the behavior’s controls are doing.'],
  ),
  'c.actions': members(['request(id, payload?)', 'text', `Asks for an action, once a tick at most. Needs the action control. ${UNSIMULATED}`]),
  'c.entity': ENTITY,
  player: [
    ...ENTITY,
    ...members(
      ['game_mode', 'text', 'Such as SURVIVAL.'],
      ['get_eye_location()', 'point', 'Where the player’s eyes are.'],
      ['get_look_direction()', 'table', 'The way that the player faces, as x, y and z.'],
      ['send_message(text)', 'nil', 'Writes in the player’s chat.'],
      ...['send_block_change', 'reset_block', 'sleep', 'wake_up'].map((name): Row => [`${name}(...)`, 'nil', 'Segue only logs it.']),
      ...[
        'get_held_item', 'consume_held_item', 'has_item', 'get_target_entity', 'show_boss_bar',
        'hide_boss_bar', 'show_action_bar', 'show_title',
      ].map((name): Row => [`${name}(...)`, 'unknown', UNSIMULATED]),
    ),
  ],
  ai: members(
    ['module(fields)', 'table', 'Makes the module that the file returns.'],
    ['behavior(fields)', 'table', 'Makes a behavior, which competes for controls to move or turn the pet.'],
    ['sensor(fields)', 'table', 'Makes a sensor, which runs now and then and never moves the pet.'],
    ['program(fields)', 'table', 'Makes an EliteMobs program. A pet’s file returns ai.module instead.'],
    ['controls', 'table', 'The parts of a body, each held by one behavior at a time.'],
  ),
  'ai.controls': members(...CONTROLS.map((name): Row => [name, 'text', `The ${name} control, which one behavior holds at a time.`])),
  'ai.module': members(
    ['id', 'text', 'Required: "fmm:pet/" and then the file’s name.'],
    ['revision', 'number', 'Required: a whole number from 1 up.'],
    ['settings', 'table', 'Defaults that a species file can change: numbers, true or false, text, or lists of text.'],
    ['memories', 'table', 'Types by name: string, boolean, integer, number, uuid or position. Begin each name with the module’s.'],
    ['dependencies', 'table', 'The ids of modules that have to run beside this one.'],
    ['behaviors', 'table', 'A list of ai.behavior { … }.'],
    ['sensors', 'table', 'A list of ai.sensor { … }.'],
  ),
  'ai.behavior': members(
    ['id', 'text', 'Required, and unique among a pet’s behaviors.'],
    ['priority', 'number', 'A lower number takes the controls from a higher one. On a tie, the id that sorts first wins.'],
    ['probe_interval', 'number', 'The ticks between askings of can_start, from 1 to 200.'],
    ['controls', 'table', 'The ai.controls that it holds while it runs.'],
    ['can_start(c)', 'boolean', 'Whether to start. It has to return true or false, never nil. Without it, the answer is yes.'],
    ['can_continue(c)', 'boolean', 'Whether to go on, asked every tick. Without it, can_start is asked.'],
    ['start(c)', 'nil', 'Runs once, when it takes its controls.'],
    ['tick(c)', 'nil', 'Required. Runs on every tick from start to stop.'],
    ['stop(c, reason)', 'nil', 'Runs once at the end, with a reason such as "completed" or "preempted".'],
  ),
  'ai.sensor': members(
    ['id', 'text', 'Required, and unique among a pet’s sensors.'],
    ['interval', 'number', 'The ticks between runs.'],
    ['sense(c)', 'nil', 'Required. Runs on the first tick, and then once an interval.'],
  ),
  math: members(
    ['pi', 'number', 'Half a turn, in radians.'],
    ['huge', 'number', 'Infinity.'],
    ['random(low?, high?)', 'number', 'From 0 to just under 1, or with limits a whole number between them.'],
    ['randomseed(seed)', 'nil', 'Restarts the random numbers.'],
    ['abs(x)', 'number', 'x without its sign.'],
    ['floor(x)', 'number', 'Rounds down.'],
    ['ceil(x)', 'number', 'Rounds up.'],
    ['min(x, ...)', 'number', 'The smallest.'],
    ['max(x, ...)', 'number', 'The largest.'],
    ['sqrt(x)', 'number', 'The square root.'],
    ['pow(x, y)', 'number', 'x to the power of y.'],
    ['exp(x)', 'number', 'e to the power of x.'],
    ['log(x, base?)', 'number', 'The logarithm, natural unless a base is given.'],
    ['fmod(x, y)', 'number', 'The remainder, with the sign of x.'],
    ['modf(x)', 'number', 'The whole part and the fraction.'],
    ['frexp(x)', 'number', 'A mantissa and a power of two.'],
    ['ldexp(m, e)', 'number', 'm times 2 to the power of e.'],
    ['deg(radians)', 'number', 'Converts to degrees.'],
    ['rad(degrees)', 'number', 'Converts to radians.'],
    ['sin(radians)', 'number', 'The sine.'],
    ['cos(radians)', 'number', 'The cosine.'],
    ['tan(radians)', 'number', 'The tangent.'],
    ['asin(x)', 'number', 'The angle with this sine.'],
    ['acos(x)', 'number', 'The angle with this cosine.'],
    ['atan(x)', 'number', 'The angle with this tangent.'],
    ['atan2(y, x)', 'number', 'The angle of a direction.'],
    ['sinh(x)', 'number', 'The hyperbolic sine.'],
    ['cosh(x)', 'number', 'The hyperbolic cosine.'],
    ['tanh(x)', 'number', 'The hyperbolic tangent.'],
  ),
  string: members(
    ['byte(text, from?, to?)', 'number', 'The codes of some bytes.'],
    ['char(...)', 'text', 'Text from byte codes.'],
    ['find(text, pattern, from?, plain?)', 'number or nil', 'Where a pattern first matches.'],
    ['format(format, ...)', 'text', 'Fills in %s, %d, %f and the like.'],
    ['gmatch(text, pattern)', 'function', 'Goes through the matches, in a for loop.'],
    ['gsub(text, pattern, replacement, most?)', 'text', 'Replaces matches.'],
    ['len(text)', 'number', 'The length in bytes.'],
    ['lower(text)', 'text', 'In small letters.'],
    ['upper(text)', 'text', 'In capitals.'],
    ['match(text, pattern, from?)', 'text or nil', 'The first match, or its captures.'],
    ['rep(text, times, separator?)', 'text', 'Repeats text.'],
    ['reverse(text)', 'text', 'The bytes backwards.'],
    ['sub(text, from, to?)', 'text', 'A part. Negative places count from the end.'],
  ),
  table: members(
    ['concat(list, separator?, from?, to?)', 'text', 'Joins the items.'],
    ['insert(list, place?, value)', 'nil', 'Adds an item, at the end unless a place is given.'],
    ['remove(list, place?)', 'value or nil', 'Takes an item out, the last unless a place is given.'],
    ['sort(list, before?)', 'nil', 'Sorts the list itself.'],
    ['pack(...)', 'table', 'A list of the arguments, with their count as n.'],
    ['unpack(list, from?, to?)', 'value or nil', 'The items as separate values.'],
  ),
};

export function membersOf(owner: string): readonly ApiMember[] {
  return (Object.hasOwn(PET_API, owner) && PET_API[owner]) || [];
}

export function memberOf(owner: string, name: string): ApiMember | undefined {
  return membersOf(owner).find((member) => member.name === name);
}

/** Whether an owner's functions are methods, which are called with a colon. */
export function takesColon(owner: string): boolean {
  return owner.startsWith('c.') || owner === 'player';
}
