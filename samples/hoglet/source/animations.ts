import { eyes, holding, keys, swing, through, twitch, type Clip, type Key } from './keys.ts';
import { ONE_SHOTS } from './one-shots.ts';
import { ASLEEP, CURLED, SITTING, SQUASHED, STANDING, STILL, WHOLE } from './poses.ts';

const stride = (degrees: number): Key[] =>
  keys(
    'catmullrom',
    [0, STILL],
    [0.15, [degrees, 0, 0]],
    [0.3, STILL],
    [0.45, [-degrees, 0, 0]],
    [0.6, STILL],
  );

const LOOPS: Omit<Clip, 'loop'>[] = [
  {
    name: 'idle',
    length: 3,
    keys: {
      'quills.scale': swing(WHOLE, [1.03, 1.04, 1.01], 0, 1.5, 2),
      'h_head.rotation': keys(
        'catmullrom',
        [0, STILL],
        [0.75, [3, 8, -4]],
        [1.5, STILL],
        [2.25, [2, -8, 4]],
        [3, STILL],
      ),
      'snout.rotation': twitch(0.6, 2),
      'ear_left.rotation': swing(STILL, [0, 0, 25], 2.2, 0.2),
      ...eyes('open', 1.5, 1.65),
    },
  },
  {
    name: 'walk',
    length: 0.6,
    keys: {
      'body.rotation': keys('linear', [0, [0, 0, 'math.sin(query.anim_time * 600) * 4']]),
      'body.position': swing(STILL, [0, 0.4, 0], 0, 0.3, 2),
      'h_head.rotation': swing(STILL, [-3, 0, 0], 0, 0.3, 2),
      'arm_right.rotation': stride(40),
      'arm_left.rotation': stride(-40),
      'leg_right.rotation': stride(-40),
      'leg_left.rotation': stride(40),
    },
  },
  {
    name: 'sit',
    length: 3,
    keys: {
      ...holding(SITTING),
      'quills.scale': swing(WHOLE, [1.03, 1.03, 1.01], 0, 1.5, 2),
      'leg_right.rotation': swing([30, 0, 20], [48, 0, 20], 0.4, 0.5, 2),
      'snout.rotation': twitch(2.2, 2),
      ...eyes('open', 1.8, 1.95),
    },
  },
  {
    name: 'sleep',
    length: 4,
    keys: {
      ...through(
        'catmullrom',
        [0, ASLEEP],
        [2, { ...ASLEEP, 'root.scale': [1.04, 1.06, 1.03] }],
        [4, ASLEEP],
      ),
      'ear_right.rotation': swing([0, 0, -35], [0, 0, -10], 2.8, 0.2, 2),
    },
  },
];

const LINKS: Omit<Clip, 'loop'>[] = [
  {
    name: 'idle_to_sit',
    length: 0.6,
    keys: through(
      'bezier',
      [0, STANDING],
      [0.4, { ...SITTING, 'body.rotation': [77, 0, 0] }],
      [0.6, SITTING],
    ),
  },
  {
    name: 'sit_to_idle',
    length: 0.5,
    keys: through(
      'bezier',
      [0, SITTING],
      [0.35, { 'root.scale': [1.05, 0.92, 1.03] }],
      [0.5, STANDING],
    ),
  },
  {
    name: 'sit_to_sleep',
    length: 1.2,
    keys: {
      ...through(
        'bezier',
        [0, SITTING],
        [0.4, { ...SITTING, 'h_head.rotation': [-78, 0, 0] }],
        [0.95, { ...CURLED, ...SQUASHED }],
        [1.2, CURLED],
      ),
      ...eyes('open', 0.2, 0.35, 0.5),
    },
  },
  {
    name: 'sleep_to_sit',
    length: 1,
    keys: {
      ...through(
        'bezier',
        [0, CURLED],
        [0.6, { ...SITTING, 'root.scale': [0.96, 1.08, 0.96] }],
        [1, SITTING],
      ),
      ...eyes('shut', 0.5, 0.7, 0.8),
    },
  },
];

const [BASES, POSES] = [LOOPS.slice(0, 2), LOOPS.slice(2)];

const isSpawn = ({ name }: Pick<Clip, 'name'>): boolean => name === 'spawn';
const bonesOf = (clip: Pick<Clip, 'keys'>): string[] =>
  Object.keys(clip.keys).map((channel) => channel.replace(/\..*/, ''));

/** The plugin plays a clip over its own idle and walk. With Override and a key on each of their bones, it hides them. */
function hidingBase(clip: Clip): Clip {
  const unkeyed = [...BASES, ...ONE_SHOTS.filter(isSpawn)]
    .flatMap(bonesOf)
    .filter((bone) => !bonesOf(clip).includes(bone));
  const rests = holding(Object.fromEntries(unkeyed.map((bone) => [`${bone}.rotation`, STILL])));
  return { ...clip, overrides: true, keys: { ...clip.keys, ...rests } };
}

export const CLIPS: Clip[] = [
  ...BASES.map((clip): Clip => ({ ...clip, loop: 'loop' })),
  ...POSES.map((clip) => hidingBase({ ...clip, loop: 'loop' })),
  ...[...LINKS, ...ONE_SHOTS]
    .map((clip): Clip => ({ ...clip, loop: 'once' }))
    .map((clip) => (isSpawn(clip) ? clip : hidingBase(clip))),
  // With these, the graph's export needs no corrected copy of the model.
  ...BASES.map((clip) => hidingBase({ ...clip, name: `graph_${clip.name}`, loop: 'loop' })),
  { name: 'graph_end', length: 0.05, loop: 'once', keys: {} },
];
