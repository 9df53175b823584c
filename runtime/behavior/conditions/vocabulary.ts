import type { ClipSet } from '../../clips/clip-set.ts';
import type { Random } from '../../common/random.ts';
import { NameTable, type Names } from '../../controller/names.ts';
import type { Behavior } from '../model.ts';
import { nodesOf } from '../nodes.ts';
import {
  ARRIVAL_DISTANCE,
  DANGER_DISTANCE,
  THINGS,
  TICK_SECONDS,
  distanceTo,
  type Thing,
  type Value,
  type World,
} from '../world.ts';

/** All that a condition can read. A brain sets `time` and `done` for whichever state is asking. */
export interface Senses {
  world: World;
  random: Random;
  clock: number;
  time: number;
  done: boolean;
  /** The cues raised since the last tick. A model's are its clips' events, by name. */
  cues: ReadonlySet<number | string>;
  animationState: number;
  active: readonly string[];
}

export type ValueType = 'number' | 'boolean';

export type Evaluate = (senses: Senses) => Value;

export interface Word {
  name: string;
  type: ValueType;
  help: string;
  read: Evaluate;
}

function stored(name: string, type: ValueType, help: string): Word {
  return { name, type, help, read: ({ world }) => world.values[name] ?? 0 };
}

export const SENSES: readonly Word[] = [
  {
    name: 'done',
    type: 'boolean',
    help: 'All that this state pushed has played',
    read: (senses) => senses.done,
  },
  {
    name: 'time',
    type: 'number',
    help: 'Seconds in this state; in a chain, since the last answer',
    read: (senses) => senses.time,
  },
  {
    name: 'clock',
    type: 'number',
    help: 'Seconds since the run began',
    read: (senses) => senses.clock,
  },
  {
    name: 'danger',
    type: 'boolean',
    help: `A threat is within ${DANGER_DISTANCE}`,
    read: ({ world }) => distanceTo(world, 'threat') <= DANGER_DISTANCE,
  },
  stored('pickedUp', 'boolean', 'The creature is being held'),
  stored('night', 'boolean', 'It is night'),
  stored('rain', 'boolean', 'It is raining'),
  ...['hunger', 'thirst', 'fatigue', 'fear'].map((name) => stored(name, 'number', 'From 0 to 1')),
];

/** What a function takes: a number, or a name of this kind. */
export type ArgumentKind = 'number' | 'thing' | 'cue' | 'behavior' | 'state';

export interface Builtin {
  name: string;
  type: ValueType;
  argument: ArgumentKind;
  help: string;
  /** A name comes as its number in the scope's table, and as that table spells it. */
  call: (senses: Senses, argument: number, name: string) => Value;
}

function distance({ world }: Senses, thing: number): number {
  return distanceTo(world, THINGS[thing] as Thing);
}

export const FUNCTIONS: readonly Builtin[] = [
  {
    name: 'chance',
    type: 'boolean',
    argument: 'number',
    help: 'True this often out of 100, each time that it is asked',
    call: ({ random }, percent) => random() * 100 < percent,
  },
  {
    name: 'about',
    type: 'boolean',
    argument: 'number',
    help: 'Asked every tick, true once in about this many seconds',
    call: ({ random }, seconds) => random() * seconds < TICK_SECONDS,
  },
  {
    name: 'distance',
    type: 'number',
    argument: 'thing',
    help: 'How far a thing is; endless if it is absent',
    call: distance,
  },
  {
    name: 'at',
    type: 'boolean',
    argument: 'thing',
    help: 'The creature has reached a thing',
    call: (senses, thing) => distance(senses, thing) <= ARRIVAL_DISTANCE,
  },
  {
    name: 'present',
    type: 'boolean',
    argument: 'thing',
    help: 'A thing is in the world',
    call: (senses, thing) => distance(senses, thing) < Infinity,
  },
  {
    name: 'event',
    type: 'boolean',
    argument: 'cue',
    help: 'The animation has just raised this cue, or fired this clip event',
    call: ({ cues }, cue, name) => cues.has(cue) || cues.has(name),
  },
  {
    name: 'in',
    type: 'boolean',
    argument: 'behavior',
    help: 'A behavior state is active',
    call: ({ active }, _, name) => active.includes(name),
  },
  {
    name: 'pose',
    type: 'boolean',
    argument: 'state',
    help: 'The creature is in this animation state',
    call: (senses, state) => senses.animationState === state,
  },
];

export const OPERATOR_WORDS = ['and', 'or', 'not', 'true', 'false'];

/** The names that the conditions of one behavior can use. */
export interface Scope {
  words: readonly Word[];
  tables: Record<Exclude<ArgumentKind, 'number'>, NameTable>;
}

/** What the conditions of a behavior graph can name. */
export function scopeOf(behavior: Behavior, names: Names, clips?: ClipSet | null): Scope {
  const stateNames = nodesOf(behavior).map(({ name }) => name);
  return scopeWith(behavior.variables, stateNames, names, clips);
}

export function scopeWith(
  firstValues: Behavior['variables'],
  stateNames: readonly string[],
  names: Names,
  clips?: ClipSet | null,
): Scope {
  const variables = Object.entries(firstValues).map(([name, first]) =>
    stored(name, typeof first === 'number' ? 'number' : 'boolean', 'A variable'),
  );
  return {
    words: [...SENSES, ...variables],
    tables: {
      thing: new NameTable(new Map(THINGS.entries())),
      cue: clips ? new NameTable(new Map(clips.eventNames.entries())) : names.cues,
      behavior: new NameTable(new Map(stateNames.entries())),
      state: names.states,
    },
  };
}
