import type { FrameIndex } from '../../engine/ballz/frames.ts';
import { changedParts } from '../../engine/controller/diff.ts';
import {
  actionIn,
  effectiveController,
  liveStates,
  type ControllerDocument,
} from '../../engine/controller/document.ts';
import { deleteAction, putAction } from '../../engine/controller/edits/actions.ts';
import { freeName, labelAction, labelState } from '../../engine/controller/edits/labels.ts';
import {
  actionsTouching,
  addState,
  deleteState,
  setStateCount,
} from '../../engine/controller/edits/states.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { calleesOf, callersOf } from '../../engine/controller/references.ts';
import { EditError } from '../../engine/errors.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import { capitalised, count, listOf } from '../../runtime/common/prose.ts';
import { findAction, type Action } from '../../runtime/controller/model.ts';
import { newErrors } from '../source.ts';
import { withChange, type Way } from './change.ts';
import { withCopiesMade } from './lines.ts';
import { mergeNames, otherSpecies } from './name-pack.ts';
import { actionOf, freeNumbering, type Numbering } from './numbering.ts';
import { fingerprintsOf, stockAction, type Patch } from './patch.ts';
import { markOf, presentNumbering } from './presence.ts';

export interface Patched {
  /** With a conflict, the document as it was. */
  document: ControllerDocument;
  numbering: Numbering;
  conflicts: string[];
  /** A sentence for each thing that was done, or left. */
  steps: string[];
  /** The file has all of the patch, so that it can be taken out. */
  isThere: boolean;
}

const UNMOVED: Numbering = { states: new Map(), actions: new Map() };

/** Works through a patch, noting each conflict and going on, so that all of them can be named at once. */
class Patcher {
  readonly conflicts: string[] = [];
  readonly steps: string[] = [];
  document: ControllerDocument;
  numbering = UNMOVED;

  constructor(
    private readonly before: ControllerDocument,
    public patch: Patch,
  ) {
    this.document = before;
  }

  result(isThere: boolean): Patched {
    const { numbering, conflicts, steps } = this;
    return {
      document: conflicts.length > 0 ? this.before : this.document,
      numbering,
      conflicts,
      steps,
      isThere,
    };
  }

  /** `edit` returns what it did, if anything. */
  try(id: number | null, edit: () => string | undefined): void {
    const subject = id === null ? '' : `${capitalised(namesOf(this.document).action(id))}: `;
    try {
      const step = edit();
      if (step) this.steps.push(`${subject}${step}.`);
    } catch (error) {
      if (!(error instanceof EditError)) throw error;
      this.conflicts.push(`${subject}${error.message.replace(/\.?$/, '.')}`);
    }
  }

  /** False if the patch is not for this file at all. */
  prepare(): boolean {
    this.try(null, () => {
      const mismatch = otherSpecies(this.patch.expects, this.before.controller);
      if (mismatch) throw new EditError(mismatch);
      this.patch = withCopiesMade(this.patch, this.before);
      return undefined;
    });
    return this.conflicts.length === 0;
  }

  checkExpected(): void {
    const { actions, states } = this.patch;
    const live = [...liveStates(this.before), ...states.map(({ id }) => id)];
    for (const state of new Set(actions.flatMap(({ from, to }) => [from, to])))
      if (!live.includes(state))
        this.conflicts.push(`It needs state ${state}, which this file lacks.`);
    const wanted = {
      ...Object.fromEntries(this.patch.changes.map(({ action }) => [action, ''])),
      ...this.patch.expects.actions,
    };
    for (const [key, fingerprints] of Object.entries(wanted)) {
      const there = [stockAction, actionIn].flatMap((find) => find(this.before, Number(key)) ?? []);
      this.try(Number(key), () => {
        if (there.length === 0) throw new EditError('the patch needs it, and this file lacks it');
        if (
          fingerprints &&
          !there.flatMap(fingerprintsOf).some((one) => fingerprints.includes(one))
        )
          throw new EditError('it is not the action that the patch was made for');
        return undefined;
      });
    }
  }

  addNew(): void {
    const { patch, numbering } = this;
    for (const { id, name, note } of patch.states.toSorted((one, other) => one.id - other.id))
      this.try(null, () => {
        this.document = addState(this.document, {
          name: name && freeName(name, namesOf(this.document).states),
          note,
        });
        return `Adds ${namesOf(this.document).state(numbering.states.get(id) ?? id)}${movedFrom(id, numbering.states)}`;
      });
    for (const own of patch.actions) {
      const action = actionOf(own, numbering);
      this.try(null, () => {
        const asWritten = calleesOf(actionOf(own, UNMOVED)).map(
          (id) => numbering.actions.get(id) ?? id,
        );
        if (!sameItems(asWritten, calleesOf(action)))
          throw new EditError(
            `Its action ${own.id} plays a range of both old and new actions, which cannot be renumbered`,
          );
        const { name, note, partner } = own;
        this.document = labelAction(putAction(this.document, action), action.id, {
          name: name && freeName(name, namesOf(this.document).actions),
          note,
          partner: numbering.actions.get(partner ?? -1) ?? partner,
          added: true,
          patch: markOf(patch, own.id),
        });
        return `Adds ${namesOf(this.document).action(action.id)}${movedFrom(own.id, numbering.actions)}`;
      });
    }
  }

  change(way: Way): void {
    for (const change of this.patch.changes) {
      const old = actionIn(this.document, change.action);
      this.try(change.action, () => {
        const now = old && withChange(old, change, this.numbering, way);
        if (!now || now === old) return undefined;
        if (
          this.document.labels.actions[old.id]?.drafts &&
          !sameItems(old.scripts, now.scripts.slice(0, old.scripts.length))
        )
          throw new EditError('one of its scripts has errors; mend that first');
        this.document = putAction(this.document, now);
        const more = now.scripts.length - old.scripts.length;
        const parts = changedParts(old, now).filter(
          (part) => part !== 'scripts' || change.editScripts.length > 0,
        );
        return [
          more !== 0 && `${more > 0 ? 'gains' : 'loses'} ${count(Math.abs(more), 'script')}`,
          parts.length > 0 && `changes its ${listOf(parts)}`,
        ]
          .filter(Boolean)
          .join(', and ');
      });
    }
  }

  /** Deletes those that are still as they were, and that nothing else plays. */
  delete(actions: readonly Action[]): void {
    const present = actions.filter(({ id }) => actionIn(this.document, id));
    for (const action of present)
      this.try(action.id, () => {
        const controller = effectiveController(this.document);
        if (changedParts(findAction(controller, action.id) ?? action, action).length > 0)
          throw new EditError('it has been changed here, and that would be lost');
        const callers = callersOf(controller, action.id).filter(
          (caller) => !present.some(({ id }) => id === caller),
        );
        if (callers.length > 0) throw new EditError(`it is still played by ${listOf(callers)}`);
        this.document = deleteAction(this.document, action.id);
        return 'is deleted';
      });
  }

  /** What the patch has put in has to join states that are there, and not vie with another link for routes. */
  checkLinks(): void {
    const [old, now] = [effectiveController(this.before), effectiveController(this.document)];
    const live = new Set(liveStates(this.before).concat([...this.numbering.states.values()]));
    for (const action of now.actions) {
      const was = findAction(old, action.id);
      if (was && !changedParts(was, action).some((part) => part === 'ends' || part === 'flag'))
        continue;
      this.try(action.id, () => {
        const { id, from, to, flagged } = action;
        const missing = [from, to].find((state) => !live.has(state));
        if (missing !== undefined)
          throw new EditError(`it needs state ${missing}, which this file lacks`);
        const rival = now.actions.find(
          (other) => other.flagged && other.id !== id && other.from === from && other.to === to,
        );
        if (flagged && from !== to && rival && findAction(old, rival.id))
          throw new EditError(`action ${rival.id} is already the way from state ${from} to ${to}`);
        return undefined;
      });
    }
  }
}

function movedFrom(own: number, numbers: ReadonlyMap<number, number>): string {
  return numbers.get(own) === own ? '' : `, which was ${own} for its author`;
}

/** With the creature's `frames`, a frame that it lacks is a conflict too. */
export function applyPatch(
  before: ControllerDocument,
  given: Patch,
  frames: FrameIndex | null = null,
): Patched {
  const patcher = new Patcher(before, given);
  if (!patcher.prepare()) return patcher.result(false);
  const { patch, conflicts } = patcher;
  if (presentNumbering(before, patch)) {
    conflicts.push(`“${patch.title}” is already applied.`);
    return patcher.result(true);
  }
  patcher.try(null, () => void (patcher.numbering = freeNumbering(before, patch)));
  if (conflicts.length > 0) return patcher.result(false);
  patcher.checkExpected();
  // A changed script is named once, by the edit that needs it.
  const unexpected = conflicts.splice(0);
  patcher.addNew();
  patcher.change('do');
  patcher.delete(patch.deletes.map((own) => actionOf(own, UNMOVED)));
  conflicts.push(
    ...unexpected.filter(
      (one) => !conflicts.some((other) => other.split(':')[0] === one.split(':')[0]),
    ),
  );
  if (conflicts.length === 0) patcher.checkLinks();
  if (conflicts.length === 0)
    conflicts.push(...newErrors(patcher.document, before, 'flagged', frames));
  if (patch.actions.length > 0 && !before.parent)
    patcher.steps.push(
      'This is a species. A breed that has an action of its own under one of the new numbers hides that one, so for the game, apply it to the breed.',
    );
  const named = mergeNames(patcher.document, patch.names);
  patcher.document = named.document;
  if (named.taken > 0)
    patcher.steps.push(
      `Adds ${count(named.taken, 'other name or note', 'other names and notes')}.`,
    );
  patcher.steps.push(
    ...named.conflicts.map(
      ({ about, theirs }) => `Keeps your own ${about}; the patch has “${theirs}”.`,
    ),
  );
  return patcher.result(false);
}

/** The file's last states go altogether. Others leave their slots, since nothing is ever renumbered. */
function withoutStates(before: ControllerDocument, states: readonly number[]): ControllerDocument {
  let document = states.reduce(deleteState, before);
  const fewest = document.parent?.controller.stateCount ?? 0;
  for (
    let last = document.controller.stateCount - 1;
    last >= fewest && !liveStates(document).includes(last);
    last--
  )
    document = labelState(setStateCount(document, last), last, { deleted: undefined });
  return document;
}

/** Takes a patch out again. The names that it gave to the file's own states and actions stay. */
export function removePatch(before: ControllerDocument, given: Patch): Patched {
  const patcher = new Patcher(before, given);
  const numbering = patcher.prepare() ? presentNumbering(before, patcher.patch) : null;
  const { patch } = patcher;
  if (numbering) {
    patcher.numbering = numbering;
    for (const own of patch.deletes.filter(({ id }) => !actionIn(before, id)))
      patcher.try(own.id, () => {
        const name = own.name && freeName(own.name, namesOf(patcher.document).actions);
        patcher.document = labelAction(
          putAction(patcher.document, actionOf(own, UNMOVED)),
          own.id,
          { name, note: own.note },
        );
        return 'comes back';
      });
    patcher.change('undo');
    patcher.delete(patch.actions.map((own) => actionOf(own, numbering)));
    const states = [...numbering.states.values()].filter((state) =>
      liveStates(before).includes(state),
    );
    if (patcher.conflicts.length === 0 && states.length > 0)
      patcher.try(null, () => {
        const others = states.flatMap((state) =>
          actionsTouching(patcher.document, state).map(({ id }) => id),
        );
        if (others.length > 0)
          throw new EditError(
            `Its states are still used by action ${listOf([...new Set(others)])}`,
          );
        patcher.document = withoutStates(patcher.document, states);
        return `Deletes state ${listOf(states)}`;
      });
  }
  if (patcher.steps.length + patcher.conflicts.length === 0)
    patcher.conflicts.push(`“${patch.title}” is not in this file.`);
  return patcher.result(false);
}
