import type { Inputs } from '../clips/blend.ts';
import type { ClipSet } from '../clips/clip-set.ts';
import type { Action, Controller } from './model.ts';
import { Performer } from './performer.ts';
import { bodyStepsOf, loopOfState, playableOf, startOfLeadIn } from './playable.ts';
import type { ClipStep } from './steps.ts';

function isReversed({ options }: ClipStep): boolean {
  return (options.speed ?? 1) < 0;
}

/** A performer for a creature that is already in a state. Its loop ends a pass at `leadIn` seconds. */
export function performerIn(
  controller: Controller,
  state: number,
  set: ClipSet,
  leadIn = 0,
  inputs: Inputs = {},
): Performer {
  const performer = new Performer(set);
  const { animator } = performer;
  animator.setInputs(inputs);
  const stepsOf = (test: (action: Action) => boolean, place: 0 | -1): ClipStep[] =>
    controller.actions
      .filter(test)
      .flatMap((action) => bodyStepsOf(action).at(place) ?? [])
      .map((step) => playableOf(step, set))
      .filter((step) => set.find(step.clip));
  const loop = loopOfState(controller, state, set);
  const [arrival] = stepsOf(({ to }) => to === state, -1);
  const [departure] = stepsOf(({ from }) => from === state, 0);
  const still = { fade: 0, speed: 0, loop: false, hold: true };

  if (loop) {
    const start = loop.blend ? undefined : startOfLeadIn(loop, set, leadIn);
    animator.play(loop.clip, { ...loop.options, fade: 0, start }, loop);
    // It has been playing all along, so an event just where it stands is in the past.
    animator.advance(0);
  } else if (arrival) {
    const start = arrival.end ?? (isReversed(arrival) ? 0 : set.find(arrival.clip)?.seconds);
    animator.play(arrival.clip, { ...arrival.options, ...still, start });
  } else if (set.entity.default_clip) {
    animator.playDefault(0);
  } else if (departure) {
    const first = isReversed(departure) ? set.find(departure.clip)?.seconds : 0;
    const start = departure.options.start || first;
    animator.play(departure.clip, { ...departure.options, ...still, start });
  }
  return performer;
}
