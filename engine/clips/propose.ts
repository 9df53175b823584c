import { clipSetOf, type Clip, type ClipSet } from '../../runtime/clips/clip-set.ts';
import { PLAY_DEFAULTS } from '../../runtime/clips/layers.ts';
import { ascending, groupBy, numbersBetween } from '../../runtime/common/collections.ts';
import { shapeOf, type Action } from '../../runtime/controller/model.ts';
import { NameTable } from '../../runtime/controller/names.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import type { ClipStep } from '../../runtime/controller/steps.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { addAction } from '../controller/edits/actions.ts';
import { freeName } from '../controller/edits/labels.ts';
import { addState, withWildcard } from '../controller/edits/states.ts';
import { namesOf } from '../controller/names.ts';
import { referencesOf } from '../controller/references.ts';
import { distinctName, isForPetGraph, kindByName, wordsOf } from './clip-names.ts';
import { changeSettings, setLoop } from './edits.ts';
import { endsOf, loopMismatch, mismatchOf, shapeAt, travels, type Shape } from './mismatch.ts';

/** By the mean distance of the surface, as a share of the model's size. */
const CLOSED_LOOP = 0.004;
const NEAR_POSE = 0.035;
export const CROSS_FADE_SECONDS = 0.3;
/** In sizes a second: a little under the speed at which a fade reads as a pop. */
const FADE_SPEED = 2.5;
const LOOP_SAMPLES = 8;

/** Lowest for the clip that a creature does when it does nothing. */
function idleRank(clip: Clip): number {
  return [/^idle$/, /idle|stand|survey/, /^/].findIndex((name) =>
    name.test(wordsOf(clip).join(' ')),
  );
}

/** A gait is a loop even if it pops. Any other clip has to close, and not be named like a one-shot. */
export function looksLikeLoop(set: ClipSet, clip: Clip): boolean {
  if (clip.animation.loop !== undefined) return clip.animation.loop;
  const kind = kindByName(clip);
  if (clip.seconds === 0 || kind === 'rest' || kind === 'link' || kind === 'once') return false;
  if (kind === 'gait') return true;
  const [first, last] = endsOf(set, clip);
  if (mismatchOf(set, first, last).mean > (kind ? 3 : 1) * CLOSED_LOOP) return false;
  // A gesture closes too, since it leaves the idle pose and comes back to it.
  const idle = kind ? undefined : set.clips.find((other) => idleRank(other) === 0);
  return !idle || mismatchOf(set, first, shapeAt(set, idle, 0)).mean > CLOSED_LOOP;
}

/** For a model with no sidecar. */
export function withProposedLoops(document: ControllerDocument, set: ClipSet): ControllerDocument {
  return set.clips.reduce(
    (edited, clip) => setLoop(edited, clip.key, looksLikeLoop(set, clip)),
    document,
  );
}

function proposedLoops({ skeleton, settings }: ClipSet): Map<string, boolean> {
  const bare = clipSetOf(skeleton, { ...settings, entries: [] });
  return new Map(bare.clips.map((clip) => [clip.key, looksLikeLoop(bare, clip)]));
}

/** Returns what to do to a document with no sidecar when its model goes from one export to the next. */
export function proposingLoopsAgain(
  before: ClipSet,
  after: ClipSet,
): (document: ControllerDocument) => ControllerDocument {
  const [old, fresh] = [proposedLoops(before), proposedLoops(after)];
  return (document) => {
    const { entries: earlier = [], entity } = document.model ?? {};
    const isPlayed = (name: string): boolean =>
      entity?.default_clip === name ||
      document.controller.actions.some((action) => referencesOf(action).clips.has(name));
    const touched = earlier.filter(
      ({ name, loop, seconds, events }) =>
        loop !== old.get(name) ||
        seconds !== undefined ||
        events.length > 0 ||
        // The steps of a renamed clip rely on its loop flag, so that has to move with them.
        (!fresh.has(name) && isPlayed(name)),
    );
    const entries = [...fresh].map(
      ([name, loop]) => touched.find((entry) => entry.name === name) ?? { name, loop, events: [] },
    );
    const orphans = touched.filter(({ name }) => !fresh.has(name));
    return changeSettings(document, { entries: [...entries, ...orphans] });
  };
}

export interface ProposedAction {
  kind: 'loop' | 'link' | 'gesture' | 'overlay' | 'crossFade';
  name: string;
  /** Indexes into the proposal's states. An overlay has none. */
  from: number | null;
  to: number | null;
  step: ClipStep;
  why: string;
  /** The larger of its two joins, as a share of the model's size. */
  mismatch: number | null;
}

export interface Proposal {
  states: string[];
  /** For each of those, the controller's state that it is already. */
  known?: (number | undefined)[];
  actions: ProposedAction[];
}

interface Place {
  name: string;
  words: string;
  shape: Shape;
  /** All through its loop, since a cross-fade may start or end anywhere in it. */
  shapes: Shape[];
  loop: Clip | null;
}

/** Keys only a few of the channels that the model's other clips do, so it is meant to lie over them. */
function isOverlay(set: ClipSet, clip: Clip): boolean {
  const keyed = ({ animation }: Clip): number =>
    new Set(animation.tracks.map(({ node }) => node)).size;
  const isBodyClip = kindByName(clip) === 'gait' || /idle|sit|sleep|lie/.test(wordsOf(clip).join());
  return !isBodyClip && keyed(clip) < 0.3 * Math.max(...set.clips.map(keyed));
}

class Proposer {
  private readonly places: Place[] = [];
  private readonly actions: ProposedAction[] = [];

  constructor(private readonly set: ClipSet) {}

  propose(): Proposal {
    const { set } = this;
    const usable = set.clips.filter((clip) => kindByName(clip) !== 'rest' && !isForPetGraph(clip));
    const groups = groupBy(usable, (clip) =>
      isOverlay(set, clip) ? 'overlays' : clip.loop ? 'loops' : 'shots',
    );
    const loops = groups.get('loops') ?? [];
    for (const clip of loops.sort((one, other) => idleRank(one) - idleRank(other)))
      this.addLoop(clip);
    // Those that start from a known pose first, since their ends may be where the others start.
    for (const waiting = groups.get('shots') ?? []; waiting.length > 0;) {
      const known = waiting.findIndex((clip) => this.nearest(endsOf(set, clip)[0]) !== null);
      for (const clip of waiting.splice(Math.max(0, known), 1)) this.addShot(clip);
    }
    this.addCrossFades();
    for (const clip of groups.get('overlays') ?? []) this.addOverlay(clip);
    return { states: this.places.map(({ name }) => name), actions: this.actions };
  }

  private stepFor(clip: Clip): ClipStep {
    const options = travels(this.set, clip) ? { root_motion: true } : {};
    return { kind: 'clip', clip: clip.key, options };
  }

  private addPlace(wanted: string, shape: Shape, loop: Clip | null): number {
    const { set } = this;
    const shapes = loop
      ? numbersBetween(0, LOOP_SAMPLES - 1).map((sample) =>
          shapeAt(set, loop, (loop.seconds * sample) / LOOP_SAMPLES, travels(set, loop)),
        )
      : [shape];
    const words = wordsOf(loop ?? { key: wanted.replaceAll('|', ' ') }).join(' ');
    // Letter case counts in a clip's name, but not in a state's.
    const name = freeName(
      wanted,
      new NameTable(new Map(this.places.map((one, at) => [at, one.name]))),
    );
    return this.places.push({ name, words, shape, shapes, loop }) - 1;
  }

  /** The shortest fade, in tenths of a second, that hides a change from anywhere in a state to this shape. */
  private fadeFrom(place: number, shape: Shape): number {
    const gaps = this.places[place]?.shapes.map((one) => mismatchOf(this.set, one, shape).worst);
    return Math.ceil((10 * Math.max(0, ...(gaps ?? []))) / FADE_SPEED) / 10;
  }

  private distance(place: number, shape: Shape, measure: 'mean' | 'worst'): number {
    return mismatchOf(this.set, this.places[place]?.shape ?? shape, shape)[measure];
  }

  private nearest(shape: Shape): number | null {
    const distances = this.places.map((_, place) => this.distance(place, shape, 'mean'));
    const [least = Infinity] = distances.toSorted(ascending);
    // Of poses that are about as near, the earlier state: idle comes first.
    const asNear = Math.min(2 * least + 0.002, NEAR_POSE);
    return least > NEAR_POSE ? null : distances.findIndex((distance) => distance <= asNear);
  }

  private named(words: string[]): number | null {
    const text = words.join(' ');
    const matches = (test: (name: string) => boolean): number =>
      this.places.findIndex((place) => text !== '' && test(place.words));
    const exact = matches((name) => name === text);
    const place = exact >= 0 ? exact : matches((name) => name.startsWith(text));
    return place >= 0 ? place : null;
  }

  private addLoop(clip: Clip): void {
    const name = distinctName(this.set, clip);
    const place = this.addPlace(name, endsOf(this.set, clip)[0], clip);
    const mismatch = loopMismatch(this.set, clip).worst;
    const step = this.stepFor(clip);
    this.actions.push({
      kind: 'loop',
      name,
      from: place,
      to: place,
      step,
      why: 'it loops',
      mismatch,
    });
  }

  private addShot(clip: Clip): void {
    const name = distinctName(this.set, clip);
    const [first, last] = endsOf(this.set, clip);
    const words = wordsOf(clip);
    const split = words.indexOf('to');
    const [namedFrom, namedTo] =
      split < 0
        ? [null, null]
        : [this.named(words.slice(0, split)), this.named(words.slice(split + 1))];
    if (this.places.length === 0) this.addPlace('start', first, null);
    const matchedFrom = namedFrom ?? this.nearest(first);
    // "WalkJump" belongs to the walk, even if it starts on another foot.
    const from = matchedFrom ?? (words.length > 1 ? this.named(words.slice(0, 1)) : null) ?? 0;
    const drift = split < 0 ? mismatchOf(this.set, first, last).mean : Infinity;
    // A move that ends a little off is better faded back than given a state of its own.
    const matchedTo =
      namedTo ??
      (drift <= NEAR_POSE / 2 ? from : this.nearest(last)) ??
      (drift <= 1.5 * NEAR_POSE ? from : null);
    const step = this.stepFor(clip);
    const fade = this.fadeFrom(from, first);
    const to = matchedTo ?? this.addPlace(`after ${name}`, last, null);
    const why =
      namedFrom !== null && namedTo !== null
        ? 'by its name'
        : matchedTo === null
          ? 'it ends in a pose of its own'
          : matchedFrom === null
            ? 'no state starts like it'
            : 'by its first and last pose';
    this.actions.push({
      kind: from === to ? 'gesture' : 'link',
      name,
      from,
      to,
      step: fade > PLAY_DEFAULTS.fade ? { ...step, options: { ...step.options, fade } } : step,
      why,
      mismatch: Math.max(this.distance(from, first, 'worst'), this.distance(to, last, 'worst')),
    });
  }

  private leads(from: number, to: number, kinds: readonly string[]): boolean {
    const reached = new Set<number | null>([from]);
    for (const place of reached) {
      for (const action of this.actions)
        if (action.from === place && kinds.includes(action.kind)) reached.add(action.to);
    }
    return reached.has(to);
  }

  /** Between the first state and each other, and among the plain gaits: every pair would bury the graph. */
  private addCrossFades(): void {
    const gaits = [...this.places.keys()].filter((place) =>
      /^(walk|run|gallop|trot)(n?ing)?$/.test(this.places[place]?.words ?? ''),
    );
    const pairs = [
      ...[...this.places.keys()].flatMap((place) => [[0, place] as const, [place, 0] as const]),
      ...gaits.flatMap((from) => gaits.map((to) => [from, to] as const)),
    ];
    for (const [from, to] of pairs) {
      const [start, end] = [this.places[from], this.places[to]];
      const isLinked = this.actions.some((action) => action.from === from && action.to === to);
      if (!start || !end?.loop || from === to || isLinked || this.leads(from, to, ['link']))
        continue;
      const seconds = Math.max(CROSS_FADE_SECONDS, this.fadeFrom(from, end.shape));
      this.actions.push({
        kind: 'crossFade',
        name: `${start.name} to ${end.name}`,
        from,
        to,
        step: withCrossFade(this.stepFor(end.loop), seconds),
        why: 'no clip connects them',
        mismatch: this.distance(from, end.shape, 'worst'),
      });
    }
  }

  private addOverlay(clip: Clip): void {
    const isAdditive = /breath|additive|flinch/.test(wordsOf(clip).join(' '));
    const options = isAdditive ? { layer: 2, additive: true } : { layer: 1, loop: false };
    this.actions.push({
      kind: 'overlay',
      name: distinctName(this.set, clip),
      from: null,
      to: null,
      step: { kind: 'clip', clip: clip.key, options, ...(!isAdditive && { wait: true }) },
      why: 'it moves only a few bones',
      mismatch: null,
    });
  }
}

/** A step that fades into its clip and ends as the fade does. The state's own loop then runs on from there. */
export function withCrossFade(step: ClipStep, seconds: number): ClipStep {
  return { ...step, options: { ...step.options, fade: seconds }, seconds };
}

export function proposeController(set: ClipSet): Proposal {
  return new Proposer(set).propose();
}

function usableName(name: string): string {
  return /^-?\d+$/.test(name) ? `clip ${name}` : name;
}

/** Building again after a new export offers only what is new. */
export function withoutCovered(
  document: ControllerDocument,
  { states, actions }: Proposal,
): Proposal {
  const { controller } = document;
  const playersOf = ({ clip }: ClipStep): Action[] =>
    controller.actions.filter((action) => referencesOf(action).clips.has(clip));
  // A link that fades into a loop plays its clip too, but gives the creature nowhere to stay.
  const loopOf = (step: ClipStep): Action | undefined =>
    playersOf(step).find((action) => shapeOf(controller, action) === 'loop');
  const known = states.map((name, place) => {
    const loop = actions.find(({ kind, from }) => kind === 'loop' && from === place);
    return namesOf(document).states.numberOf(usableName(name)) ?? (loop && loopOf(loop.step)?.from);
  });
  function isCovered({ kind, from, to, step }: ProposedAction): boolean {
    if (kind === 'loop') return loopOf(step) !== undefined;
    if (kind !== 'crossFade') return playersOf(step).length > 0;
    const [start, end] = [known[from ?? -1], known[to ?? -1]];
    return (
      start !== undefined &&
      end !== undefined &&
      routerFor(controller, 'flagged').route(start, end).found
    );
  }
  return { states, known, actions: actions.filter((action) => !isCovered(action)) };
}

/** How many states accepting the proposal adds, besides the wildcard. */
export function countNewStates({ actions, known = [] }: Proposal): number {
  const places = actions.flatMap(({ from, to }) => [from, to]);
  return new Set(places.filter((place) => place !== null && known[place] === undefined)).size;
}

/** Adds the proposed actions, and the states that they need, to whatever the controller has. */
export function acceptProposal(before: ControllerDocument, proposal: Proposal): ControllerDocument {
  let document = before;
  function stateFor(place: number | null): number {
    const name = usableName(proposal.states[place ?? -1] ?? '');
    const known = proposal.known?.[place ?? -1] ?? namesOf(document).states.numberOf(name);
    if (known !== undefined) return known;
    document = place === null ? withWildcard(document).document : addState(document, { name });
    const { wildcard, stateCount } = document.controller;
    return (place === null ? wildcard : null) ?? stateCount - 1;
  }
  for (const { name, from, to, step } of proposal.actions) {
    const ends = { from: stateFor(from), to: stateFor(to) };
    document = addAction(document, {
      ...ends,
      scripts: [{ steps: [step] }],
      name: freeName(usableName(name), namesOf(document).actions),
    });
  }
  return document;
}
