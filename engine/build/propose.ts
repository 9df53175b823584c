import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { travels } from '../../runtime/clips/root-motion.ts';
import { groupBy } from '../../runtime/common/collections.ts';
import { NameTable } from '../../runtime/controller/names.ts';
import type { BlendStep, ClipStep, CrossfadeStep } from '../../runtime/controller/steps.ts';
import { distinctName, tellingWords, wordsOf } from '../clips/clip-names.ts';
import { CROSS_FADE_SECONDS, withCrossFade } from '../clips/cross-fade.ts';
import { NEAR_POSE, endsOf, mismatchOf, type Shape } from '../clips/mismatch.ts';
import { freeName } from '../controller/edits/labels.ts';
import { locomotionBlend, type Gait } from './locomotion.ts';
import { isOverlay, type Casting, type Role } from './roles.ts';

export interface ProposedAction {
  kind: 'loop' | 'link' | 'gesture' | 'overlay' | 'crossFade' | 'interrupt' | 'death';
  name: string;
  /** Indexes into the proposal's states. Null is any state. */
  from: number | null;
  to: number | null;
  step: ClipStep | BlendStep | CrossfadeStep;
  /** The keys of the clips that it is there to play. A cross-fade has none. */
  clips: string[];
}

export interface Proposal {
  states: string[];
  actions: ProposedAction[];
}

/** A state of the proposal. */
interface Place {
  name: string;
  /** The words of the name of each clip that it loops. */
  names: string[];
  /** The pose that each of those starts in. */
  starts: Shape[];
  loop: ClipStep | BlendStep | null;
}

class Proposer {
  private readonly places: Place[] = [];
  private readonly actions: ProposedAction[] = [];

  constructor(
    private readonly set: ClipSet,
    private readonly casting: Casting,
    private readonly gaits: readonly Gait[],
  ) {}

  /** With `blendsGaits`, the idle and the plain gaits are one state. */
  propose(blendsGaits: boolean): Proposal {
    const { set, casting, gaits } = this;
    const idle = set.find(casting.idle ?? '') ?? null;
    const blended = blendsGaits
      ? [...new Set([...(idle ? [idle] : []), ...gaits.map(({ clip }) => clip)])]
      : [];
    if (blendsGaits) this.addLoop('Move', blended, locomotionBlend(set, idle, gaits));
    const rest = set.clips.filter(
      (clip) => !blended.includes(clip) && this.roleOf(clip) !== 'other',
    );
    const groups = groupBy(rest, (clip) => this.groupOf(clip, blendsGaits));
    const loops = (groups.get('loops') ?? []).sort(
      (one, other) => Number(other === idle) - Number(one === idle),
    );
    for (const clip of loops) this.addLoop(distinctName(set, clip), [clip], this.loopStepFor(clip));
    // Those that start from a known pose first, since their ends may be where the others start.
    for (const waiting = groups.get('shots') ?? []; waiting.length > 0;) {
      const known = waiting.findIndex((clip) => this.nearest(endsOf(set, clip)[0]) !== null);
      for (const clip of waiting.splice(Math.max(0, known), 1)) this.addShot(clip);
    }
    this.addCrossFades();
    for (const clip of groups.get('interrupts') ?? []) this.addInterrupt(clip);
    for (const clip of groups.get('overlays') ?? []) this.addOverlay(clip);
    return { states: this.places.map(({ name }) => name), actions: this.actions };
  }

  private roleOf({ key }: Clip): Role {
    return this.casting.parts.get(key)?.role ?? 'other';
  }

  /** Where gaits are states that clips lead between, an attack takes those clips to its state too. */
  private groupOf(clip: Clip, blendsGaits: boolean): 'interrupts' | 'overlays' | 'loops' | 'shots' {
    const role = this.roleOf(clip);
    const hasPostures =
      !blendsGaits && this.set.clips.some((other) => this.roleOf(other) === 'link');
    if (role === 'hit' || role === 'death' || (role === 'attack' && !hasPostures && !clip.loop))
      return 'interrupts';
    if (role === 'gesture' && clip.key !== this.casting.idle && isOverlay(this.set, clip))
      return 'overlays';
    return clip.loop ? 'loops' : 'shots';
  }

  private stepFor(clip: Clip): ClipStep {
    return {
      kind: 'clip',
      clip: clip.key,
      options: travels(this.set, clip) ? { root_motion: true } : {},
    };
  }

  /** A plain gait with a state of its own is a blend of one, so that its rate follows the speed. */
  private loopStepFor(clip: Clip): ClipStep | BlendStep {
    const gait = this.gaits.find((one) => one.clip === clip && one.direction === 0);
    return gait ? locomotionBlend(this.set, null, [gait]) : this.stepFor(clip);
  }

  private addPlace(wanted: string, place: Omit<Place, 'name'>): number {
    // Letter case counts in a clip's name, but not in a state's.
    const name = freeName(
      wanted,
      new NameTable(new Map(this.places.map((one, at) => [at, one.name]))),
    );
    return this.places.push({ name, ...place }) - 1;
  }

  private addPose(name: string, shape: Shape): number {
    return this.addPlace(name, { names: [], starts: [shape], loop: null });
  }

  private addLoop(name: string, clips: readonly Clip[], step: ClipStep | BlendStep): void {
    const { set } = this;
    const place = this.addPlace(name, {
      names: clips.map((clip) => tellingWords(set, clip).join(' ') || wordsOf(clip).join(' ')),
      starts: clips.map((clip) => endsOf(set, clip)[0]),
      loop: step,
    });
    this.actions.push({
      kind: 'loop',
      name,
      from: place,
      to: place,
      step,
      clips: clips.map(({ key }) => key),
    });
  }

  /** With `prefersFirst`, the first state wins whenever it is near enough to fade from. */
  private nearest(shape: Shape, prefersFirst = false): number | null {
    const distances = this.places.map(({ starts }) =>
      Math.min(...starts.map((start) => mismatchOf(this.set, start, shape).mean)),
    );
    const least = Math.min(...distances);
    // Of poses that are about as near, the earlier state: idle comes first.
    const asNear = Math.min(2 * least + 0.002, NEAR_POSE);
    if (prefersFirst && (distances[0] ?? Infinity) <= NEAR_POSE) return 0;
    return least > NEAR_POSE ? null : distances.findIndex((distance) => distance <= asNear);
  }

  private named(words: string[]): number | null {
    const text = words.join(' ');
    const matches = (test: (name: string) => boolean): number =>
      this.places.findIndex(({ names }) => text !== '' && names.some(test));
    const exact = matches((name) => name === text);
    const place = exact >= 0 ? exact : matches((name) => name.startsWith(text));
    return place >= 0 ? place : null;
  }

  private addShot(clip: Clip): void {
    const name = distinctName(this.set, clip);
    const [first, last] = endsOf(this.set, clip);
    const words = tellingWords(this.set, clip);
    const split = words.indexOf('to');
    const [namedFrom, namedTo] =
      split < 0
        ? [null, null]
        : [this.named(words.slice(0, split)), this.named(words.slice(split + 1))];
    if (this.places.length === 0) this.addPose('start', first);
    // "WalkJump" belongs to the walk, even if it starts on another foot.
    const from =
      namedFrom ??
      this.nearest(first, this.roleOf(clip) === 'gesture') ??
      (words.length > 1 ? this.named(words.slice(0, 1)) : null) ??
      0;
    const drift = split < 0 ? mismatchOf(this.set, first, last).mean : Infinity;
    // A move that ends a little off is better faded back than given a state of its own.
    const comesBack = drift <= 1.5 * NEAR_POSE || this.roleOf(clip) === 'attack';
    const to =
      namedTo ??
      (drift <= NEAR_POSE / 2 ? from : this.nearest(last)) ??
      (comesBack ? from : this.addPose(`after ${name}`, last));
    const step = this.stepFor(clip);
    this.actions.push({
      kind: from === to ? 'gesture' : 'link',
      name,
      from,
      to,
      step,
      clips: [clip.key],
    });
  }

  /** An attack or a hit cuts into whatever plays, which then goes on. A death ends in a state that nothing leaves. */
  private addInterrupt(clip: Clip): void {
    const [first, last] = endsOf(this.set, clip);
    if (this.places.length === 0) this.addPose('start', first);
    const isDeath = this.roleOf(clip) === 'death';
    const to = isDeath
      ? (this.actions.find(({ kind }) => kind === 'death')?.to ?? this.addPose('Dead', last))
      : null;
    const [name, step] = [distinctName(this.set, clip), this.stepFor(clip)];
    this.actions.push({
      kind: isDeath ? 'death' : 'interrupt',
      name,
      from: null,
      to,
      step,
      clips: [clip.key],
    });
  }

  /** Between the first state and each other, and among the plain gaits: every pair would bury the graph. */
  private addCrossFades(): void {
    const all = [...this.places.keys()];
    const gaits = all.filter((place) => this.places[place]?.loop?.kind === 'blend');
    const pairs = [
      ...all.flatMap((place) => [[0, place] as const, [place, 0] as const]),
      ...gaits.flatMap((from) => gaits.map((to) => [from, to] as const)),
    ];
    for (const [from, to] of pairs) {
      const [start, end] = [this.places[from], this.places[to]];
      const isLinked = this.actions.some((action) => action.from === from && action.to === to);
      if (!start || !end?.loop || from === to || isLinked || clipsLead(this.actions, from, to))
        continue;
      const step = withCrossFade(end.loop, CROSS_FADE_SECONDS);
      this.actions.push({
        kind: 'crossFade',
        name: `${start.name} to ${end.name}`,
        from,
        to,
        step,
        clips: [],
      });
    }
  }

  private addOverlay(clip: Clip): void {
    const isAdditive = /breath|additive/.test(wordsOf(clip).join(' '));
    const options = isAdditive ? { layer: 2, additive: true } : { layer: 1, loop: false };
    const step: ClipStep = {
      kind: 'clip',
      clip: clip.key,
      options,
      ...(!isAdditive && { wait: true }),
    };
    this.actions.push({
      kind: 'overlay',
      name: distinctName(this.set, clip),
      from: null,
      to: null,
      step,
      clips: [clip.key],
    });
  }
}

/** Whether the model's own clips lead from one state to another. */
function clipsLead(actions: readonly ProposedAction[], from: number, to: number): boolean {
  const reached = new Set<number | null>([from]);
  for (const place of reached)
    for (const action of actions)
      if (action.from === place && action.kind === 'link') reached.add(action.to);
  return reached.has(to);
}

/**
 * The states and actions for a casting. `set` has to have its loop flags. The idle and the gaits
 * become one blend, unless `keepsApart`, or the animator has made clips that lead between them.
 */
export function proposeController(
  set: ClipSet,
  casting: Casting,
  gaits: readonly Gait[],
  keepsApart = false,
): Proposal {
  const apart = new Proposer(set, casting, gaits).propose(false);
  const placeOf = (key: string | null | undefined): number =>
    apart.actions.find(({ kind, clips }) => kind === 'loop' && clips[0] === key)?.to ?? -1;
  const [idle, gait] = [placeOf(casting.idle), placeOf(gaits[0]?.clip.key)];
  const isLinked =
    idle !== gait && clipsLead(apart.actions, idle, gait) && clipsLead(apart.actions, gait, idle);
  return keepsApart || isLinked || gaits.length === 0
    ? apart
    : new Proposer(set, casting, gaits).propose(true);
}
