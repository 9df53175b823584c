import type { BlendPlace } from '../../runtime/clips/blend.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { capitalised } from '../../runtime/common/prose.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import type { StepPath } from '../../runtime/controller/steps.ts';
import type { FrameIndex } from '../ballz/frames.ts';
import type { BehaviorPart } from '../behavior/part.ts';
import type { JoinSettings } from '../clips/join-edits.ts';
import type { ControllerDocument } from '../controller/document.ts';
import type { StepPlace } from '../controller/edits/scripts.ts';

export const SEVERITIES = ['error', 'warning', 'info'] as const;

export type Severity = (typeof SEVERITIES)[number];

/** Programs depend on these codes: add to them, but never rename one. */
export const PROBLEM_CODES = {
  'state-out-of-range': 'error',
  'missing-action': 'error',
  'duplicate-id': 'error',
  'no-script': 'error',
  'unbalanced-block': 'error',
  'call-cycle': 'error',
  'frames-out-of-range': 'error',
  'frames-across-animations': 'warning',
  'stray-else': 'warning',
  'unknown-verb': 'warning',
  'unfinished-script': 'warning',
  'unreachable-state': 'warning',
  'dead-end': 'warning',
  'unflagged-only': 'warning',
  'duplicate-flag': 'warning',
  'long-route': 'warning',
  'never-pushed': 'warning',
  'dialog-stall': 'warning',
  'unreadable-companion': 'warning',
  'missing-push': 'error',
  'bad-condition': 'error',
  'bad-behavior': 'error',
  'never-entered': 'warning',
  'never-left': 'warning',
  'stuck-transition': 'warning',
  'empty-behavior': 'warning',
  'push-without-route': 'warning',
  'needs-parent': 'info',
  draco: 'error',
  meshopt: 'error',
  'image-format': 'error',
  camera: 'error',
  light: 'error',
  'too-many-bones': 'error',
  'too-many-weights': 'error',
  'too-many-vertices': 'error',
  'path-outside': 'error',
  'missing-image': 'warning',
  'unknown-extension': 'warning',
  'not-triangles': 'warning',
  'bad-extras': 'warning',
  'bad-vertices': 'warning',
  'keys-before-zero': 'warning',
  'sidecar-form': 'warning',
  'unaddressable-clip': 'warning',
  'orphan-entry': 'warning',
  'event-outside-clip': 'warning',
  'loop-pause': 'warning',
  'loop-pop': 'warning',
  'missing-clip': 'error',
  'missing-bone': 'warning',
  'outside-clip': 'warning',
  'petz-step': 'warning',
  'join-pop': 'warning',
  'empty-link': 'warning',
  'bad-blend': 'error',
  'missing-variable': 'warning',
  'missing-event': 'warning',
  'foot-slide': 'warning',
  'bad-made-clip': 'warning',
  'species-unreadable': 'error',
  'species-value': 'warning',
  'duplicate-species': 'warning',
  'missing-model': 'warning',
  'module-failed': 'error',
  'module-id': 'error',
  'module-invalid': 'error',
  'module-syntax': 'error',
  'duplicate-module': 'warning',
  'unknown-module': 'error',
  'module-dependency': 'error',
  'module-clash': 'error',
  'bad-setting': 'warning',
  'unknown-field': 'warning',
  'unknown-name': 'warning',
  'undeclared-memory': 'error',
  'not-boolean': 'error',
  'callback-failed': 'error',
  'callback-budget': 'warning',
  'never-wins': 'warning',
  'missing-animation': 'warning',
  'fatal-animation': 'warning',
  'layered-animation': 'info',
  'clip-on-pet': 'warning',
  'unknown-effect': 'warning',
  'not-simulated': 'info',
  molang: 'warning',
  'blockbench-feature': 'warning',
} as const satisfies Record<string, Severity>;

export type ProblemCode = keyof typeof PROBLEM_CODES;

export interface Place {
  states?: number[];
  action?: number;
  script?: number;
  path?: StepPath;
  route?: { from: number; to: number };
  part?: BehaviorPart;
  clip?: string;
  /** A name that the model no longer has. What uses it can be moved to another clip. */
  lostClip?: string;
  /** A species file, or a module by its path below `pet_behaviors`. Lines count from 1. */
  file?: string | undefined;
  line?: number | undefined;
}

/** Plain data, so that it can come back from a worker. */
export type Fix = { label: string } & (
  | { kind: 'setStateCount'; stateCount: number }
  | { kind: 'removeStep' | 'closeBlock'; step: StepPlace }
  | { kind: 'setFrames'; step: StepPlace; range: [number, number] }
  | { kind: 'renumber' | 'addScript' | 'makeTransition' | 'crossFade'; action: number }
  | { kind: 'discardDraft'; action: number; script: number }
  | { kind: 'link'; from: number; to: number }
  | { kind: 'setJoin'; step: StepPlace; settings: JoinSettings }
  | { kind: 'closeLoop'; clip: string }
  | { kind: 'retarget'; from: string; to: string }
  | { kind: 'dropEntry' | 'addVariable'; name: string }
  | { kind: 'setSpeed'; name: string; speed: number }
  | { kind: 'setPlace'; step: StepPlace; point: BlendPlace }
);

export interface Problem {
  code: ProblemCode;
  severity: Severity;
  message: string;
  place: Place;
  fix?: Fix;
}

export interface CheckContext {
  document: ControllerDocument;
  /** The breed over its species. */
  controller: Controller;
  names: Names;
  rule: Rule;
  frames: FrameIndex | null;
  clips: ClipSet | null;
}

export function bySeverity(one: Problem, other: Problem): number {
  return SEVERITIES.indexOf(one.severity) - SEVERITIES.indexOf(other.severity);
}

export function problem(code: ProblemCode, text: string, place: Place, fix?: Fix): Problem {
  const message = capitalised(text);
  return { code, severity: PROBLEM_CODES[code], message, place, ...(fix && { fix }) };
}
