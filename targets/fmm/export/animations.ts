import { END_TOLERANCE, describeSeconds, type Clip } from '../../../runtime/clips/clip-set.ts';
import { PLAY_DEFAULTS } from '../../../runtime/clips/layers.ts';
import { getOrCreate } from '../../../runtime/common/collections.ts';
import { didYouMean } from '../../../runtime/common/prose.ts';
import { ClipPlanner, planAlone, type ClipSpan } from '../../../runtime/controller/clip-plan.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { FRAMES_PER_SECOND } from '../../../runtime/controller/player.ts';
import { frameBounds, type ClipStep, type Step } from '../../../runtime/controller/steps.ts';
import { identifier } from '../../lua/identifier.ts';
import type { Draft } from './draft.ts';
import type { Showing } from './fades.ts';
import { unusedName } from './identifiers.ts';
import { LONGEST_BAKED_SECONDS, isAsKeyed, type Passage } from './passages.ts';

/** `at` is in seconds from the animation's start. */
export type AnimationEvent = { name: string; at: number };

export type Animation = {
  seconds: number;
  loop?: true | undefined;
  events?: AnimationEvent[] | undefined;
  /** Its name in the model, where that is another. */
  as?: string | undefined;
  held?: string | undefined;
  /** It is the plugin's own idle, walk or spawn, which ends no other animation. */
  is_base?: true | undefined;
};

export type ShowingStep = {
  play?: string;
  wait?: number;
  /** By the animation before it, the one that plays its first pass with a fade. */
  after?: Record<string, string>;
  seconds?: number | undefined;
  loop?: boolean | undefined;
  events?: AnimationEvent[] | undefined;
};

type Loss = [isLost: boolean | undefined, text: string];

function lossesOf({ options }: ClipStep, clip: Clip): Loss[] {
  const { weight = 1, mask = [], additive, root_motion } = options;
  return [
    [
      weight !== 1 || mask.length > 0 || additive,
      `a pet cannot mix "${clip.key}" by weight, mask or addition, so it plays in full.`,
    ],
    [root_motion, `a pet has no root motion, so "${clip.key}" does not move its body.`],
  ];
}

/** A corrected copy of the model makes up for each of these. */
function lossesWithoutCopy(
  { options, end, seconds }: ClipStep,
  span: ClipSpan,
  clip: Clip,
): Loss[] {
  const { start = 0, speed = 1, fade = 0 } = options;
  return [
    [fade > 0, 'a pet cannot fade, so it cuts from one animation to the next.'],
    [
      start > 0 || end !== undefined,
      `a pet cannot play a part of "${clip.key}", so it plays from the start for as long as the part takes.`,
    ],
    [
      speed !== 1,
      `a pet cannot play "${clip.key}" at speed ${speed}, so it plays at speed 1 for as long as the step takes.`,
    ],
    [
      !span.options.loop && seconds !== undefined && seconds > clip.seconds,
      `a pet cannot hold the last frame of "${clip.key}", so the plugin’s idle shows for the rest of the step.`,
    ],
    [
      !clip.isAddressable,
      `the clip "${clip.key}" has no name of its own in the model, so the plugin cannot find it until it has that one.`,
    ],
  ];
}

/** All that a step shows of its clip, if nothing replaces it. */
function passageOf({ options: { speed = 1 }, end }: ClipStep, span: ClipSpan, clip: Clip): Passage {
  const { from } = span;
  const wraps = span.options.loop && clip.seconds > 0 && end === undefined && speed !== 0;
  const left = wraps ? clip.seconds : speed < 0 ? from : clip.seconds - from;
  const seconds = speed === 0 ? 0 : left / Math.abs(speed);
  return {
    clip,
    from,
    speed,
    wraps,
    seconds: end === undefined ? seconds : Math.min(seconds, span.seconds),
  };
}

/** Turns clips and frames into the named animations that the plugin plays. */
export class Animations {
  readonly byName = new Map<string, Animation>();
  readonly passages = new Map<string, Passage>();
  readonly showings = new Map<Showing, ShowingStep>();
  /** A step goes on after its clip has ended. */
  outlastsClip = false;
  private readonly namesByPassage = new Map<string, string>();
  private readonly namesByFrames = new Map<string, string>();
  private readonly runsByAction = new Map<number, Set<string>>();

  private readonly guards: ReadonlySet<unknown>;

  constructor(private readonly draft: Draft) {
    this.guards = new Set(draft.controller.actions.map(({ protectedUntil }) => protectedUntil));
  }

  ofClip(step: ClipStep, action: Action): ShowingStep[] {
    const { notes, options, names } = this.draft;
    const place = names.action(action.id);
    const clip = options.clips?.find(step.clip);
    if (!options.clips || !clip) {
      const hint = didYouMean(step.clip, options.clips?.keys ?? []);
      notes.add(`the model has no clip "${step.clip}", so that step is left out.${hint}`, place);
      return [];
    }
    const span = planAlone(new ClipPlanner({ clips: options.clips }), step, 0);
    if (span.options.layer > 0) {
      const instead = span.waits ? 'only waits for as long as it takes' : 'leaves it out';
      notes.add(`a pet has no layer to play "${clip.key}" on, so it ${instead}.`, place);
      return span.waits ? [{ wait: span.seconds }] : [];
    }
    const losses = [
      ...lossesOf(step, clip),
      ...(this.draft.mayCopyModel ? [] : lossesWithoutCopy(step, span, clip)),
    ];
    for (const [isLost, text] of losses) if (isLost) notes.add(text, place);
    const shown = this.playing(step, span, clip);
    const { play: key, seconds = 0 } = shown;
    const passage = this.passages.get(key);
    if (!passage) return [shown];
    if (!isAsKeyed(passage) && passage.seconds > LONGEST_BAKED_SECONDS) {
      const text = `"${clip.key}" plays for ${describeSeconds(passage.seconds)}, and the corrected model can hold ${describeSeconds(LONGEST_BAKED_SECONDS)} of one step.`;
      if (this.draft.mayCopyModel) this.draft.errors.add(text, place);
      return [shown];
    }
    const loops = shown.loop ?? this.byName.get(key)?.loop ?? false;
    const fadeSeconds = step.options.fade ?? PLAY_DEFAULTS.fade;
    this.showings.set({ key, passage, action, loops, fadeSeconds, joining: step.joining }, shown);
    this.outlastsClip ||= !loops && (passage.seconds === 0 || seconds > passage.seconds);
    return [shown];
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

  private playing(step: ClipStep, span: ClipSpan, clip: Clip): ShowingStep & { play: string } {
    const { speed = 1, start = 0 } = step.options;
    const events = clip.events
      .filter(({ name }) => this.draft.events.has(name) || this.guards.has(name))
      .filter(({ time }) => time >= 0 && time <= clip.seconds + END_TOLERANCE)
      .map(({ name, time }) => ({ name, at: Math.min(time, clip.seconds) }));
    const loopsItself = clip.loop && clip.seconds > 0;
    const loops = span.options.loop && clip.seconds > 0 && step.end === undefined;
    const isWhole = speed === 1 && start === 0 && step.end === undefined;
    if (!isWhole && this.draft.mayCopyModel) return this.playingPart(step, span, clip, events);
    // The graph goes by the preview's times, whatever the pet shows.
    const retimed = events
      .map(({ name, at }) => ({ name, at: at === span.from ? 0 : (at - span.from) / speed }))
      .filter(({ at }) => at >= 0 && at <= (span.ending ? span.seconds + 1e-7 : Number.MAX_VALUE));
    const whole = { clip, from: 0, speed: 1, seconds: clip.seconds, wraps: false };
    this.add(clip.key, whole, { loop: loopsItself, events });
    return {
      play: clip.key,
      seconds: isWhole ? step.seconds : span.seconds,
      loop: loops === loopsItself ? undefined : loops,
      events: isWhole || loops || events.length === 0 ? undefined : retimed,
    };
  }

  /** A part of a clip, or one at another speed, becomes an animation of its own in the model's copy. */
  private playingPart(
    step: ClipStep,
    span: ClipSpan,
    clip: Clip,
    events: AnimationEvent[],
  ): ShowingStep & { play: string } {
    const passage = passageOf(step, span, clip);
    const { from, speed, seconds, wraps } = passage;
    const play = getOrCreate(
      this.namesByPassage,
      JSON.stringify({ ...passage, clip: clip.key }),
      () =>
        unusedName(
          `${clip.key} (retimed)`,
          (name) => this.byName.has(name) || !!this.draft.options.clips?.find(name),
        ),
    );
    const retimed = events
      .map(({ name, at }) => ({ name, at: at === from ? 0 : (at - from) / speed }))
      .map(({ name, at }) => ({ name, at: wraps && at < 0 ? at + seconds : at }))
      .filter(({ at }) => at >= 0 && at <= seconds + 1e-7);
    this.add(play, passage, { loop: wraps, events: retimed });
    // A step of a loop that is already playing lasts to the end of that pass.
    return { play, seconds: wraps && !step.options.start ? step.seconds : span.seconds };
  }

  private add(
    key: string,
    passage: Passage,
    { loop, events }: { loop: boolean; events: AnimationEvent[] },
  ): void {
    const { seconds } = getOrCreate(this.passages, key, () => passage);
    this.byName.set(key, {
      seconds,
      loop: loop || undefined,
      events: events.length > 0 ? events : undefined,
    });
  }
}
