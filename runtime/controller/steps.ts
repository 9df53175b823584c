import type { BlendPlace } from '../clips/blend.ts';
import type { Joining } from '../clips/joining.ts';
import type { Drives, PlayOptions } from '../clips/layers.ts';

/** A number, or a draw between two operands made each time the step runs. */
export type Operand = number | { readonly between: readonly [Operand, Operand] };

export type BlockEnd = 'plain' | 'aligned' | 'missing';

export interface Block {
  readonly body: readonly Step[];
  readonly end: BlockEnd;
}

/** Who answers a question block: the game, or the other pet of a dialog. */
export type Question = 'callback' | 'listen' | 'dialog';

export type FudgerSetting = 'target' | 'rate' | 'drift' | 'now';

/** The blocks that steer a script. */
type FlowBlock = Readonly<
  | (Block & { kind: 'loop'; times: Operand })
  | (Block & { kind: 'chance'; percent: Operand })
  | (Block & { kind: 'ask'; question: Question; operands: readonly Operand[] })
  | (Block & { kind: 'else' })
>;

/** Plays one of a model's clips, or a part of it. */
export type ClipStep = Readonly<{
  kind: 'clip';
  clip: string;
  options: PlayOptions;
  /** In clip seconds. */
  end?: number;
  /** How long the step lasts, if not until the clip's end. */
  seconds?: number | undefined;
  /** Makes the script wait for a clip on a layer above 0. */
  wait?: true;
  drives?: Drives;
  joining?: Joining | undefined;
  /** For a clip in the body of a blend. */
  point?: BlendPlace;
}>;

/** Plays the clips in its body together, weighted by one variable or two. */
export type BlendStep = Readonly<
  Block &
    Pick<ClipStep, 'options' | 'seconds' | 'wait' | 'drives' | 'joining'> & {
      kind: 'blend';
      inputs: readonly string[];
      damp?: number;
    }
>;

export type BlockStep = FlowBlock | BlendStep;

/** Fades into the loop of the state that its action ends in. */
export type CrossfadeStep = Readonly<{
  kind: 'crossfade';
  seconds: number;
  start?: number | undefined;
  joining?: Joining | undefined;
}>;

/** Fades out a layer, or all of them. */
export type StopStep = Readonly<{ kind: 'stop'; layer?: number; fade?: number }>;

export type Step =
  | BlockStep
  | ClipStep
  | StopStep
  | CrossfadeStep
  | Readonly<
      | { kind: 'frame'; frame: Operand }
      | { kind: 'frames'; first: Operand; last: Operand }
      | { kind: 'framesTo'; first: Operand; edge: 'start' | 'end' }
      | { kind: 'call'; action: Operand; times: Operand; memory: 'none' | 'store' | 'recall' }
      | { kind: 'route'; action: Operand }
      | { kind: 'layer'; action: Operand; times: Operand; layer: Operand; extra?: Operand }
      | {
          kind: 'layerChoice';
          test: Operand;
          action: Operand;
          otherwise: Operand;
          times: Operand;
          layer: Operand;
          extra?: Operand;
        }
      | { kind: 'cue'; cue: Operand }
      | { kind: 'sound'; choices: readonly Operand[]; queued: boolean }
      | { kind: 'fudge'; fudger: Operand; setting: FudgerSetting; value: Operand }
      | { kind: 'resetFudger'; fudger: Operand }
      | { kind: 'glue'; ball?: Operand }
      /** A known verb that has no effect on routes or on timing. */
      | { kind: 'verb'; verb: string; operands: readonly Operand[] }
      /** An unknown verb and all that follows it. */
      | { kind: 'raw'; words: readonly number[] }
      | { kind: 'comment'; text: string; trailing: boolean }
    >;

export interface Script {
  readonly steps: readonly Step[];
  /** The script lacks the usual start and end markers, so any that it has are among its steps. */
  readonly unframed?: true;
}

/** A step's index in its script, then in each block on the way down. */
export type StepPath = readonly number[];

export const ENDLESS_LOOP = 999;

export function isBlock(step: Step): step is BlockStep {
  return 'body' in step;
}

/** What a step can show or mean. A step for `both` steers a script, whatever that shows. */
const BODY_OF_KIND = {
  clip: 'model',
  stop: 'model',
  blend: 'model',
  crossfade: 'model',
  loop: 'both',
  chance: 'both',
  else: 'both',
  call: 'both',
  route: 'both',
  layer: 'both',
  comment: 'both',
  ask: 'petz',
  frame: 'petz',
  frames: 'petz',
  framesTo: 'petz',
  layerChoice: 'petz',
  cue: 'petz',
  sound: 'petz',
  fudge: 'petz',
  resetFudger: 'petz',
  glue: 'petz',
  verb: 'petz',
  raw: 'petz',
} as const satisfies Record<Step['kind'], 'model' | 'petz' | 'both'>;

export function needsModel(step: Step): step is ClipStep | StopStep | BlendStep | CrossfadeStep {
  return BODY_OF_KIND[step.kind] === 'model';
}

/** False for a step that means something only to Petz. */
export function playsOnModel(step: Step): boolean {
  return BODY_OF_KIND[step.kind] !== 'petz';
}

/** Ends a `switch` over the kinds of step, which then stops compiling when a kind is added. */
export function unhandledStep(step: never): never {
  throw new Error(`Nothing handles the step ${JSON.stringify(step)}.`);
}

export function framesScript(first: number, last: number): Script {
  return { steps: [{ kind: 'frames', first, last }] };
}

export function callScript(action: number): Script {
  return { steps: [{ kind: 'call', action, times: 1, memory: 'none' }] };
}

export function operandBounds(operand: Operand): [lowest: number, highest: number] {
  if (typeof operand === 'number') return [operand, operand];
  const bounds = operand.between.flatMap(operandBounds);
  return [Math.min(...bounds), Math.max(...bounds)];
}

/** Visits every step in reading order. */
export function visitSteps(
  steps: readonly Step[],
  visit: (step: Step, path: StepPath) => void,
  parent: StepPath = [],
): void {
  steps.forEach((step, index) => {
    const path = [...parent, index];
    visit(step, path);
    if (isBlock(step)) visitSteps(step.body, visit, path);
  });
}

/** Rebuilds a tree of steps. `change` returns a step's replacement, or null to remove it. */
export function mapSteps(
  steps: readonly Step[],
  change: (step: Step, path: StepPath) => Step | null,
  parent: StepPath = [],
): Step[] {
  return steps.flatMap((step, index) => {
    const path = [...parent, index];
    const rebuilt = isBlock(step) ? { ...step, body: mapSteps(step.body, change, path) } : step;
    return change(rebuilt, path) ?? [];
  });
}

export function hasComments(script: Script): boolean {
  let found = false;
  visitSteps(script.steps, (step) => (found ||= step.kind === 'comment'));
  return found;
}

export function withoutComments(script: Script): Script {
  return {
    ...script,
    steps: mapSteps(script.steps, (step) => (step.kind === 'comment' ? null : step)),
  };
}

/** The operands of a step that name actions. */
export function actionOperands(step: Step): Operand[] {
  if (step.kind === 'layerChoice') return [step.action, step.otherwise];
  return 'action' in step ? [step.action] : [];
}

/** The first and last frame that a step can show, as far as the script alone tells. */
export function frameBounds(step: Step): [lowest: number, highest: number] | null {
  if (step.kind === 'frames') return operandBounds({ between: [step.first, step.last] });
  if (step.kind === 'frame') return operandBounds(step.frame);
  return step.kind === 'framesTo' ? operandBounds(step.first) : null;
}

export type FrameRange = readonly [first: number, last: number];
