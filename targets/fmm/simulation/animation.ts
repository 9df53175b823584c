import type { Body } from '../../../runtime/behavior/brain.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import type { Random } from '../../../runtime/common/random.ts';
import {
  clipNamed,
  clipRequested,
  roleOf,
  type BaseName,
  type PetClip,
  type PetModel,
} from './pet-model.ts';
import type { ClipFrame, MixPart, Showing } from './showing.ts';
import type { Species } from './species.ts';

/** The plugin's defaults. */
const FADE_TICKS = { loop: 5, death: 4 };
/** A server's config.yml sets how long a pet stands idle before `idle.long`. These are Segue's guess. */
const LONG_IDLE_SECONDS = { least: 10, most: 20 };
/** A fade that is cut short over and over leaves parts that are too faint to see. */
const FAINTEST_SHARE = 1e-6;

export const NOTHING_SHOWING: Showing = {
  base: null,
  action: null,
  mix: [{ share: 1, base: null, action: null }],
  isGone: false,
};

/** What the plugin picks the base layer's animation by. */
export interface Gait {
  /** At any speed at all, across the ground. */
  isMoving: boolean;
  isSwimming: boolean;
  isRidden: boolean;
}

type BaseState = BaseName | 'death';

class Playback {
  played = 0;

  constructor(
    readonly clip: PetClip,
    readonly loops: boolean,
  ) {}

  get isFinished(): boolean {
    return !this.loops && this.played >= this.clip.ticks;
  }

  get frame(): ClipFrame {
    const { index, ticks } = this.clip;
    const frame = this.loops ? this.played % ticks : Math.min(this.played, ticks - 1);
    return { clip: index, frame: ticks > 0 ? frame : 0 };
  }
}

/**
 * A pet's two layers. The base is the plugin's own: it follows how the body moves. What a module asks
 * for plays once over it, on the action layer.
 */
export class PetAnimation {
  showing = NOTHING_SHOWING;
  private state: BaseState = 'idle';
  private base: Playback | null = null;
  private action: Playback | null = null;
  /** From a loop that plays on, or from the pose that was last seen. */
  private fade: { from: Playback | readonly MixPart[]; ticks: number; elapsed: number } | null =
    null;
  private ticksToLongIdle: number | null = null;
  private isBaseLogged = false;

  constructor(
    private readonly log: Body['log'],
    /** Null if it is not at hand, when any name is taken to exist. */
    private readonly model: PetModel | null,
    private readonly species: Species,
    private readonly random: Random,
  ) {
    this.switchBase(this.clipFor('spawn') ? 'spawn' : 'idle', 0);
  }

  /** False if the model has no such animation, or is dying. */
  play(name: string, why: string, loops = false): boolean {
    if (!this.model) {
      this.log('animation', name, why);
      return true;
    }
    const clip = clipRequested(this.model, name);
    if (!clip || this.state === 'death') return false;
    const [role, state] = [roleOf(clip.name), clip.name.toLowerCase() as BaseState];
    // A model whose only idle is "Idle" has no such base, and plays it like any other.
    const isOfBase = (role === 'base' || role === 'death') && this.clipFor(state) !== undefined;
    if (isOfBase) {
      if (state === 'death') this.die();
      else if (state !== this.state) this.switchBase(state, FADE_TICKS.loop);
      this.logBase(why);
    } else if (role === 'attack' && this.action && roleOf(this.action.clip.name) !== 'attack') {
      this.log('note', `${clip.name} is dropped, as ${this.action.clip.name} is playing.`, why);
    } else {
      this.action = new Playback(clip, loops && role !== 'attack');
      const base = this.base?.clip;
      const adds = !clip.overrides && base?.bones.some((bone) => clip.bones.includes(bone));
      this.log('animation', clip.name, adds ? `${why}, added to ${base?.name}` : why);
    }
    return true;
  }

  /** Ends the action, and snaps to idle. */
  stop(): void {
    if (this.state === 'death') return;
    this.action = null;
    this.switchBase('idle', 0);
  }

  /** After the modules have had their turn. */
  advance(gait: Gait): void {
    if (this.showing.isGone) return;
    // With no base to go back to, an action holds its last frame.
    if (this.action?.isFinished && this.base) {
      this.action = null;
      this.isBaseLogged = false;
    }
    if (this.state === 'death' && this.base?.isFinished) {
      this.showing = { ...NOTHING_SHOWING, isGone: true };
      return this.log('effect', 'model removed', 'death has played');
    }
    const next = this.nextState(gait);
    if (next !== this.state) this.switchBase(next, FADE_TICKS.loop);
    this.waitForLongIdle(gait);
    if (!this.isBaseLogged) this.logBase('automatic');
    this.render();
  }

  private clipFor(state: BaseState): PetClip | undefined {
    const { swimAnimation, riding } = this.species;
    const renamed: Partial<Record<BaseState, string | undefined>> = {
      swim: swimAnimation,
      ride: riding?.animation,
      'idle.ride': riding?.idleAnimation,
    };
    return this.model ? clipNamed(this.model, renamed[state] ?? state) : undefined;
  }

  private nextState({ isMoving, isSwimming, isRidden }: Gait): BaseState {
    const { state, base } = this;
    if (state === 'death' || (state === 'spawn' && !base?.isFinished)) return state;
    const wanted: BaseName[] = isMoving ? ['walk', 'idle'] : ['idle'];
    if (state !== 'spawn' && isRidden) wanted.unshift(isMoving ? 'ride' : 'idle.ride');
    else if (state !== 'spawn' && isSwimming) wanted.unshift(isMoving ? 'swim' : 'idle.swim');
    const next = wanted.find((name) => this.clipFor(name)) ?? state;
    if (next !== 'idle' || this.action || isRidden) return next;
    const isLong = state === 'idle.long' ? !base?.isFinished : this.ticksToLongIdle === 0;
    return isLong ? 'idle.long' : next;
  }

  private waitForLongIdle({ isRidden }: Gait): void {
    const { least, most } = LONG_IDLE_SECONDS;
    if (this.state !== 'idle' || this.action || isRidden || !this.clipFor('idle.long')) {
      this.ticksToLongIdle = null;
      return;
    }
    this.ticksToLongIdle ??= Math.round(
      (least + this.random() * (most - least)) * TICKS_PER_SECOND,
    );
    this.ticksToLongIdle--;
  }

  private switchBase(state: BaseState, fadeTicks: number): void {
    const snaps = fadeTicks === 0 || state === 'spawn' || this.state === 'spawn';
    const seen = this.showing.mix.map((part) => ({ ...part, action: null }));
    const from = this.fade ? seen : (this.base ?? seen);
    this.fade = snaps ? null : { from, ticks: fadeTicks, elapsed: 0 };
    const clip = this.clipFor(state);
    this.base = clip ? new Playback(clip, !/^(spawn|death|idle\.long)$/.test(state)) : null;
    this.state = state;
    this.isBaseLogged = false;
  }

  private die(): void {
    this.switchBase('death', 0);
    this.action = null;
    this.fade = { from: this.showing.mix, ticks: FADE_TICKS.death, elapsed: 0 };
  }

  private logBase(why: string): void {
    const { base, action } = this;
    if (base)
      this.log('animation', base.clip.name, action ? `${why}, under ${action.clip.name}` : why);
    this.isBaseLogged = true;
  }

  private render(): void {
    const { base, action, fade } = this;
    const progress = fade ? ++fade.elapsed / fade.ticks : 1;
    const share = progress * progress * (3 - 2 * progress);
    const from = fade?.from ?? [];
    const fading = from instanceof Playback ? [{ share: 1, base: from.frame, action: null }] : from;
    const mix = [
      ...fading.map((part) => ({ ...part, share: part.share * (1 - share) })),
      { share, base: base?.frame ?? null, action: null },
    ];
    this.showing = {
      base: base?.clip.name ?? null,
      action: action && { name: action.clip.name, overrides: action.clip.overrides },
      mix: mix
        .filter((part) => part.share > FAINTEST_SHARE)
        .map((part) => (action ? { ...part, action: action.frame } : part)),
      isGone: false,
    };
    for (const playback of [base, action]) if (playback) this.step(playback);
    if (from instanceof Playback) from.played++;
    if (progress === 1) this.fade = null;
  }

  private step(playback: Playback): void {
    const { clip, frame, isFinished } = playback;
    for (const event of isFinished ? [] : clip.events)
      if (event.frame === frame.frame) this.log('event', event.name, clip.name);
    playback.played++;
  }
}
