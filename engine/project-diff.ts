import type { Point } from '../runtime/behavior/world.ts';
import { NO_SETTINGS, type ModelSettings } from '../runtime/clips/settings.ts';
import { sameData } from '../runtime/common/collections.ts';
import { listOf, shortened } from '../runtime/common/prose.ts';
import { actionsById, findAction } from '../runtime/controller/model.ts';
import { hasComments } from '../runtime/controller/steps.ts';
import { diffBehaviors } from './behavior/diff.ts';
import { sameScript } from './controller/diff.ts';
import type { LabelledController, Labels } from './controller/document.ts';
import {
  changeOf,
  describeValue,
  diffItems,
  keysOfEither,
  type ProjectChange,
} from './differences.ts';

const LONGEST_QUOTED_NOTE = 60;

type Words = { name?: string; note?: string };

function describeWords(old: Words, now: Words): (string | false)[] {
  const isShort = [old, now].every(
    ({ note = '' }) => shortened(note, LONGEST_QUOTED_NOTE) === note,
  );
  return [
    describeValue('name', old.name, now.name),
    isShort
      ? describeValue('note', old.note, now.note)
      : old.note !== now.note && `Its note ${now.note ? 'changed' : 'was removed'}.`,
  ];
}

function numbersIn(one: object, other: object): number[] {
  return Object.keys({ ...one, ...other }).map(Number);
}

function diffStates({ states: olds }: Labels, { states: nows }: Labels): ProjectChange[] {
  return numbersIn(olds, nows).flatMap((state) => {
    const [old = {}, now = {}] = [olds[state], nows[state]];
    return changeOf(`State ${state}`, [
      !old.deleted !== !now.deleted && (now.deleted ? 'Deleted.' : 'It is no longer deleted.'),
      ...describeWords(old, now),
    ]);
  });
}

/** One change for them all, since laying out the graph moves every state. */
function diffPositions(
  before: Labels,
  after: Labels,
  laidOut: ReadonlyMap<number, Point>,
): ProjectChange[] {
  const moved = numbersIn(before.states, after.states).filter((state) => {
    const [old = {}, now = {}] = [before.states[state], after.states[state]];
    const position = now.position ?? (old.position && laidOut.get(state)) ?? old.position;
    return !now.deleted && !sameData([old.position, old.around], [position, now.around]);
  });
  return changeOf('Positions', [
    moved.length > 0 && `${moved.length > 1 ? 'States' : 'State'} ${listOf(moved)} moved.`,
  ]);
}

/** The actions whose scripts do the same as before, but with other comments. */
function recommentedActions(before: LabelledController, after: LabelledController): Set<number> {
  const changed = [...actionsById(after.controller).values()].filter(({ id, scripts }) => {
    const olds = findAction(before.controller, id)?.scripts ?? scripts;
    return scripts.some((script, index) => {
      const old = olds[index] ?? script;
      return (
        old !== script &&
        [old, script].some(hasComments) &&
        sameScript(old, script) &&
        !sameData(old, script)
      );
    });
  });
  return new Set(changed.map(({ id }) => id));
}

function diffActions(before: LabelledController, after: LabelledController): ProjectChange[] {
  const [olds, nows] = [before.labels.actions, after.labels.actions];
  const recommented = recommentedActions(before, after);
  return [...new Set([...numbersIn(olds, nows), ...recommented])].flatMap((id) => {
    const [old = {}, now = {}] = [olds[id], nows[id]];
    return changeOf(`Action ${id}`, [
      ...describeWords(old, now),
      recommented.has(id) && 'The comments in its scripts changed.',
      !sameData(old.drafts, now.drafts) && 'Its unfinished script text changed.',
    ]);
  });
}

function diffEntities(before: ModelSettings, after: ModelSettings): ProjectChange[] {
  return changeOf('Entity', [
    describeValue('type', before.entityType, after.entityType),
    describeValue('root bone', before.rootBone, after.rootBone),
    ...keysOfEither(before.entity, after.entity).map((key) =>
      describeValue(key, before.entity[key], after.entity[key]),
    ),
  ]);
}

/**
 * All that differs between two documents besides what their actions do and their clips' settings, for
 * which see `diffControllers` and `diffClips`.
 *
 * `laidOut` is where the graph shows the states that `after` does not place. Saving writes those
 * positions, so without it a document would seem to differ from its own file.
 */
export function diffProjects(
  before: LabelledController,
  after: LabelledController,
  laidOut: ReadonlyMap<number, Point> = new Map(),
): ProjectChange[] {
  return [
    ...diffStates(before.labels, after.labels),
    ...changeOf('First state', [
      describeValue('number', before.controller.start, after.controller.start),
    ]),
    ...changeOf('Terminal states', [
      describeValue('list', before.controller.terminal ?? [], after.controller.terminal ?? []),
    ]),
    ...diffItems(
      [before.model?.madeClips ?? [], after.model?.madeClips ?? []],
      ({ name }) => `Made clip ${name}`,
      (old, now) => [!sameData(old, now) && 'Its keys changed.'],
    ),
    ...changeOf('Closed loops', [
      describeValue('list', before.model?.closedLoops ?? [], after.model?.closedLoops ?? []),
    ]),
    ...diffActions(before, after),
    ...diffPositions(before.labels, after.labels, laidOut),
    ...diffItems(
      [Object.entries(before.labels.clips), Object.entries(after.labels.clips)],
      ([name]) => `Frame range ${name}`,
      ([, old], [, now]) => [
        !sameData(old, now) && `It is ${now.join('..')} (was ${old.join('..')}).`,
      ],
    ),
    ...diffBehaviors(before.behavior, after.behavior),
    ...diffEntities(before.model ?? NO_SETTINGS, after.model ?? NO_SETTINGS),
  ];
}
