import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { bestBy, sameData, withoutUndefined } from '../../runtime/common/collections.ts';
import { findAction } from '../../runtime/controller/model.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import type { ControllerDocument } from '../controller/document.ts';
import type { StepPlace } from '../controller/edits/scripts.ts';
import { FASTEST_FADE, JoinFinder, severityOf, type Join } from '../controller/joins.ts';
import { deciderOf, joinSettingsAt, setJoin, type JoinSettings } from './join-edits.ts';
import { clipRig } from './rig.ts';

/** In sizes a second: a little under the speed at which a blend reads as a pop. */
const MENDED_SPEED = 0.9 * FASTEST_FADE;
/** Blends are as short as they can be, in steps of this many seconds. A reaction has to show at once, where a change of loop can take its time. */
const [FADE_STEP, QUICKEST, QUICKEST_BETWEEN_LOOPS] = [0.05, 0.1, 0.2];

export interface JoinFigures {
  pops: number;
  /** The worst join, as a multiple of what goes unseen. */
  worst: number;
}

export interface Mending {
  changes: { step: StepPlace; settings: JoinSettings }[];
  before: JoinFigures;
  after: JoinFigures;
}

function finderOf({ controller }: ControllerDocument, set: ClipSet, rule: Rule): JoinFinder {
  return new JoinFinder(controller, rule, clipRig(set));
}

/** The joins that one step decides. */
function joinsOfStep(
  document: ControllerDocument,
  set: ClipSet,
  rule: Rule,
  place: StepPlace,
): Join[] {
  const action = findAction(document.controller, place.action);
  const joins = action ? finderOf(document, set, rule).ownedBy(action) : [];
  return joins.filter((join) => sameData(deciderOf(join), place));
}

/** Inertial, matched if it enters a loop, and as long as its worst mismatch needs. What the user has said about waiting stays. Undefined if that would change nothing, or do worse. */
export function mendedSettings(
  document: ControllerDocument,
  set: ClipSet,
  rule: Rule,
  place: StepPlace,
): JoinSettings | undefined {
  const old = joinSettingsAt(document.controller, place);
  if (!old) return undefined;
  const measured = (settings: JoinSettings): Join[] =>
    joinsOfStep(setJoin(document, place, settings), set, rule, place);
  const joins = joinsOfStep(document, set, rule, place);
  // A loop that plays a whole pass, or a part that the user chose, has to keep its start.
  const entersLoop = joins.some(
    ({ after }) =>
      after.kind === 'clip' && after.path.length > 0 && after.options.loop && after.ending === null,
  );
  const match = (entersLoop && old.start === undefined) || old.match ? true : undefined;
  const inertial: JoinSettings = { ...old, inertial: true, ease: undefined, match };
  const needed = Math.max(0, ...measured(inertial).map(({ mismatch }) => mismatch)) / MENDED_SPEED;
  const fade = Number(
    Math.max(
      entersLoop ? QUICKEST_BETWEEN_LOOPS : QUICKEST,
      Math.ceil(needed / FADE_STEP) * FADE_STEP,
    ).toFixed(2),
  );
  // Where the speeds differ wildly, carrying the old one on would overshoot, and a cross-fade does better.
  const candidates: JoinSettings[] = [
    { ...inertial, fade },
    { ...inertial, fade, inertial: undefined, ease: 'smooth' },
  ];
  const severity = (settings: JoinSettings): number =>
    Math.max(1, ...measured(settings).map(severityOf));
  const best = bestBy(candidates, (settings) => -severity(settings));
  const isNew = best && !sameData(withoutUndefined(best), withoutUndefined(old));
  return isNew && severity(best) <= severity(old) ? best : undefined;
}

function joinsIn(document: ControllerDocument, set: ClipSet, rule: Rule): Join[] {
  const finder = finderOf(document, set, rule);
  return document.controller.actions.flatMap((action) => finder.ownedBy(action));
}

function figuresOf(joins: readonly Join[]): JoinFigures {
  return {
    pops: joins.filter(({ isPop }) => isPop).length,
    worst: joins.reduce((worst, join) => Math.max(worst, severityOf(join)), 0),
  };
}

export function applyMending(
  document: ControllerDocument,
  { changes }: Pick<Mending, 'changes'>,
): ControllerDocument {
  return changes.reduce((edited, { step, settings }) => setJoin(edited, step, settings), document);
}

/** New settings for the step behind each join that `wants` them. A step that makes no such join stays as it is. */
export function planMending(
  document: ControllerDocument,
  set: ClipSet,
  rule: Rule,
  wants = (join: Join): boolean => join.isPop,
): Mending {
  const joins = joinsIn(document, set, rule);
  const places = new Map(
    joins
      .filter(wants)
      .map(deciderOf)
      .map((place) => [JSON.stringify(place), place]),
  );
  const changes = [...places.values()].flatMap((step) => {
    const settings = mendedSettings(document, set, rule, step);
    return settings ? { step, settings } : [];
  });
  return {
    changes,
    before: figuresOf(joins),
    after: figuresOf(joinsIn(applyMending(document, { changes }), set, rule)),
  };
}
