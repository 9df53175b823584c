import { clipSetOf } from '../../engine/clips/assembled.ts';
import { blendsOf } from '../../engine/clips/blend-edits.ts';
import { distinctName } from '../../engine/clips/clip-names.ts';
import { roundedTime } from '../../engine/clips/frames.ts';
import { SAME_POSE } from '../../engine/clips/mismatch.ts';
import { performerFor } from '../../engine/clips/placing.ts';
import { bakeTimes, recordTracks } from '../../engine/clips/record.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { freeName } from '../../engine/controller/edits/labels.ts';
import { JoinFinder } from '../../engine/controller/joins.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { hubState } from '../../engine/controller/suggestions.ts';
import { eventsOfKind, playThrough, type Timeline } from '../../engine/controller/timeline.ts';
import { blendWeights, type Blend } from '../../runtime/clips/blend.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Animation, ClipEvent } from '../../runtime/clips/model.ts';
import { rootMotionOf, travels } from '../../runtime/clips/root-motion.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import type { Action, Controller } from '../../runtime/controller/model.ts';
import { blendOf, loopOfState, playableOf } from '../../runtime/controller/playable.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import { mapSteps, type ClipStep, type Step } from '../../runtime/controller/steps.ts';

/** Each is a whole clip at 60 keys a second, so a dense graph would swell the model past use. */
export const MOST_TRANSITIONS = 200;
const LONGEST_SECONDS = 30;

/** A clip that leads from the end of one loop's pass to the start of another's. */
export interface BakedTransition {
  animation: Animation;
  from: string | undefined;
  to: string | undefined;
}

/** Each blend plays only the clip that it rests on, which is what a runtime with named clips would loop there. */
function withRestingClips(document: ControllerDocument, set: ClipSet): Controller {
  const resting = (step: Step): Step => {
    if (step.kind !== 'blend') return step;
    const { clip, options, joining } = playableOf(step, set);
    const found = set.find(clip);
    return {
      kind: 'clip',
      clip,
      options: { ...options, root_motion: found && travels(set, found) },
      joining,
    };
  };
  const actions = document.controller.actions.map((action) => ({
    ...action,
    scripts: action.scripts.map((script) => ({
      ...script,
      steps: mapSteps(script.steps, resting),
    })),
  }));
  return { ...document.controller, actions };
}

/** Plays a link as the preview does, on to the end of the next loop's pass. Null if its own clips show all of it already. */
function bakeLink(
  controller: Controller,
  link: Action,
  set: ClipSet,
  rule: Rule,
  name: string,
): BakedTransition | null {
  const rig = clipRig(set);
  const from = link.from === controller.wildcard ? hubState(controller) : link.from;
  const loop = controller.actions.find(
    (action) =>
      action.from === link.to &&
      action.to === link.to &&
      loopOfState({ ...controller, actions: [action] }, link.to, set),
  );
  const play = (...actions: Action[]): Timeline =>
    playThrough(
      controller,
      {
        from,
        pushes: actions.map(({ id }) => ({ action: id, script: 0 })),
        rule,
        seed: DEFAULT_SEED,
        mostSeconds: LONGEST_SECONDS,
      },
      rig,
    );
  const timeline = loop ? play(link, loop, loop) : play(link);
  const joins = new JoinFinder(controller, rule, rig)
    .along(timeline)
    .filter(
      ({ mismatch, fade, after }) =>
        (fade > 0 && mismatch > SAME_POSE) ||
        (after.kind === 'clip' &&
          after.options.loop &&
          after.play.action === link.id &&
          (fade > 0 || after.from > 0)),
    );
  if (joins.length === 0) return null;
  const settled = Math.max(...joins.map(({ after, fade }) => after.at + fade));
  const ends = timeline.plays.filter(({ depth }) => depth === 0).map(({ until }) => until);
  const seconds = loop
    ? (ends.slice(1).find((end) => end >= settled - 1e-6) ?? settled)
    : Math.max(settled, ...ends);
  const performer = performerFor(timeline, set);
  const played = eventsOfKind(timeline, 'clip').flatMap(({ clip, left }) => [
    clip,
    left?.clip ?? '',
  ]);
  const like = played.flatMap((key) => set.find(key)?.animation.tracks ?? []);
  const events: ClipEvent[] = [];
  const tracks = recordTracks(set.skeleton, like, bakeTimes(seconds), (time) => {
    for (const marker of performer.runTo(time))
      if (time < seconds) events.push({ name: marker.name, time: roundedTime(time) });
    return rootMotionOf(set).carry(performer.animator.pose(), performer.travel);
  });
  return {
    animation: { name, seconds: Number(seconds.toFixed(6)), tracks, loop: false, events },
    from: loopOfState(controller, from, set)?.clip,
    to: loop && loopOfState(controller, link.to, set)?.clip,
  };
}

/** A controller of two loops, and a mended link from the first to the second. */
function linkBetween(
  document: ControllerDocument,
  set: ClipSet,
  keys: readonly string[],
  fade: number,
): Controller {
  const steps = keys.map((clip): ClipStep => {
    const found = set.find(clip);
    return {
      kind: 'clip',
      clip,
      options: { loop: true, root_motion: found && travels(set, found) },
    };
  });
  const link: Step = { kind: 'crossfade', seconds: fade, joining: { inertial: true, match: true } };
  const actions = [...steps, link].map((step, id) => ({
    id,
    from: id % 2,
    to: Math.min(id, 1),
    flagged: id === 2,
    scripts: [{ steps: [step] }],
  }));
  return { ...document.controller, stateCount: 2, wildcard: null, terminal: [], start: 0, actions };
}

/** The pairs of a blend's clips that have no third between them. */
function neighboursIn({ points }: Blend): [string, string][] {
  return points.flatMap((one, first) =>
    points.flatMap((other, second): [string, string][] => {
      const weights = blendWeights(
        points,
        one.at.map((part, axis) => (part + (other.at[axis] ?? 0)) / 2),
      );
      return first !== second && (weights[first] ?? 0) + (weights[second] ?? 0) > 0.9
        ? [[one.clip, other.clip]]
        : [];
    }),
  );
}

/** Gives names that neither the model nor an earlier call has, with underscores between their words. */
export function transitionNamer(set: ClipSet): (wanted: string) => string {
  const taken = [...set.keys];
  return (wanted) => {
    const spelled = wanted.replace(/[^\p{L}\p{N}]+/gu, '_');
    // The pet plugin looks for animations in lower case.
    const free = freeName(
      set.clips[0]?.animation.blockbench ? spelled.toLowerCase() : spelled,
      taken,
    );
    taken.push(free, free.replaceAll(' ', '_'));
    return free.replaceAll(' ', '_');
  };
}

/** A clip for each link that blends, and for each change from one clip of a blend to the next. */
export function bakeTransitions(
  document: ControllerDocument,
  given: ClipSet,
  rule: Rule,
): { transitions: BakedTransition[]; isComplete: boolean } {
  // With no entity options, root motion is in the model's own units.
  const set = clipSetOf(given.skeleton, { ...given.settings, entity: {} });
  const [controller, names] = [withRestingClips(document, set), namesOf(document)];
  const free = transitionNamer(set);
  const labelOf = (state: number): string => {
    const loop = loopOfState(
      controller,
      state === controller.wildcard ? hubState(controller) : state,
      set,
    );
    return loop
      ? distinctName(set, { key: loop.clip })
      : (names.states.nameOf(state) ?? `state ${state}`);
  };
  const wanted = [
    ...controller.actions
      .filter(({ from, to }) => from !== to && to !== controller.wildcard)
      .map((link) => ({ controller, link, name: `${labelOf(link.from)} to ${labelOf(link.to)}` })),
    ...blendsOf(document.controller).flatMap(({ step }) =>
      neighboursIn(blendOf(step)).flatMap((keys) => {
        const pair = linkBetween(document, set, keys, blendOf(step).damp);
        const link = pair.actions.at(-1);
        return link
          ? {
              controller: pair,
              link,
              name: keys.map((key) => distinctName(set, { key })).join(' to '),
            }
          : [];
      }),
    ),
  ];
  const transitions = wanted
    .slice(0, MOST_TRANSITIONS)
    .flatMap((one) => bakeLink(one.controller, one.link, set, rule, free(one.name)) ?? []);
  return { transitions, isComplete: wanted.length <= MOST_TRANSITIONS };
}
