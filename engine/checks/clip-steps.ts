import { unknownBones } from '../../runtime/clips/bones.ts';
import { END_TOLERANCE, describeSeconds, type ClipSet } from '../../runtime/clips/clip-set.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import { playsOnModel, type ClipStep, type Step } from '../../runtime/controller/steps.ts';
import { deciderOf } from '../clips/join-edits.ts';
import { mendedSettings } from '../clips/mend.ts';
import { clipRig } from '../clips/rig.ts';
import type { StepPlace } from '../controller/edits/scripts.ts';
import { JoinFinder, describeJoin, worstOf } from '../controller/joins.ts';
import { shortName } from '../controller/names.ts';
import { retargetFix } from './clips.ts';
import {
  problem,
  type CheckContext,
  type Fix,
  type Place,
  type Problem,
  type ProblemCode,
} from './problem.ts';

export type Finding = [code: ProblemCode, text: string, fix?: Fix | undefined, details?: Place];

function checkClipStep(step: ClipStep, set: ClipSet): Finding | null {
  const clip = set.find(step.clip);
  if (!clip) {
    const text = `the model has no clip "${step.clip}"`;
    return ['missing-clip', text, retargetFix(set, step.clip), { lostClip: step.clip }];
  }
  const [bone] = unknownBones(set.skeleton, step.options.mask ?? []);
  if (bone !== undefined) {
    const hint = didYouMean(
      bone,
      set.skeleton.nodes.map(({ name }) => name),
    );
    return ['missing-bone', `the mask names "${bone}", which is not a bone${hint && `.${hint}`}`];
  }
  const { start = 0, speed = 1 } = step.options;
  const latest = Math.max(start, step.end ?? 0);
  if (latest > clip.seconds + END_TOLERANCE) {
    const text = `it plays "${shortName(clip)}" at ${describeSeconds(latest)}, but the clip lasts ${describeSeconds(clip.seconds)}`;
    return ['outside-clip', text];
  }
  const from = start || (speed < 0 ? clip.seconds : 0);
  if (step.end === undefined || (step.end - from) * speed >= 0) return null;
  return [
    'outside-clip',
    speed < 0
      ? 'it plays backwards, so its start has to come after its end; swap them, or give it a positive speed'
      : 'its end comes before its start; to play backwards, give it a negative speed',
  ];
}

export function checkStepOnModel(step: Step, place: StepPlace, set: ClipSet): Finding | null {
  if (step.kind === 'clip') return checkClipStep(step, set);
  if (playsOnModel(step)) return null;
  const fix: Fix = { kind: 'removeStep', step: place, label: 'Remove it' };
  return ['petz-step', 'this step is for Petz, and does nothing to a model', fix];
}

/** One finding for each action: its worst pop, on the way in, between its steps or on the way back. */
export function* checkJoins({
  document,
  controller,
  names,
  rule,
  clips,
}: CheckContext): Generator<Problem> {
  if (!clips) return;
  const finder = new JoinFinder(controller, rule, clipRig(clips));
  for (const action of controller.actions) {
    const worst = worstOf(finder.ownedBy(action));
    if (!worst?.isPop) continue;
    const step = deciderOf(worst);
    const settings = mendedSettings(document, clips, rule, step);
    const where = !('from' in worst)
      ? 'between two steps'
      : worst.to === action.id
        ? `after ${names.action(worst.from)}`
        : `back into ${names.action(worst.to)}`;
    yield problem(
      'join-pop',
      `${names.action(action.id)} ${where}: ${describeJoin(worst).replace('T', 't')}`,
      step,
      settings ? { kind: 'setJoin', step, settings, label: 'Mend' } : undefined,
    );
  }
}
