import type { BlendStep, ClipStep, CrossfadeStep } from '../../runtime/controller/steps.ts';

export const CROSS_FADE_SECONDS = 0.3;

/** A step that fades into a loop and ends as the fade does. The state's own loop then runs on from there. */
export function withCrossFade(
  loop: ClipStep | BlendStep,
  seconds: number,
): ClipStep | CrossfadeStep {
  // A copy of a blend would not follow edits to the original.
  if (loop.kind === 'blend') return { kind: 'crossfade', seconds };
  return { ...loop, options: { ...loop.options, fade: seconds }, seconds };
}
