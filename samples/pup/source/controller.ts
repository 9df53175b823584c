import type { Point } from '../../../runtime/behavior/world.ts';

/** In the order of their numbers. The wildcard state comes after them. */
export const STATES = {
  idle: [0, 0],
  walk: [300, 0],
  run: [600, 0],
  sit: [0, 170],
  lie: [300, 170],
  sleep: [600, 170],
} satisfies Record<string, Point>;

export type StateName = keyof typeof STATES;

export interface PupAction {
  name: string;
  /** Null is the wildcard state. */
  from: StateName | null;
  to: StateName | null;
  script: string;
}

const BREATHE = 'clip breathe layer 2 weight 0.6 additive';

const POSTURE_CHAIN: [StateName, StateName][] = [
  ['idle', 'walk'],
  ['walk', 'run'],
  ['idle', 'sit'],
  ['sit', 'lie'],
  ['lie', 'sleep'],
];

function within(state: StateName, name: string, script: string): PupAction {
  return { name, from: state, to: state, script };
}

/** The links meet their loops exactly, so a short fade only has to cover an interruption. */
function link(from: StateName, to: StateName): PupAction {
  return { name: `${from}_to_${to}`, from, to, script: `clip ${from}_to_${to} fade 0.15` };
}

export const ACTIONS: PupAction[] = [
  within('idle', 'idle', `${BREATHE}\nclip idle`),
  ...(['walk', 'run', 'sit', 'lie', 'sleep'] as const).map((state) =>
    within(state, state, `clip ${state} fade 0.1`),
  ),
  ...POSTURE_CHAIN.flatMap(([one, other]) => [link(one, other), link(other, one)]),
  within('idle', 'attack', 'clip attack fade 0.1'),
  within('idle', 'lunge', 'clip lunge fade 0.1 root_motion'),
  within('idle', 'eat', 'clip eat'),
  {
    name: 'look_around',
    from: null,
    to: null,
    script:
      '# Only the head moves, so it suits any state.\nclip look_around layer 1 mask (neck) once wait',
  },
];

export function actionId(name: string): number {
  const id = ACTIONS.findIndex((action) => action.name === name);
  if (id < 0) throw new Error(`The pup has no action ${name}`);
  return id;
}
