import type { SettingValue } from '../simulation/settings.ts';
import { LOCOMOTIONS, type Locomotion } from '../simulation/species.ts';

export interface KeyContext {
  /** The file's name without folders and `.pet.yml`. */
  stem: string;
  locomotion: Locomotion;
}

export interface SpeciesKey {
  path: readonly string[];
  label: string;
  group: string;
  type: 'boolean' | 'number' | 'integer' | 'text' | 'choice' | 'list';
  /** What a choice, or each item of a list, may be. */
  options?: readonly string[];
  min?: number;
  max?: number;
  help: string;
  /** Undefined if there is no default, or if it is another key's value. */
  fallback(context: KeyContext): SettingValue | undefined;
}

type Fallback = SettingValue | undefined | ((context: KeyContext) => SettingValue);
type Kind = Pick<SpeciesKey, 'type' | 'options' | 'min' | 'max'>;
type Row = [path: string, label: string, kind: Kind, fallback: Fallback, help: string];

const FLAG: Kind = { type: 'boolean' };
const TEXT: Kind = { type: 'text' };
const LIST: Kind = { type: 'list' };
const NUMBER: Kind = { type: 'number' };
const INTEGER: Kind = { type: 'integer' };
const CHANCE: Kind = { type: 'number', min: 0, max: 1 };
const LIGHT: Kind = { type: 'integer', min: 0, max: 15 };
const atLeast = (min: number, kind = NUMBER): Kind => ({ ...kind, min });
const oneOf = (...options: string[]): Kind => ({ type: 'choice', options });

function group(name: string, rows: readonly Row[]): SpeciesKey[] {
  return rows.map(([path, label, kind, fallback, help]) => ({
    path: path.split('.'),
    label,
    group: name,
    ...kind,
    help,
    fallback: typeof fallback === 'function' ? fallback : () => fallback,
  }));
}

const fileStem = ({ stem }: KeyContext): string => stem;
const floats = ({ locomotion }: KeyContext): boolean => ['FLYING', 'AQUATIC'].includes(locomotion);
const medium = ({ locomotion }: KeyContext): string =>
  locomotion === 'FLYING' ? 'AIR' : locomotion === 'AQUATIC' ? 'WATER' : 'GROUND';

// prettier-ignore
function orientation(section: string, style: string, [start, full, tilt, turn]: number[]): Row[] {
  return [
    [`${section}.style`, 'Leaning style', oneOf('UPRIGHT', 'TOP_FIRST', 'FRONT_FIRST'), style, 'Which side of the model leads as it moves.'],
    [`${section}.startSpeed`, 'Leans from', NUMBER, start, 'The speed at which it begins to lean, in blocks a second.'],
    [`${section}.fullSpeed`, 'Leans fully at', NUMBER, full, 'The speed at which it leans all the way, in blocks a second.'],
    [`${section}.maxTilt`, 'Greatest tilt', { ...NUMBER, min: 0, max: 180 }, tilt, 'How far it may lean, in degrees.'],
    [`${section}.turnSpeed`, 'Turn speed', NUMBER, turn, 'How fast its lean changes, in degrees a second.'],
  ];
}

/** Every key that holds one value or a list of text, in the order of a form. */
// prettier-ignore
export const SPECIES_KEYS: readonly SpeciesKey[] = [
  ...group('Species', [
    ['species', 'Species id', TEXT, ({ stem }) => stem.toLowerCase(), 'Tells this species from the others on the server.'],
    ['name', 'Name', TEXT, fileStem, 'What players see it called.'],
    ['model', 'Model', TEXT, fileStem, 'The id of the Blockbench model that it wears.'],
    ['locomotion', 'Locomotion', oneOf(...LOCOMOTIONS), 'FLYING', 'How it gets around, which also picks its default modules.'],
    ['scale', 'Scale', atLeast(0.0625), 1, 'Multiplies the size of the model.'],
    ['health', 'Health', atLeast(1), 20, 'The damage that it can take, in half hearts.'],
    ['body', 'Body', TEXT, 'ALLAY', 'The type of the unseen mob that carries the model.'],
    ['centerOnBody', 'Center on body', FLAG, floats, 'Lines the model up with the middle of that mob.'],
    ['isEnabled', 'Enabled', FLAG, true, 'Turn off to have the plugin pass over this file.'],
  ]),
  ...group('Following', [
    ['follow.distance', 'Follow distance', NUMBER, 5, 'It sets off after an owner who is more blocks away than this.'],
    ['follow.leashDistance', 'Leash distance', NUMBER, 12, 'It hurries when it is more blocks behind than this.'],
    ['follow.teleportDistance', 'Teleport distance', NUMBER, 40, 'It teleports when it is more blocks behind than this.'],
    ['follow.idleDistance', 'Idle distance', NUMBER, 20, 'How many blocks it may stray from an owner who stands still.'],
    ['follow.roamRadius', 'Roam radius', NUMBER, 5, 'How many blocks it roams from its owner or home.'],
    ['follow.speed', 'Speed', atLeast(0.05), 1, 'Multiplies the speeds of its modules.'],
    ['follow.stay', 'Can stay', FLAG, true, 'Lets its owner order it to wait.'],
  ]),
  ...group('Hovering', [
    ['float.hoverHeight', 'Hover height', NUMBER, 1.5, 'How many blocks above the ground a flyer keeps.'],
    ['float.hoverVariance', 'Hover variance', NUMBER, 0.75, 'How many blocks higher or lower it may go.'],
  ]),
  ...group('Orientation', orientation('orientation', 'UPRIGHT', [0.6, 4, 180, 180])),
  ...group('Taming and breeding', [
    ['tamingFood', 'Taming food', LIST, [], 'The items that can tame a wild one.'],
    ['tameChance', 'Tame chance', NUMBER, 1 / 3, 'How likely one feeding is to tame it.'],
    ['breedingFood', 'Breeding food', LIST, [], 'The items that make it ready to breed.'],
    ['loveSeconds', 'Love seconds', NUMBER, 30, 'How long it stays ready after it is fed.'],
    ['breedingCooldownMinutes', 'Cooldown minutes', NUMBER, 5, 'How long a parent waits before breeding again.'],
    ['mutationChance', 'Mutation chance', CHANCE, 0.01, 'How likely a baby is to draw its variant afresh.'],
    ['babyModel', 'Baby model', TEXT, undefined, 'A model to wear until it has grown.'],
    ['babyScale', 'Baby scale', NUMBER, 0.5, 'Multiplies the size of a baby.'],
    ['babyGrowthMinutes', 'Growth minutes', NUMBER, 20, 'How long a baby takes to grow up.'],
    ['stats.cap', 'Stat cap', atLeast(1), 2, 'The upper limit of its stats.'],
  ]),
  ...group('Icon', [
    ['icon', 'Icon', TEXT, 'GLOW_BERRIES', 'The item that stands for it.'],
    ['iconItemModel', 'Icon item model', TEXT, undefined, 'An item model for the icon, as namespace:name.'],
  ]),
  ...group('Wild spawning', [
    ['wildSpawn.enabled', 'Spawns wild', FLAG, true, 'Lets it appear on servers whose petMode is CREATURES.'],
    ['wildSpawn.weight', 'Weight', atLeast(0, INTEGER), 10, 'A higher weight makes it more common.'],
    ['wildSpawn.minGroup', 'Smallest group', atLeast(1, INTEGER), 1, 'The fewest that appear together.'],
    ['wildSpawn.maxGroup', 'Largest group', atLeast(1, INTEGER), undefined, 'The most that appear together; left empty, the smallest group.'],
    ['wildSpawn.placement', 'Placement', oneOf('AIR', 'GROUND', 'WATER', 'WATER_SURFACE'), medium, 'The kind of spot where it appears.'],
    ['wildSpawn.minLight', 'Least light', LIGHT, 0, 'The darkest light level that it appears in.'],
    ['wildSpawn.maxLight', 'Most light', LIGHT, 15, 'The brightest light level that it appears in.'],
    ['wildSpawn.minY', 'Lowest Y', INTEGER, -64, 'It appears no lower than this.'],
    ['wildSpawn.maxY', 'Highest Y', INTEGER, 320, 'It appears no higher than this.'],
    ['wildSpawn.time', 'Time', oneOf('ANY', 'DAY', 'NIGHT'), 'ANY', 'When the plugin tops up their numbers.'],
    ['wildSpawn.cap', 'Cap', INTEGER, 4, 'Topping up stops at this many for each player.'],
    ['wildSpawn.worlds', 'Worlds', LIST, [], 'Keeps it to these worlds, if any are listed.'],
    ['wildSpawn.environments', 'Environments', { ...LIST, options: ['NORMAL', 'NETHER', 'THE_END', 'CUSTOM'] }, [], 'Keeps it to these kinds of world, if any are listed.'],
    ['wildSpawn.biomes', 'Biomes', LIST, [], 'Keeps it to these biomes, if any are listed.'],
  ]),
  ...group('Migration', [
    ['migration.enabled', 'Migrates', FLAG, undefined, 'On as soon as any migration key is set, unless turned off here.'],
    ['migration.model', 'Model', TEXT, undefined, 'The model of a flock; left empty, one of the variants.'],
    ['migration.scale', 'Scale', atLeast(0.05), 1, 'Multiplies its size in a flock.'],
    ['migration.animation', 'Animation', TEXT, undefined, 'What it plays on the way.'],
    ['migration.weight', 'Weight', atLeast(0), 1, 'A higher weight makes its flocks more common.'],
  ]),
  ...group('Swimming', [
    ['swimming.animation', 'Animation', TEXT, 'swim', 'What it plays in water.'],
    ...orientation('swimming.orientation', 'FRONT_FIRST', [0.3, 2.5, 45, 120]),
    ['swimming.wave.height', 'Wave height', NUMBER, 0.5, 'How far it rises and dips as it swims.'],
    ['swimming.wave.seconds', 'Wave seconds', NUMBER, 2, 'How long one rise and dip takes.'],
  ]),
  ...group('Riding', [
    ['riding.speed', 'Speed', NUMBER, 0.2, 'How fast it carries a rider on land.'],
    ['riding.jump', 'Jump', NUMBER, 0.4, 'How strongly it jumps with a rider.'],
    ['riding.seatHeight', 'Seat height', NUMBER, 10, 'How high the rider sits, in the model’s pixels.'],
    ['riding.animation', 'Animation', TEXT, 'ride', 'What it plays while it moves with a rider.'],
    ['riding.idleAnimation', 'Idle animation', TEXT, 'idle.ride', 'What it plays while it stands with a rider.'],
    ['riding.swimSpeed', 'Swim speed', NUMBER, 0, 'How fast it carries a rider in water.'],
    ['riding.surfaceHop', 'Surface hop', NUMBER, 0.42, 'How strongly it hops at the water’s surface.'],
  ]),
];

/** Paths start inside an item of `variants`. */
// prettier-ignore
export const VARIANT_KEYS: readonly SpeciesKey[] = group('Variant', [
  ['model', 'Model', TEXT, undefined, 'The id of the model that this variant wears.'],
  ['weight', 'Weight', atLeast(0), 1, 'A higher weight makes it more common than the other variants.'],
  ['name', 'Name', TEXT, undefined, 'What players see this variant called.'],
  ['babyModel', 'Baby model', TEXT, undefined, 'A model for its babies.'],
  ['biomes', 'Biomes', LIST, [], 'The biomes that it belongs to.'],
  ['inheritChance', 'Inherit chance', CHANCE, 1, 'How likely a baby is to keep this variant from a parent.'],
]);
