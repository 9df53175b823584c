import type { Point } from '../../../runtime/behavior/world.ts';
import { filterKeys, sameItems } from '../../../runtime/common/collections.ts';
import { hasState } from '../../../runtime/controller/model.ts';
import { NameTable } from '../../../runtime/controller/names.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { EditError } from '../../errors.ts';
import {
  actionIn,
  effectiveController,
  lacksParent,
  type ActionLabel,
  type ControllerDocument,
  type Labels,
  type StateLabel,
} from '../document.ts';
import { namesOf } from '../names.ts';

/** Why a name cannot be used, or null. Commands and scripts take a name wherever they take a number. */
export function nameFault(name: string): string | null {
  if (/^-?\d+$/.test(name)) return `"${name}" would be taken for a number; add a letter to it.`;
  return /\p{Cc}/u.test(name) ? 'A name has to fit on one line.' : null;
}

/** `wanted`, or `wanted 2` and so on if that is taken. */
export function freeName(wanted: string, taken: NameTable | readonly string[]): string {
  const table = taken instanceof NameTable ? taken : new NameTable(new Map(taken.entries()));
  let name = wanted;
  for (let copy = 2; table.numberOf(name) !== undefined; copy++) name = `${wanted} ${copy}`;
  return name;
}

function without<Value>(record: Record<string, Value>, key: string | number): typeof record {
  return filterKeys(record, (other) => other !== String(key));
}

/** Empty values are dropped, and so is a label with nothing left in it. */
function merged<Label extends object>(
  labels: Readonly<Record<number, Label>>,
  number: number,
  change: Label,
): Record<number, Label> {
  const entries = Object.entries({ ...labels[number], ...change }).filter(
    ([, value]) => value !== undefined && value !== '',
  );
  if (entries.length === 0) return without(labels, number);
  return { ...labels, [number]: Object.fromEntries(entries) as Label };
}

function withLabels(document: ControllerDocument, change: Partial<Labels>): ControllerDocument {
  return { ...document, labels: { ...document.labels, ...change } };
}

/** Drops the labels of states and actions that the controller does not have, which frees their names. */
export function withoutStrayLabels(document: ControllerDocument): ControllerDocument {
  // A breed may name the actions of a species that has not been found yet.
  if (lacksParent(document)) return document;
  const { states, actions } = document.labels;
  return withLabels(document, {
    states: filterKeys(states, (state) => hasState(effectiveController(document), Number(state))),
    actions: filterKeys(actions, (id) => actionIn(document, Number(id)) !== undefined),
  });
}

/** A project can name a state or an action that its controller has lost. Such a name is free to take. */
function claimName(
  before: ControllerDocument,
  kind: 'states' | 'actions',
  number: number,
  name: string | undefined,
): ControllerDocument {
  if (!name) return before;
  const fault = nameFault(name);
  if (fault) throw new EditError(fault);
  const holderIn = (document: ControllerDocument): number =>
    namesOf(document)[kind].numberOf(name) ?? number;
  if (holderIn(before) === number) return before;
  const holder = holderIn(withoutStrayLabels(before));
  if (holder !== number)
    throw new EditError(
      `"${name}" is already the name of ${kind === 'states' ? 'state' : 'action'} ${holder}.`,
    );
  return withLabels(before, {
    [kind]: merged(before.labels[kind], holderIn(before), { name: undefined }),
  });
}

export function labelState(
  before: ControllerDocument,
  state: number,
  change: StateLabel,
): ControllerDocument {
  const document = claimName(before, 'states', state, change.name);
  return withLabels(document, { states: merged(document.labels.states, state, change) });
}

export function labelAction(
  before: ControllerDocument,
  id: number,
  change: ActionLabel,
): ControllerDocument {
  const document = claimName(before, 'actions', id, change.name);
  return withLabels(document, { actions: merged(document.labels.actions, id, change) });
}

export function withoutDrafts(document: ControllerDocument): ControllerDocument {
  const drafted = Object.entries(document.labels.actions).filter(([, label]) => label.drafts);
  return drafted.reduce(
    (edited, [id]) => labelAction(edited, Number(id), { drafts: undefined }),
    document,
  );
}

export function withoutActionLabel(document: ControllerDocument, id: number): ControllerDocument {
  return withLabels(document, { actions: without(document.labels.actions, id) });
}

/** Moves states in the whole graph, or in the neighbourhood view of the state `around`. */
export function moveStates(
  document: ControllerDocument,
  positions: ReadonlyMap<number, Point>,
  around: number | null = null,
): ControllerDocument {
  if (around !== null) {
    const before = document.labels.states[around]?.around;
    return labelState(document, around, {
      around: { ...before, ...Object.fromEntries(positions) },
    });
  }
  const states = { ...document.labels.states };
  for (const [state, position] of positions) states[state] = { ...states[state], position };
  return withLabels(document, { states });
}

/** Names a frame range, or with null forgets the name. */
export function nameClip(
  document: ControllerDocument,
  name: string,
  range: FrameRange | null,
): ControllerDocument {
  const fault = name === '' ? 'A clip needs a name.' : nameFault(name);
  if (fault) throw new EditError(fault);
  // Scripts find a range by its name in any letter case.
  const holder = [...namesOf(document).clips].find(
    ([other, held]) =>
      range && other.toLowerCase() === name.toLowerCase() && !sameItems(held, range),
  );
  if (holder)
    throw new EditError(`"${holder[0]}" is already the name of frames ${holder[1].join('..')}.`);
  const { clips } = document.labels;
  return withLabels(document, {
    clips: range ? { ...clips, [name]: range } : without(clips, name),
  });
}

/** Gives a frame range another name, or with an empty one none. */
export function renameFrames(
  document: ControllerDocument,
  range: FrameRange,
  name: string,
): ControllerDocument {
  const old = namesOf(document).clipOf(range);
  const forgotten = old ? nameClip(document, old, null) : document;
  return name ? nameClip(forgotten, name, range) : forgotten;
}
