import { glMatrix } from 'gl-matrix';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { memoize, sameItems } from '../../runtime/common/collections.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import { blendOf } from '../../runtime/controller/playable.ts';
import { visitSteps, type BlendStep, type Step } from '../../runtime/controller/steps.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { changeStep, type StepPlace } from '../controller/edits/scripts.ts';
import { EditError } from '../errors.ts';
import { STRAFE, directionOf, groundPlace, steppingOf } from './stepping.ts';
import { strideOf } from './strides.ts';

export interface PlacedBlend {
  place: StepPlace;
  step: BlendStep;
}

export const blendsOf = memoize(({ actions }: Controller): PlacedBlend[] => {
  const found: PlacedBlend[] = [];
  for (const { id, scripts } of actions)
    scripts.forEach(({ steps }, script) =>
      visitSteps(
        steps,
        (step, path) =>
          step.kind === 'blend' && found.push({ place: { action: id, script, path }, step }),
      ),
    );
  return found;
});

export function changeBlend(
  document: ControllerDocument,
  place: StepPlace,
  change: (step: BlendStep) => BlendStep,
): ControllerDocument {
  return changeStep(document, place, (step) => (step.kind === 'blend' ? change(step) : step));
}

/** Moves the clip at an index of the blend's body. Two clips cannot share a place. */
export function movePoint(step: BlendStep, index: number, at: readonly number[]): BlendStep {
  const isTaken = step.body.some(
    (other, place) =>
      place !== index && other.kind === 'clip' && sameItems(other.point?.at ?? [], at),
  );
  if (isTaken) throw new EditError('Another clip of the blend is at that place.');
  return {
    ...step,
    body: step.body.map((inner, place) =>
      place === index && inner.kind === 'clip'
        ? { ...inner, point: { ...inner.point, at } }
        : inner,
    ),
  };
}

/** With a second input, the clips lie along the line where the first is 0. Without it, those off that line go. */
export function setInputs(step: BlendStep, inputs: readonly string[]): BlendStep {
  const body = step.body.flatMap((inner): Step[] => {
    if (inner.kind !== 'clip' || !inner.point || inner.point.at.length === inputs.length)
      return [inner];
    const { at } = inner.point;
    return inputs.length < at.length && at[0] !== 0
      ? []
      : [
          {
            ...inner,
            point: { ...inner.point, at: inputs.length > at.length ? [0, ...at] : at.slice(1) },
          },
        ];
  });
  return { ...step, inputs, body };
}

/** A gait goes where its ground speed and direction say, in step with the others. Any other clip goes at 0, or past the last. */
export function addPoint(step: BlendStep, set: ClipSet, clip: Clip): BlendStep {
  const { points } = blendOf(step);
  const lead = points.find(({ phase }) => phase !== undefined);
  const model = set.find(lead?.clip ?? '') ?? clip;
  const stride = clip.loop ? strideOf(set, clip) : null;
  const [right, ahead] = stride
    ? groundPlace(stride.speed, directionOf(stride, -glMatrix.toRadian(set.entity.yaw_offset ?? 0)))
    : [0, 0];
  const inputs = right !== 0 && step.inputs.length === 1 ? [STRAFE, ...step.inputs] : step.inputs;
  const wide = setInputs(step, inputs);
  const others = blendOf(wide).points;
  const wanted = inputs.length > 1 ? [right, ahead] : [ahead];
  const at = others.some((other) => sameItems(other.at, wanted))
    ? wanted.with(-1, Math.max(...others.map((other) => other.at.at(-1) ?? 0)) + 1)
    : wanted;
  const stepping = stride ? steppingOf(set, clip, model, lead?.phase) : {};
  return {
    ...wide,
    body: [...wide.body, { kind: 'clip', clip: clip.key, options: {}, point: { at, ...stepping } }],
  };
}
