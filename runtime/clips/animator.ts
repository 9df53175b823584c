import { vec3 } from 'gl-matrix';
import { NOTHING, clamp, sameData } from '../common/collections.ts';
import type { Blend, Inputs } from './blend.ts';
import { advanceBlending, positionOf, startBlending, type OnMarker } from './blending.ts';
import type { Clip, ClipSet } from './clip-set.ts';
import { toBlocks } from './entity.ts';
import { coast, inertiaBetween, inertiaLeft, shifted } from './inertia.ts';
import type { Joining } from './joining.ts';
import {
  LAYER_COUNT,
  PLAY_DEFAULTS,
  addTake,
  dropHidden,
  ramp,
  secondsLeft,
  shareShown,
  timeIn,
  valueOf,
  type Drives,
  type LayerChange,
  type LayerState,
  type PlayOptions,
  type Playback,
  type Take,
} from './layers.ts';
import { LookAt } from './look-at.ts';
import { TIME_SLACK, markersCrossed, mayCrossMarker } from './markers.ts';
import { mixerOf, type Mixer } from './mix.ts';
import type { Vec3 } from './model.ts';
import { Pose } from './pose.ts';
import { rootMotionOf } from './root-motion.ts';

export interface FiredEvent {
  name: string;
  clip: string;
  layer: number;
  /** The marker's time in its clip. */
  time: number;
  /** The seconds into the step at which it was crossed. */
  after: number;
}

/** Plain data, so that playing can go on from it elsewhere. */
export interface AnimatorState {
  /** Up to the highest that has been used. */
  layers: Take[][];
  /** Only the default clip has played so far, and it fires no events. */
  isSilent: boolean;
  inputs: Inputs;
  /** Something else moves the body, and blends only follow its speed. */
  isCarried?: boolean;
}

/** What Segue's own runtime adds to `anim_play`. */
export interface Steering {
  blend?: Blend | undefined;
  drives?: Drives | undefined;
  joining?: Joining | undefined;
}

/** A clip that has held its last frame for less than this many seconds has only just arrived there. */
const AT_THE_END = 1e-5;

/** One entity's animation, as the Celestial runtime plays it. Any step size gives the same result. */
export class Animator {
  readonly lookAt: LookAt;
  /** The last step's movement in blocks, for an entity that faces +Z. */
  readonly rootMotion: Vec3 = [0, 0, 0];
  /** How far root motion has turned it in all, in radians. */
  turned = 0;
  private readonly state: AnimatorState;
  private readonly morphs = new Map<string, number>();
  private mixer: Mixer | undefined;
  private shown: Pose | undefined;
  /** The events of the step under way, and the layer that it has got to. */
  private readonly fired: FiredEvent[] = [];
  private firingLayer = 0;
  private readonly onMarker: OnMarker = ({ key }, { name, time }, after) =>
    void this.fired.push({ name, time, clip: key, layer: this.firingLayer, after });

  constructor(
    readonly set: ClipSet,
    saved?: AnimatorState,
  ) {
    this.state = structuredClone(saved) ?? {
      layers: [[]],
      isSilent: false,
      inputs: {},
    };
    this.lookAt = new LookAt(set);
  }

  save(): AnimatorState {
    return structuredClone(this.state);
  }

  /** Loops the type's default clip, from `phase` (0 to 1) of the way through, as a new entity does. */
  playDefault(phase: number): void {
    const clip = this.set.find(this.set.entity.default_clip ?? '');
    if (!clip) return;
    this.play(clip.key, { loop: true, fade: 0, start: phase * clip.seconds });
    this.state.isSilent = true;
  }

  /** `anim_play`. Asking again for what is already playing changes its options and does not restart it. */
  play(key: string, options: PlayOptions = {}, { blend, drives, joining }: Steering = {}): boolean {
    const clip = this.set.find(key);
    const { layer = PLAY_DEFAULTS.layer, fade = PLAY_DEFAULTS.fade } = options;
    const { layers } = this.state;
    while (layer < LAYER_COUNT && layers.length <= layer) layers.push([]);
    const takes = layers[layer];
    if (!clip || !takes) return false;
    const wanted = { ...playbackOf(clip, options), drives };
    const current = this.current(layer);
    this.state.isSilent = false;
    const isUnderWay =
      current !== null &&
      sameData(current.blending?.blend, blend) &&
      (blend !== undefined || current.clip === clip.index) &&
      current.loop === wanted.loop &&
      current.root_motion === wanted.root_motion &&
      (options.start === undefined || current.start === wanted.start) &&
      (!current.hasBegun || secondsLeft(clip, current) > TIME_SLACK);
    if (!isUnderWay) {
      const blending = blend && startBlending(blend, this.state.inputs, this.set, options.start);
      const old = joining?.inertial && fade > 0 ? takes.splice(0) : null;
      addTake(takes, { ...wanted, blending }, old ? 0 : fade, joining?.ease);
      this.drive(layer, 0);
      if (old) this.carryOver(layer, old, fade);
      return true;
    }
    current.hold = wanted.hold;
    current.drives = drives;
    this.changeLayer(layer, { ...wanted, weight: drives?.weight ? undefined : wanted.weight.to });
    this.drive(layer);
    return true;
  }

  /** Gives a layer's one take the inertia of the takes that it has replaced. */
  private carryOver(layer: number, old: readonly Take[], seconds: number): void {
    const { layers } = this.state;
    const [below, fresh = []] = [layers.slice(0, layer), layers[layer]];
    const poseOf =
      (takes: readonly Take[]) =>
      (after: number): Pose =>
        mixerOf(this.set).mix(
          [...below, takes].map((one) => shifted(one, after)),
          new Pose(this.set.skeleton),
        );
    const travel = vec3.subtract([0, 0, 0], this.velocityOf(old), this.velocityOf(fresh)) as Vec3;
    if (fresh[0]) fresh[0].inertia = inertiaBetween(poseOf(old), poseOf(fresh), seconds, travel);
  }

  /** How fast a layer's blends are moving the entity, in blocks a second. */
  private velocityOf(takes: readonly Take[]): Vec3 {
    const sum: Vec3 = [0, 0, 0];
    takes.forEach(({ playback, inertia }, place) => {
      if (inertia)
        vec3.scaleAndAdd(
          sum,
          sum,
          inertia.travel,
          inertiaLeft(inertia.elapsed, inertia.seconds)[0],
        );
      if (playback?.blending)
        this.addTravel(
          sum,
          playback,
          playback.blending.velocity,
          playback.speed * shareShown(takes, place),
        );
    });
    return sum;
  }

  /** `along` has a number for each of a blend's inputs: to the right, and ahead. */
  private addTravel(
    sum: Vec3,
    { root_motion, weight }: Playback,
    along: readonly number[],
    share: number,
  ): void {
    if (!root_motion || this.state.isCarried) return;
    const shown = weight.to * (this.set.entity.scale ?? 1) * share;
    if (along.length > 1) sum[0] -= (along[along.length - 2] ?? 0) * shown;
    sum[2] += (along[along.length - 1] ?? 0) * shown;
  }

  /** For a body that a brain or a game moves. Its blends then add no root motion of their own. */
  carry(): void {
    this.state.isCarried = true;
  }

  /** Sets the variables that blends, and driven speeds and weights, follow. */
  setInputs(inputs: Inputs): void {
    this.state.inputs = inputs;
    this.state.layers.forEach((takes, layer) => {
      for (const { playback } of takes) if (playback?.blending) playback.blending.paceLeft = 0;
      this.drive(layer);
    });
  }

  /** Only a loop follows its speed, since a script has counted on the length of a one-shot. */
  private drive(layer: number, fade?: number): void {
    const { drives: { speed, weight } = {}, loop } = this.current(layer) ?? {};
    const read = (name: string): number => this.state.inputs[name] ?? 0;
    if (speed && loop) this.changeLayer(layer, { speed: read(speed) });
    if (weight) this.changeLayer(layer, { weight: read(weight), fade });
  }

  /** `anim_stop`. With no layer, every layer. */
  stop(layer?: number, fade: number = PLAY_DEFAULTS.fade): void {
    this.state.layers.forEach((takes, index) => {
      const isFading = takes.length > 0 && fade === 0;
      if ((layer ?? index) === index && (this.current(index) || isFading))
        addTake(takes, null, fade);
    });
  }

  /** `anim_layer`. `fade` is how long the weight takes to change. */
  changeLayer(layer: number, change: LayerChange): void {
    const playback = this.current(layer);
    if (!playback) return;
    const weight = clamp(change.weight ?? playback.weight.to, 0, 1);
    if (weight !== playback.weight.to)
      playback.weight = ramp(valueOf(playback.weight), weight, change.fade ?? PLAY_DEFAULTS.fade);
    playback.speed = change.speed ?? playback.speed;
    playback.additive = change.additive ?? playback.additive;
    playback.mask = change.mask ?? playback.mask;
  }

  /** `anim_clip`. */
  clipOn(layer: number): string {
    return this.set.clips[this.current(layer)?.clip ?? -1]?.key ?? '';
  }

  /** `anim_state`. A one-shot that holds its last frame is no longer playing. */
  layerState(layer: number): LayerState | null {
    const playback = this.current(layer);
    const clip = playback && this.set.clips[playback.clip];
    if (!playback || !clip) return null;
    const { speed, loop, additive } = playback;
    return {
      playing: secondsLeft(clip, playback) > TIME_SLACK,
      time: timeIn(clip, playback),
      length: clip.seconds,
      weight: valueOf(playback.weight),
      speed,
      loop,
      additive,
    };
  }

  /** `set_morph`. A negative weight hands the morph back to the clips. */
  setMorph(name: string, weight: number): void {
    if (weight < 0) this.morphs.delete(name);
    else this.morphs.set(name, weight);
  }

  /** Moves time on, and returns the events that fire, in order. */
  advance(seconds: number): readonly FiredEvent[] {
    const { layers } = this.state;
    vec3.zero(this.rootMotion);
    for (let layer = 0; layer < layers.length; layer++) {
      const takes = layers[layer];
      if (!takes?.length) continue;
      const playback = this.current(layer);
      const clip = playback && this.set.clips[playback.clip];
      const left =
        clip && !playback.loop && !playback.hold ? secondsLeft(clip, playback) : Infinity;
      this.firingLayer = layer;
      this.advanceLayer(takes, Math.min(seconds, left));
      if (!playback || left > seconds + TIME_SLACK) continue;
      addTake(takes, null, playback.fade);
      this.advanceLayer(takes, Math.max(0, seconds - left));
    }
    if (this.lookAt.isActive) this.lookAt.advance(seconds, this.mixed());
    if (this.fired.length === 0) return NOTHING;
    return this.fired.splice(0).sort((one, other) => one.after - other.after);
  }

  /** Unless it is given a pose to write into, each call writes over the same one. */
  pose(into?: Pose): Pose {
    const pose = this.mixed(into);
    this.lookAt.turn(pose);
    if (this.morphs.size > 0) this.setMorphsIn(pose);
    return pose;
  }

  private setMorphsIn(pose: Pose): void {
    this.set.skeleton.nodes.forEach(({ morphs }, node) =>
      morphs.forEach(({ name }, morph) => {
        const weight = this.morphs.get(name);
        if (weight !== undefined) pose.nodes[node]?.weights.set([weight], morph);
      }),
    );
  }

  private mixed(into = (this.shown ??= new Pose(this.set.skeleton))): Pose {
    return (this.mixer ??= mixerOf(this.set)).mix(this.state.layers, into);
  }

  private current(layer: number): Playback | null {
    const takes = this.state.layers[layer];
    return takes?.length ? (takes[takes.length - 1]?.playback ?? null) : null;
  }

  /** A clip that is fading out plays on, but only the layer's latest fires events and moves the entity. */
  private advanceLayer(takes: Take[], seconds: number): void {
    for (let place = 0, take; place < takes.length && (take = takes[place]); place++) {
      const { playback, share, inertia } = take;
      if (inertia) coast(inertia, seconds, this.rootMotion);
      if (inertia && inertia.elapsed >= inertia.seconds) take.inertia = undefined;
      if (playback?.blending) this.advanceBlend(takes, place, seconds);
      else if (playback) this.advanceClip(playback, place === takes.length - 1, seconds);
      share.elapsed += seconds;
    }
    dropHidden(takes);
  }

  private advanceClip(playback: Playback, isLatest: boolean, seconds: number): void {
    const clip = this.set.clips[playback.clip];
    if (!clip) return;
    const { position: from, speed, loop: loops, hasBegun } = playback;
    const unbounded = from + speed * seconds;
    const to = loops && clip.seconds > 0 ? unbounded : clamp(unbounded, 0, clip.seconds);
    playback.position = to;
    if (seconds > AT_THE_END) playback.lastRate = Math.abs(to - unbounded) < AT_THE_END ? speed : 0;
    playback.weight.elapsed += seconds;
    if (!isLatest || speed === 0) return;

    playback.hasBegun = true;
    if (!this.state.isSilent && mayCrossMarker(clip, from, to)) {
      const sweep = { from, to, loops, isReversed: speed < 0, isFirst: !hasBegun };
      for (const { marker, position } of markersCrossed(clip, sweep))
        this.onMarker(clip, marker, clamp((position - from) / speed, 0, seconds));
    }
    if (!playback.root_motion) return;
    if (clip.animation.turn) this.turned += (clip.animation.turn * (to - from)) / clip.seconds;
    vec3.zero(walked);
    rootMotionOf(this.set).addWalk(walked, clip, from, to, loops);
    const inBlocks = toBlocks(walked, this.set.entity, walked);
    vec3.scaleAndAdd(this.rootMotion, this.rootMotion, inBlocks, playback.weight.to);
  }

  /** A blend moves the entity for as long as it shows, and as strongly, so that no fade slides its feet. */
  private advanceBlend(takes: readonly Take[], place: number, seconds: number): void {
    const { set, state } = this;
    const playback = takes[place]?.playback;
    if (!playback?.blending) return;
    const { blending, weight, speed } = playback;
    const onMarker = place === takes.length - 1 ? this.onMarker : null;
    advanceBlending(blending, set, state.inputs, seconds, speed, onMarker);
    const lead = blending.blend.points[blending.lead];
    const clip = set.clips[blending.clips[blending.lead] ?? -1];
    weight.elapsed += seconds;
    playback.hasBegun = true;
    if (lead && clip) {
      playback.clip = clip.index;
      playback.position = positionOf(lead, clip, blending.cycle, blending.clock);
    }
    const shown = shareShown(takes, place, seconds / 2);
    this.addTravel(this.rootMotion, playback, blending.travel, shown);
  }
}

const walked: Vec3 = [0, 0, 0];

function playbackOf(clip: Clip, options: PlayOptions): Playback {
  const speed = options.speed ?? PLAY_DEFAULTS.speed;
  const weight = clamp(options.weight ?? PLAY_DEFAULTS.weight, 0, 1);
  // Backwards from 0 there would be nothing to play.
  const start = clamp(options.start ?? 0, 0, clip.seconds) || (speed < 0 ? clip.seconds : 0);
  return {
    clip: clip.index,
    position: start,
    start,
    speed,
    lastRate: 0,
    weight: ramp(weight, weight, 0),
    fade: options.fade ?? PLAY_DEFAULTS.fade,
    loop: options.loop ?? clip.loop,
    hold: options.hold ?? PLAY_DEFAULTS.hold,
    additive: options.additive ?? PLAY_DEFAULTS.additive,
    root_motion: options.root_motion ?? PLAY_DEFAULTS.root_motion,
    mask: options.mask ?? NOTHING,
    hasBegun: false,
  };
}
