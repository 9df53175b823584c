import {
  NO_LABELS,
  type ControllerDocument,
  type Labels,
} from '../../engine/controller/document.ts';
import { NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import { playThrough, type PlayRequest, type Timeline } from '../../engine/controller/timeline.ts';
import { parseScript } from '../../formats/script/parse-script.ts';
import { printScript } from '../../formats/script/print-script.ts';
import type { Rig } from '../../runtime/controller/interpreter.ts';
import type { Action, Controller } from '../../runtime/controller/model.ts';
import { Names } from '../../runtime/controller/names.ts';
import type { Script } from '../../runtime/controller/steps.ts';

export const NO_NAMES = new Names();

/** The special states of `controllerOf`. Ordinary states are 1 to 8. */
export const WILDCARD = 0;
export const NEUTRAL = 9;

export function script(text: string, names = NO_NAMES): Script {
  const parsed = parseScript(text, names);
  if (parsed.faults[0]) throw new Error(`${parsed.faults[0].message}\n${text}`);
  return parsed.script;
}

export function scriptTexts(of: Action | undefined): string[] | undefined {
  return of?.scripts.map((one) => printScript(one, NO_NAMES));
}

/** An unflagged action. With no script given, it shows the one frame that has its id. */
export function action(id: number, from: number, to: number, ...texts: string[]): Action {
  const scripts = (texts.length > 0 ? texts : [`frame ${id}`]).map((text) => script(text));
  return { id, from, to, flagged: false, scripts };
}

export function link(id: number, from: number, to: number, ...texts: string[]): Action {
  return { ...action(id, from, to, ...texts), flagged: true };
}

/** A flagged action whose script plays a model's clips. */
export function clipAction(id: number, from: number, to: number, text: string): Action {
  return { id, from, to, flagged: true, scripts: [script(text, NO_NAMES_ON_MODEL)] };
}

export function container(id: number, ...texts: string[]): Action {
  return action(id, WILDCARD, WILDCARD, ...texts);
}

export function controllerOf(...actions: Action[]): Controller {
  return { stateCount: 10, neutral: NEUTRAL, wildcard: WILDCARD, actions };
}

export function documentOf(actions: Action[], labels: Partial<Labels> = {}): ControllerDocument {
  return {
    kind: 'scp',
    controller: controllerOf(...actions),
    labels: { ...NO_LABELS, ...labels },
    parent: null,
  };
}

export function play(
  controller: Controller,
  from: number,
  pushes: number[],
  { rig, ...request }: Partial<PlayRequest> & { rig?: Rig } = {},
): Timeline {
  const defaults = {
    rule: 'flagged',
    seed: 1,
    pushes: pushes.map((id) => ({ action: id })),
  } as const;
  return playThrough(controller, { ...defaults, from, ...request }, rig);
}

export function played({ plays }: Timeline): number[] {
  return plays.map((one) => one.action);
}

/** The actions that showed frames of their own, which leaves out the containers. */
export function shown({ plays }: Timeline): number[] {
  return plays.filter((one) => one.spans.length > 0).map((one) => one.action);
}
