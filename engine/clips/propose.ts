import { ascending, groupBy } from '../collections.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { addAction } from '../controller/edits/actions.ts';
import { freeName } from '../controller/edits/labels.ts';
import { addState } from '../controller/edits/states.ts';
import { namesOf } from '../controller/names.ts';
import type { ClipStep } from '../controller/steps.ts';
import { kindByName, shortName, wordsOf } from './clip-names.ts';
import type { Clip, ClipSet } from './clip-set.ts';
import { setLoop } from './edits.ts';
import { endsOf, loopMismatch, mismatchOf, travels, type Shape } from './mismatch.ts';

/** By the mean distance of the surface, as a share of the model's size. */
const CLOSED_LOOP = 0.004;
const NEAR_POSE = 0.035;
export const CROSS_FADE_SECONDS = 0.3;

/** A gait is a loop even if it pops. Any other clip has to close, and not be named like a one-shot. */
export function looksLikeLoop(set: ClipSet, clip: Clip): boolean {
  if (clip.animation.loop !== undefined) return clip.animation.loop;
  const kind = kindByName(clip);
  if (clip.seconds === 0 || kind === 'rest' || kind === 'link' || kind === 'once') return false;
  const { mean } = loopMismatch(set, clip);
  return kind === 'gait' || mean <= (kind === 'loop' ? 3 : 1) * CLOSED_LOOP;
}

/** For a model with no sidecar. */
export function withProposedLoops(document: ControllerDocument, set: ClipSet): ControllerDocument {
  return set.clips.reduce(
    (edited, clip) => setLoop(edited, clip.key, looksLikeLoop(set, clip)),
    document,
  );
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
  actions: ProposedAction[];
}

interface Place {
  name: string;
  words: string;
  shape: Shape;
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
    const usable = set.clips.filter((clip) => kindByName(clip) !== 'rest');
    const groups = groupBy(usable, (clip) =>
      isOverlay(set, clip) ? 'overlays' : clip.loop ? 'loops' : 'shots',
    );
    const rank = (clip: Clip): number =>
      [/^idle$/, /idle|stand|survey/, /^/].findIndex((name) => name.test(wordsOf(clip).join(' ')));
    for (const clip of groups.get('loops')?.sort((one, other) => rank(one) - rank(other)) ?? [])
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

  private addPlace(name: string, shape: Shape, loop: Clip | null): number {
    return this.places.push({ name, words: wordsOf({ key: name }).join(' '), shape, loop }) - 1;
  }

  private distance(place: number, shape: Shape, measure: 'mean' | 'worst'): number {
    return mismatchOf(this.set, this.places[place]?.shape ?? shape, shape)[measure];
  }

  private nearest(shape: Shape): number | null {
    const distances = this.places.map((_, place) => this.distance(place, shape, 'mean'));
    const [least = Infinity] = distances.toSorted(ascending);
    // Of poses that are about as near, the earlier state: idle comes first.
    return least > NEAR_POSE ? null : distances.findIndex((distance) => distance <= least + 0.002);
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
    const name = shortName(clip);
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
    const name = shortName(clip);
    const [first, last] = endsOf(this.set, clip);
    const words = wordsOf(clip);
    const split = words.indexOf('to');
    const [namedFrom, namedTo] =
      split < 0
        ? [null, null]
        : [this.named(words.slice(0, split)), this.named(words.slice(split + 1))];
    if (this.places.length === 0) this.addPlace('start', first, null);
    const matchedFrom = namedFrom ?? this.nearest(first);
    const from = matchedFrom ?? 0;
    const returns = split < 0 && mismatchOf(this.set, first, last).mean <= NEAR_POSE / 2;
    const matchedTo = namedTo ?? (returns ? from : this.nearest(last));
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
      step: this.stepFor(clip),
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
      this.actions.push({
        kind: 'crossFade',
        name: `${start.name} to ${end.name}`,
        from,
        to,
        step: withCrossFade(this.stepFor(end.loop), CROSS_FADE_SECONDS),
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
      name: shortName(clip),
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

/** Adds the proposed actions, and the states that they need, to whatever the controller has. */
export function acceptProposal(before: ControllerDocument, proposal: Proposal): ControllerDocument {
  let document = before;
  function stateFor(place: number | null): number {
    const { wildcard, stateCount } = document.controller;
    const name = place === null ? null : usableName(proposal.states[place] ?? '');
    const known = name === null ? wildcard : namesOf(document).states.numberOf(name);
    if (typeof known === 'number') return known;
    document = addState(document, name === null ? {} : { name });
    if (name === null)
      document = { ...document, controller: { ...document.controller, wildcard: stateCount } };
    return stateCount;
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
