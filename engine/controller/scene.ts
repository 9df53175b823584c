import type { Inputs } from '../../runtime/clips/blend.ts';
import type { Choices, Rig } from '../../runtime/controller/interpreter.ts';
import { findAction, isOrdinaryState, type Controller } from '../../runtime/controller/model.ts';
import { ticksIn, type Push } from '../../runtime/controller/player.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import { changedParts, sameScript } from './diff.ts';
import { eventsOfKind, playThrough, type EventOfKind, type Timeline } from './timeline.ts';

/** What to preview: a push, perhaps repeated or after another, or just the way to a state. */
export interface Scene {
  from: number;
  target: { action: number; times?: number; after?: number } | { state: number } | null;
  rule: Rule;
  seed: number;
  choices: Choices;
  inputs?: Inputs | undefined;
  /** Plays a dialog's action without its partner. */
  isAlone?: boolean;
}

/** Nobody watches a preview for longer, and an endless loop should not hold up the next one. */
const MOST_SECONDS = 600;
/** A cross-fade can only be judged with some of what comes before it and after it. */
export const MARGIN_SECONDS = 0.75;

export function pushesOf({ target }: Scene): Push[] {
  const times = target && 'action' in target ? (target.times ?? 1) : 1;
  const pushes = target ? Array<Push>(times).fill(target) : [];
  if (target && 'after' in target && target.after !== undefined)
    pushes.unshift({ action: target.after });
  return pushes;
}

export function playScene(controller: Controller, scene: Scene, rig: Rig): Timeline {
  return playThrough(
    controller,
    { ...scene, pushes: pushesOf(scene), mostSeconds: MOST_SECONDS, margin: MARGIN_SECONDS },
    rig,
  );
}

/** A route in a run, with how many times in a row it was followed by the same action. */
export interface Leg {
  at: number;
  from: number;
  to: number;
  action: number | null;
  depth: number;
  hops: readonly number[];
  found: boolean;
  times: number;
}

export function legsOf(timeline: Timeline): Leg[] {
  const legs: Leg[] = [];
  for (const { at, from, to, action, depth, route } of eventsOfKind(timeline, 'leg')) {
    const before = legs.at(-1);
    const isRepeat =
      before?.action === action &&
      before.depth === depth &&
      route.found &&
      route.actions.length === 0;
    if (before && isRepeat) before.times++;
    else
      legs.push({ at, from, to, action, depth, hops: route.actions, found: route.found, times: 1 });
  }
  return legs;
}

/** A scene in which a change to this action shows: the script that changed, or two pushes in a row. */
export function sceneShowingChange(
  base: Scene,
  id: number,
  before: Controller,
  after: Controller,
): Scene {
  const [old, now] = [findAction(before, id), findAction(after, id)];
  const start = (old ?? now)?.from ?? base.from;
  const movedEnds = old && now && changedParts(old, now).includes('ends');
  const script =
    now?.scripts.findIndex((candidate, index) => !sameScript(candidate, old?.scripts[index])) ?? -1;
  return {
    ...base,
    from: isOrdinaryState(before, start) ? start : base.from,
    target: { action: id, times: movedEnds ? 2 : 1 },
    choices: { branches: {}, scripts: script < 0 ? {} : { [id]: script } },
  };
}

/** The latest route that had begun by a tick. */
export function legAtTick(timeline: Timeline, tick: number): EventOfKind<'leg'> | undefined {
  return eventsOfKind(timeline, 'leg').findLast(({ at }) => ticksIn(at) <= tick);
}
