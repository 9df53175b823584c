import { DEFAULT_DAMP, leadingPoint, type Blend } from '../clips/blend.ts';
import type { ClipSet } from '../clips/clip-set.ts';
import { PLAY_DEFAULTS } from '../clips/layers.ts';
import { memoize } from '../common/collections.ts';
import type { Action, Controller } from './model.ts';
import { visitSteps, type BlendStep, type ClipStep, type CrossfadeStep } from './steps.ts';

/** What the player makes a span of: a clip step, or a blend under the name of the clip that it rests on. */
export type Playable = ClipStep & { readonly blend?: Blend };

/** A blend has no passes of one length, so its step lasts this long unless it says otherwise. */
export const BLEND_SECONDS = 1;

export const blendOf = memoize(({ inputs, damp = DEFAULT_DAMP, body }: BlendStep): Blend => ({
  inputs,
  damp,
  points: body.flatMap((step) =>
    step.kind === 'clip' && step.point ? { ...step.point, clip: step.clip } : [],
  ),
}));

/** A clip that the model lacks is left out, so that the rest of the blend still plays. */
export function playableOf(step: ClipStep | BlendStep, set: ClipSet | undefined): Playable {
  if (step.kind === 'clip') return step;
  return set ? playableIn(set)(step) : playableBlend(step, set);
}

/** A blend is pushed again every second, and is quickly known for the same one by its identity. */
const playableIn = memoize((set: ClipSet) =>
  memoize((step: BlendStep) => playableBlend(step, set)),
);

function playableBlend(step: BlendStep, set: ClipSet | undefined): Playable {
  const { options, seconds = BLEND_SECONDS, wait, drives, joining } = step;
  const whole = blendOf(step);
  const points = whole.points.filter(({ clip }) => set?.find(clip));
  const resting =
    leadingPoint(
      points,
      whole.inputs.map(() => 0),
    ) ?? whole.points[0];
  const blend = points.length === whole.points.length ? whole : { ...whole, points };
  return {
    kind: 'clip',
    clip: resting?.clip ?? '',
    options: { ...options, loop: true },
    seconds,
    wait,
    drives,
    joining,
    blend,
  };
}

/** The steps of an action's first script that move the whole body, in order. */
export function bodyStepsOf({ scripts }: Action): (ClipStep | BlendStep)[] {
  const steps: (ClipStep | BlendStep)[] = [];
  visitSteps(scripts[0]?.steps ?? [], (step) => {
    const shows = step.kind === 'blend' || (step.kind === 'clip' && !step.point);
    if (shows && !step.options.layer) steps.push(step);
  });
  return steps;
}

export function isLooping({ clip, options }: ClipStep, set: ClipSet | undefined): boolean {
  const found = set?.find(clip);
  return found !== undefined && (options.loop ?? found.loop);
}

/** What a creature plays while it stays in a state: the first step of its first loop that does loop. */
export function loopOfState(
  controller: Controller,
  state: number,
  set: ClipSet | undefined,
): Playable | undefined {
  return controller.actions
    .filter(({ from, to }) => from === state && to === state && state !== controller.wildcard)
    .flatMap((action) => bodyStepsOf(action).slice(0, 1))
    .map((step) => playableOf(step, set))
    .find((step) => isLooping(step, set));
}

/** The names of the variables that a controller's blends and driven steps read. */
export const inputsOf = memoize(({ actions }: Controller): readonly string[] => {
  const names = new Set<string | undefined>();
  for (const { steps } of actions.flatMap(({ scripts }) => scripts))
    visitSteps(steps, (step) => {
      if (step.kind === 'blend') for (const name of step.inputs) names.add(name);
      if ('drives' in step) names.add(step.drives?.speed).add(step.drives?.weight);
    });
  return [...names].filter((name) => name !== undefined);
});

/** Where a loop has to start in order to end a pass after so many seconds. */
export function startOfLeadIn({ clip, options }: ClipStep, set: ClipSet, leadIn: number): number {
  const [seconds, position] = [set.find(clip)?.seconds || 1, -leadIn * (options.speed ?? 1)];
  return position - Math.floor(position / seconds) * seconds;
}

/** What a crossfade step plays, given the loop of the state that it leads to. */
export function fadedInto(loop: Playable, { seconds, start, joining }: CrossfadeStep): Playable {
  const options = { ...loop.options, fade: seconds, start: start ?? loop.options.start };
  return { ...loop, options, seconds, joining };
}

/**
 * A loop as it goes on after an interruption whose last clip was `last`. Nothing waits for it. The way
 * back is blended as the way in was, so that mending one mends both.
 */
export function returnedTo(loop: Playable, last: Playable | null): Playable {
  const { joining: { inertial, ease } = {}, options: { fade = 0 } = {} } = last ?? {};
  if (!inertial && !ease) {
    const joining = loop.joining && { ...loop.joining, within: undefined, exit: undefined };
    return { ...loop, joining, seconds: 0 };
  }
  const options = { ...loop.options, fade: Math.max(fade, PLAY_DEFAULTS.fade) };
  return { ...loop, options, joining: { inertial, ease, match: true }, seconds: 0 };
}
