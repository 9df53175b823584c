import { SETTINGS } from '../../runtime/animal/form.ts';
import type {
  AnimalNeeds,
  Behavior,
  BrainModel,
  Machine,
  MachineState,
  PriorityChains,
  Scenario,
  Transition,
} from '../../runtime/behavior/model.ts';
import { sameData } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import {
  changeOf,
  describeFields,
  describeValue,
  diffItems,
  isReordered,
  keysOfEither,
  type ProjectChange,
} from '../differences.ts';
import { EditError } from '../errors.ts';
import { renameNode } from './edits.ts';

const BRAINS: Record<BrainModel['kind'], string> = {
  machine: 'a state machine',
  chain: 'a priority chain',
  needs: 'an animal with needs',
};

function diffMachines(before: Machine, after: Machine): ProjectChange[] {
  const subjectOf = ({ from, to }: Transition): string =>
    `Transition ${from ?? 'any state'} → ${to}`;
  const startOf = ({ states }: Machine, isGlobal: boolean): string | undefined =>
    states.find(({ global = false }) => global === isGlobal)?.name;
  return [
    ...changeOf('Behavior', [
      describeValue('first state', startOf(before, false), startOf(after, false)),
      describeValue('first global state', startOf(before, true), startOf(after, true)),
      isReordered(before.transitions.map(subjectOf), after.transitions.map(subjectOf)) &&
        'Its transitions are in another order.',
      !sameData(before.anyPosition, after.anyPosition) && 'The box "any state" moved.',
    ]),
    ...diffItems(
      [before.states, after.states],
      ({ name }) => `Behavior state ${name}`,
      (old, now) => [
        !old.global !== !now.global && `It is now ${now.global ? 'global' : 'local'}.`,
        describeValue('first local state', old.enters, now.enters),
        describeFields(old, now, {
          pushes: 'pushes',
          movement: 'movement',
          sets: 'assignments',
          position: 'position',
        }),
      ],
    ),
    ...diffItems([before.transitions, after.transitions], subjectOf, (old, now) => [
      describeValue('condition', old.if, now.if),
    ]),
  ];
}

function diffChains(before: PriorityChains, after: PriorityChains): ProjectChange[] {
  const namesOf = (entries: readonly { name: string }[]): string[] =>
    entries.map(({ name }) => name);
  return [
    ...changeOf('Behavior', [
      describeValue('running chain', before.active, after.active),
      describeValue('waiting action', before.waitAction, after.waitAction),
    ]),
    ...diffItems(
      [before.chains, after.chains],
      ({ name }) => `Chain ${name}`,
      (old, now) => [
        describeValue('base chain', old.extends, now.extends),
        (isReordered(namesOf(old.entries), namesOf(now.entries)) ||
          !sameData(old.order, now.order)) &&
          'Its suggesters are in another order.',
      ],
    ),
    ...after.chains.flatMap(({ name: chain, entries }) =>
      diffItems(
        [before.chains.find(({ name }) => name === chain)?.entries ?? entries, entries],
        ({ name }) => `Suggester ${name} of ${chain}`,
        (old, now) => [
          describeValue('condition', old.if, now.if),
          describeValue('action', old.action, now.action),
          describeValue('delay', old.delay, now.delay),
          describeFields(old, now, { movement: 'movement', sets: 'assignments' }),
        ],
      ),
    ),
  ];
}

function diffNeeds(before: AnimalNeeds, after: AnimalNeeds): ProjectChange[] {
  return [
    ...changeOf('Behavior', [describeValue('preset', before.preset, after.preset)]),
    ...keysOfEither(before.config, after.config).flatMap((key) =>
      changeOf(`Setting ${SETTINGS.find((setting) => setting.key === key)?.label ?? key}`, [
        describeValue('value', before.config[key], after.config[key]),
      ]),
    ),
    ...keysOfEither(before.modes, after.modes).flatMap((mode) =>
      changeOf(`Mode ${mode}`, [describeValue('action', before.modes[mode], after.modes[mode])]),
    ),
    ...keysOfEither(before.deeds, after.deeds).flatMap((deed) =>
      changeOf(`Each ${deed}`, [
        describeValue('action', before.deeds[deed]?.action, after.deeds[deed]?.action),
        describeValue('cue', before.deeds[deed]?.confirmOn, after.deeds[deed]?.confirmOn),
      ]),
    ),
  ];
}

function diffBrains(
  before: BrainModel | undefined,
  after: BrainModel | undefined,
): ProjectChange[] {
  if (sameData(before, after)) return [];
  if (before?.kind === 'machine' && after?.kind === 'machine') return diffMachines(before, after);
  if (before?.kind === 'chain' && after?.kind === 'chain') return diffChains(before, after);
  if (before?.kind === 'needs' && after?.kind === 'needs') return diffNeeds(before, after);
  if (before?.kind === after?.kind)
    return changeOf('Behavior', ['Its species or modules changed.']);
  const [old, now] = [before, after].map((brain) => brain && BRAINS[brain.kind]);
  return changeOf('Behavior', [
    now ? `It is ${now} (${old ? `was ${old}` : 'there was none'}).` : `Removed. It was ${old}.`,
  ]);
}

function describeScenario(old: Scenario, now: Scenario): (string | false)[] {
  const [had, has] = [old.changes.length, now.changes.length];
  return [
    describeValue('seed', old.seed, now.seed),
    had === has
      ? !sameData(old.changes, now.changes) && 'Its changes have other times or values.'
      : `It has ${count(has, 'change')} (had ${had}).`,
  ];
}

/**
 * Takes a new state in the place of one that is gone for the same state, and gives `before` its new name.
 * Otherwise one renaming would show as the removal and addition of the state and of all its transitions.
 */
function followRenamings(
  before: Behavior | undefined,
  after: Behavior | undefined,
): [renamed: Behavior | undefined, changes: ProjectChange[]] {
  if (before?.brain.kind !== 'machine' || after?.brain.kind !== 'machine') return [before, []];
  const onlyIn = (one: Machine, other: Machine): MachineState[] =>
    one.states.filter(({ name }) => !other.states.some((state) => state.name === name));
  const added = onlyIn(after.brain, before.brain);
  let renamed = before;
  const changes: ProjectChange[] = [];
  for (const old of onlyIn(before.brain, after.brain)) {
    const now = added.find(({ position }) => sameData(position, old.position));
    if (!now) continue;
    try {
      renamed = renameNode(renamed, old.name, now.name);
      changes.push({ subject: `Behavior state ${now.name}`, text: `Renamed from "${old.name}".` });
    } catch (error) {
      // A name that the editor would refuse is listed as a removal and an addition.
      if (!(error instanceof EditError)) throw error;
    }
  }
  return [renamed, changes];
}

/** What differs in the brain, the variables and the scenarios. */
export function diffBehaviors(
  before: Behavior | undefined,
  after: Behavior | undefined,
): ProjectChange[] {
  const [renamed, renamings] = followRenamings(before, after);
  return [
    ...renamings,
    ...diffBrains(renamed?.brain, after?.brain),
    ...diffItems(
      [Object.entries(before?.variables ?? {}), Object.entries(after?.variables ?? {})],
      ([name]) => `Variable ${name}`,
      ([name, old], [, now]) => {
        const [was, is] = [before, after].map((behavior) =>
          Boolean(behavior?.triggers?.includes(name)),
        );
        return [
          describeValue('first value', old, now),
          was !== is && (is ? 'It is now a trigger.' : 'It is no longer a trigger.'),
        ];
      },
    ),
    ...diffItems(
      [before?.scenarios ?? [], after?.scenarios ?? []],
      ({ name }) => `Scenario ${name}`,
      describeScenario,
    ),
  ];
}
