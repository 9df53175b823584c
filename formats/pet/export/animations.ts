import { END_TOLERANCE, type Clip } from '../../../engine/clips/clip-set.ts';
import { getOrCreate } from '../../../engine/collections.ts';
import { ClipPlanner, type ClipSpan } from '../../../engine/controller/clip-plan.ts';
import { FRAMES_PER_SECOND } from '../../../engine/controller/player.ts';
import type { Play } from '../../../engine/controller/run-events.ts';
import { frameBounds, type ClipStep, type Step } from '../../../engine/controller/steps.ts';
import { didYouMean } from '../../../engine/prose.ts';
import type { Draft } from './draft.ts';
import { identifier } from './identifiers.ts';

/** `at` is in seconds from the animation's start. */
export type AnimationEvent = { name: string; at: number };

export type Animation = {
  seconds: number;
  loop?: true | undefined;
  events?: AnimationEvent[] | undefined;
};

export type ShowingStep = {
  play?: string;
  wait?: number;
  seconds?: number | undefined;
  loop?: boolean | undefined;
  events?: AnimationEvent[] | undefined;
};

const ON_MAIN_TRACK: Play = {
  index: 0,
  action: 0,
  script: 0,
  depth: 0,
  transition: false,
  layer: null,
  caller: null,
  callerStep: null,
};

function lossesOf({ options, end, seconds }: ClipStep, span: ClipSpan, clip: Clip): string[] {
  const { start = 0, speed = 1, fade, weight = 1, mask = [], additive, root_motion } = options;
  const losses: [isLost: boolean | undefined, text: string][] = [
    [
      start > 0 || end !== undefined,
      `a pet cannot play a part of "${clip.key}", so it plays from the start for as long as the part takes.`,
    ],
    [
      speed !== 1,
      `a pet cannot play "${clip.key}" at speed ${speed}, so it plays at speed 1 for as long as the step takes.`,
    ],
    [
      fade !== undefined,
      'a pet cannot set a fade, so the plugin joins the animations its own way.',
    ],
    [
      weight !== 1 || mask.length > 0 || additive,
      `a pet cannot mix "${clip.key}" by weight, mask or addition, so it plays in full.`,
    ],
    [root_motion, `a pet has no root motion, so "${clip.key}" does not move its body.`],
    [
      !span.options.loop && seconds !== undefined && seconds > clip.seconds,
      `a pet cannot hold the last frame of "${clip.key}", so the plugin’s idle shows for the rest of the step.`,
    ],
    [
      !clip.isAddressable,
      `the clip "${clip.key}" has no name of its own in the model, so the plugin cannot find it until it has that one.`,
    ],
  ];
  return losses.flatMap(([isLost, text]) => (isLost ? [text] : []));
}

/** Turns clips and frames into the named animations that the plugin plays. */
export class Animations {
  readonly byName = new Map<string, Animation>();
  private readonly namesByFrames = new Map<string, string>();
  private readonly runsByAction = new Map<number, Set<string>>();

  constructor(private readonly draft: Draft) {}

  ofClip(step: ClipStep, place: string): ShowingStep[] {
    const { notes, options } = this.draft;
    const clip = options.clips?.find(step.clip);
    if (!options.clips || !clip) {
      const hint = didYouMean(step.clip, options.clips?.keys ?? []);
      notes.add(`the model has no clip "${step.clip}", so that step is left out.${hint}`, place);
      return [];
    }
    const event = { kind: 'clip', step, play: ON_MAIN_TRACK, path: [] } as const;
    const span = new ClipPlanner(options.clips).plan(event, 0);
    if (span.options.layer > 0) {
      const instead = span.waits ? 'only waits for as long as it takes' : 'leaves it out';
      notes.add(`a pet has no layer to play "${clip.key}" on, so it ${instead}.`, place);
      return span.waits ? [{ wait: span.seconds }] : [];
    }
    for (const loss of lossesOf(step, span, clip)) notes.add(loss, place);
    return [this.playing(step, span, clip)];
  }

  /** An SCP's frames have no names, so each run of them becomes an animation named after its action. */
  ofFrames(steps: readonly Step[], action: number, place: string): ShowingStep {
    const { notes } = this.draft;
    const ranges = steps.flatMap((step) => [frameBounds(step) ?? [0, 0]]);
    const lengths = steps.map((step, index) => {
      const [first = 0, last = 0] = ranges[index] ?? [];
      return step.kind === 'frames' ? last - first + 1 : 1;
    });
    if (steps.some(({ kind }) => kind === 'framesTo'))
      notes.add(
        'frames run to the edge of their animation, which is counted as one frame. Correct the seconds under ANIMATIONS.',
        place,
      );
    const play = this.nameOfRun(JSON.stringify(steps), action);
    const seconds = lengths.reduce((sum, length) => sum + length, 0) / FRAMES_PER_SECOND;
    this.byName.set(play, { seconds });
    return { play };
  }

  /** Actions with the same frames share one animation. */
  private nameOfRun(frames: string, action: number): string {
    // A run that another action has named still takes its number here, so that later runs keep theirs.
    const runs = getOrCreate(this.runsByAction, action, () => new Set<string>()).add(frames);
    return getOrCreate(this.namesByFrames, frames, () => {
      const name = this.draft.names.actions.nameOf(action) ?? `action ${action}`;
      const stem = identifier(name, `action_${action}`);
      const meaning = { kind: 'action', names: [name], details: [frames] };
      return this.draft.ids.claim(
        'animation',
        runs.size > 1 ? `${stem}_${runs.size}` : stem,
        meaning,
      );
    });
  }

  private playing(step: ClipStep, span: ClipSpan, clip: Clip): ShowingStep {
    const { speed = 1, start = 0 } = step.options;
    const events = clip.events
      .filter(({ name }) => this.draft.events.has(name))
      .filter(({ time }) => time >= 0 && time <= clip.seconds + END_TOLERANCE)
      .map(({ name, time }) => ({ name, at: Math.min(time, clip.seconds) }));
    const loopsItself = clip.loop && clip.seconds > 0;
    this.byName.set(clip.key, {
      seconds: clip.seconds,
      loop: loopsItself || undefined,
      events: events.length > 0 ? events : undefined,
    });
    const loops = span.options.loop && clip.seconds > 0 && step.end === undefined;
    const isWhole = speed === 1 && start === 0 && step.end === undefined;
    // The graph goes by the preview's times, whatever the pet shows.
    const retimed = events
      .map(({ name, at }) => ({ name, at: at === span.from ? 0 : (at - span.from) / speed }))
      .filter(({ at }) => at >= 0 && at <= (span.ending ? span.seconds + 1e-7 : Number.MAX_VALUE));
    return {
      play: clip.key,
      seconds: isWhole ? step.seconds : span.seconds,
      loop: loops === loopsItself ? undefined : loops,
      events: isWhole || loops || events.length === 0 ? undefined : retimed,
    };
  }
}
