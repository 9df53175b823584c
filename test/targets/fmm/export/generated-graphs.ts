import fc from 'fast-check';
import type {
  Behavior,
  Change,
  Machine,
  PriorityChains,
} from '../../../../runtime/behavior/model.ts';
import type { Movement } from '../../../../runtime/behavior/world.ts';
import type { Action } from '../../../../runtime/controller/model.ts';
import { mapSteps, type Step } from '../../../../runtime/controller/steps.ts';
import { NEUTRAL } from '../../../support/controllers.ts';
import { clipAction, clipDocument, tinyClips } from '../../../support/tiny-rig.ts';
import { ACTION_COUNT, generatedActions } from '../../celestial/generated-controllers.ts';
import { withBrain, type Graph } from './exports.ts';

/** Most lengths are no whole number of ticks, and some events are at the very ends. */
const CLIPS = tinyClips({
  idle: { seconds: 0.83, loop: true, events: { step: 0, blink: 0.4 } },
  trot: { seconds: 0.35, loop: true, events: { step: 0.35 } },
  bow: { seconds: 0.47, events: { blink: 0, strike: 0.21 } },
  hop: { seconds: 0.2, events: { strike: 0.2 } },
  flinch: { seconds: 0.03 },
});

const NAMES = ['Calm', 'on', 'end', 'Très "vite"', 'a]]b'];
const VARIABLES: Behavior['variables'] = { bites: 0, isCross: false, patience: 1.5 };

/** Takes out what the export only notes: layers, and parts and speeds of loops. */
function playable(step: Step): Step | null {
  if (step.kind === 'layer' || step.kind === 'cue' || step.kind === 'stop') return null;
  if (step.kind === 'call' || step.kind === 'route') {
    const { action } = step;
    const isNested = typeof action !== 'number' && typeof action.between[0] !== 'number';
    return isNested ? { ...step, action: action.between[1] } : step;
  }
  if (step.kind !== 'clip') return step;
  const { start, speed, layer, loop = CLIPS.find(step.clip)?.loop } = step.options;
  if (layer) return { ...step, clip: 'flinch', options: { layer, loop: false } };
  return loop
    ? { ...step, end: undefined, options: { loop } }
    : { ...step, options: { start, speed: speed || 1, loop } };
}

/** A line of poses, so that most pushes need a route, and many a long one. */
const LINKS = [1, 2, 3].flatMap((pose) => [
  clipAction(20 + pose, pose, pose + 1, 'clip hop'),
  clipAction(30 + pose, pose + 1, pose, 'clip flinch', 'clip trot for 0.12'),
]);

const actions = generatedActions(CLIPS.keys).map((all) => [
  ...all.map((action): Action => {
    const own = action.scripts.map(({ steps }) => ({ steps: mapSteps(steps, playable) }));
    const isFilled = own.length === 0 && action.id % 4 > 0;
    return {
      ...action,
      flagged: action.flagged && action.id > ACTION_COUNT / 2,
      // The preview would open on the neutral state's loop, though no action has played it.
      from: action.from === NEUTRAL ? 1 : action.from,
      to: action.to === NEUTRAL ? 2 : action.to,
      scripts: isFilled ? clipAction(0, 0, 0, 'clip idle', 'clip bow').scripts : own,
    };
  }),
  ...LINKS,
]);

const sometimes = <Value>(value: fc.Arbitrary<Value>): fc.Arbitrary<Value | undefined> =>
  fc.option(value, { nil: undefined, freq: 2 });

const number = fc.constantFrom(
  ...['time', 'clock % 3', 'bites', 'patience', '0.4', '2', '- -1', '(bites - 3) % 2'],
  ...['distance(owner) / 10', '1 - (time - 1)', '2 * (time + 0.1)'],
);

const { condition } = fc.letrec<{ condition: string }>((tie) => {
  const inner = tie('condition');
  return {
    condition: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(
        ...['done', 'done', 'time > 0.5', 'night', 'isCross', 'chance(30)', 'about(1)', 'RAIN'],
        ...['event(step)', 'event(blink)', 'event(strike)', 'pose(1)', 'pose(sit)', 'in(calm)'],
        ...['at(owner)', 'present(cursor)', 'in("a]]b")', 'chance(bites * 10)'],
      ),
      fc
        .tuple(number, fc.constantFrom('<', '<=', '>', '>=', '=', '!='), number)
        .map((parts) => parts.join(' ')),
      fc
        .tuple(inner, fc.constantFrom('and', 'OR', '&&', '||', '=='), inner)
        .map(([one, operator, other]) => `(${one}) ${operator} (${other})`),
      inner.map((text) => `not (${text})`),
    ),
  };
});

const action = fc.integer({ min: 0, max: ACTION_COUNT });
const doings = {
  movement: sometimes(
    fc.constantFrom<Movement>(
      { kind: 'wander', speed: 2 },
      { kind: 'goTo', thing: 'owner', speed: 6 },
      { kind: 'fleeFrom', thing: 'owner', speed: 1 },
    ),
  ),
  sets: fc.array(
    fc.oneof(
      fc.constant({ variable: 'bites', to: '(bites + 1) % 7' }),
      fc.record({ variable: fc.constant('isCross'), to: condition }),
    ),
    { maxLength: 2 },
  ),
};

const name = fc.constantFrom(...NAMES);
const rule = fc.record({
  when: fc.constantFrom('enter', 'idle'),
  interrupt: fc.boolean(),
  choices: fc.array(
    fc.record({
      action,
      if: sometimes(fc.oneof(condition, fc.constant('else'))),
      weight: sometimes(fc.constantFrom(0, 0.5, 3)),
    }),
    { minLength: 1, maxLength: 3 },
  ),
});

export const machines: fc.Arbitrary<Machine> = fc.record({
  kind: fc.constant('machine'),
  anyPosition: fc.constant([0, 0]),
  states: fc.tuple(
    ...NAMES.map((own) =>
      fc.record({
        name: fc.constant(own),
        position: fc.constant([0, 0]),
        global: fc.constantFrom(false, false, true),
        enters: sometimes(name),
        pushes: fc.array(rule, { minLength: own === 'on' ? 0 : 1, maxLength: 3 }),
        ...doings,
      }),
    ),
  ),
  transitions: fc.array(
    fc.record({
      from: fc.option(name, { freq: 10 }),
      to: name,
      if: fc.oneof(
        condition,
        condition.map((text) => `(${text}) or about(1)`),
      ),
    }),
    { minLength: 8, maxLength: 14 },
  ),
});

function suggesters(names: string[]): fc.Arbitrary<PriorityChains['chains'][number]['entries']> {
  const delay = fc.oneof(fc.constantFrom('', '0', '0.33', 'distance(owner) / 20'), number);
  return fc.tuple(
    ...names.map((own) =>
      fc.record({
        name: fc.constant(own),
        if: fc.oneof(
          condition,
          condition.map((text) => `chance(15) or chance(50) and (${text})`),
        ),
        action,
        delay,
        ...doings,
      }),
    ),
  );
}

export const chains: fc.Arbitrary<PriorityChains> = fc.record({
  kind: fc.constant('chain'),
  active: fc.constant('own'),
  waitAction: sometimes(action),
  chains: fc.tuple(
    fc.record({ name: fc.constant('base'), entries: suggesters(NAMES.slice(0, 3)) }),
    fc.record({
      name: fc.constant('own'),
      extends: fc.constant('base'),
      entries: suggesters(NAMES.slice(2)),
      order: sometimes(fc.shuffledSubarray(NAMES)),
    }),
  ),
});

export function graphsOf(brains: fc.Arbitrary<Behavior['brain']>): fc.Arbitrary<Graph> {
  const labels = {
    states: { 2: { name: 'sit' }, 3: { name: 'no' } },
    actions: { 1: { name: 'nil' }, 2: { name: 'twin' }, 3: { name: 'Twin' } },
  };
  return fc
    .tuple(actions, brains)
    .map(([all, brain]) =>
      withBrain({ document: clipDocument(all, labels), clips: CLIPS }, brain, VARIABLES),
    );
}

const tick = fc.integer({ min: 0, max: 200 });
const point = fc.tuple(fc.integer({ min: -12, max: 0 }), fc.integer({ min: -3, max: 3 }));

/** The plugin checks for rain only every 10 ticks, so it does not change within a run. */
export const scenarios = fc.record({
  seed: fc.integer({ min: 1, max: 1000 }),
  changes: fc.array(
    fc.oneof<fc.Arbitrary<Change>[]>(
      fc.record({ tick, set: fc.constant('night'), to: fc.boolean() }),
      fc.record({ tick, set: fc.constant('owner'), to: fc.option(point) }),
      fc.constant({ tick: 0, set: 'rain', to: true }),
    ),
    { maxLength: 5 },
  ),
});
