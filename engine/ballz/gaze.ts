import { clamp } from '../../runtime/common/collections.ts';
import { drawBetween, seededRandom } from '../../runtime/common/random.ts';
import type { TimedEvent } from '../../runtime/controller/player.ts';
import type { LookTarget } from '../../runtime/controller/run-events.ts';
import { FUDGERS } from '../controller/petz-words.ts';
import { CUES } from '../../runtime/controller/vocabulary.ts';
import { DEFAULT_RATE, RATE_SCALE } from '../controller/heading.ts';
import type { Angles } from './rotation.ts';

/** A turn away from straight ahead, and how fully, from 0 to 1, the viewer is faced besides. */
export interface Aim extends Angles {
  atViewer: number;
}

/** What scripts add to the frames' own head and eyes. */
export interface Gaze {
  head: Aim;
  eyes: Aim;
  /** How far the right and the left eye are shut, from 0 to 1. */
  lids: readonly number[];
}

const STRAIGHT: Aim = { tilt: 0, turn: 0, roll: 0, atViewer: 0 };

export const ASLEEP: Gaze = { head: STRAIGHT, eyes: STRAIGHT, lids: [1, 1] };

/** The most that a look moves in a tick: in 256ths of a turn, and in its share of facing the viewer. */
const LOOK_SPEED = { angle: 5, share: 0.2 };

/** How far to the side, and up or down, an unknown place is taken to lie. */
const ELSEWHERE = { turn: 32, tilt: 14 };

/** In percent. */
const SHUT = 100;

type Channel = keyof Angles | 'rightLid' | 'leftLid';

const CHANNELS_OF_FUDGER: Record<string, readonly Channel[]> = {
  headRotation: ['turn'],
  headTilt: ['tilt'],
  headCock: ['roll'],
  rEyelidHeight: ['rightLid'],
  lEyelidHeight: ['leftLid'],
  bothEyelidHeights: ['rightLid', 'leftLid'],
  // Despite its name, this is the one that the cat sets to 100 to sleep and to sneeze.
  bothEyelidTilts: ['rightLid', 'leftLid'],
};
const ALL_FUDGERS = FUDGERS.indexOf('allFudgers');
const LOOKING_CUES = [CUES.indexOf('lookAtInterest'), CUES.indexOf('lookAtInteractor')];

/** Past a half turn either way, a drift would only have further to come back. */
const MOST_ANGLE = 128;

function towards(value: number, target: number, most: number): number {
  return Math.abs(target - value) <= most ? target : value + Math.sign(target - value) * most;
}

class HeadFudger {
  value = 0;
  private target = 0;
  private drift = 0;
  private rate = DEFAULT_RATE;

  set(setting: Extract<TimedEvent, { kind: 'fudge' }>['setting'], value: number): void {
    const angle = clamp(value, -MOST_ANGLE, MOST_ANGLE);
    if (setting === 'rate') this.rate = Math.abs(value);
    else if (setting === 'drift') this.drift = angle;
    else if (setting === 'reset') [this.target, this.drift, this.rate] = [0, 0, DEFAULT_RATE];
    else [this.target, this.drift] = [angle, 0];
    if (setting === 'now') this.value = angle;
  }

  tick(): void {
    if (this.drift === 0) this.value = towards(this.value, this.target, this.rate / RATE_SCALE);
    else this.value = this.target = clamp(this.value + this.drift, -MOST_ANGLE, MOST_ANGLE);
  }
}

function aimAt(target: LookTarget, tick: number): Aim {
  if (target === 'forward') return STRAIGHT;
  if (target === 'viewer') return { ...STRAIGHT, atViewer: 1 };
  // Not drawn from the run's own numbers, which stored seeds depend on.
  const random = seededRandom(tick);
  const turn = drawBetween(random, -ELSEWHERE.turn, ELSEWHERE.turn);
  return { ...STRAIGHT, turn, tilt: drawBetween(random, -ELSEWHERE.tilt, ELSEWHERE.tilt) };
}

function eased(aim: Aim, wanted: Aim): Aim {
  return {
    tilt: towards(aim.tilt, wanted.tilt, LOOK_SPEED.angle),
    turn: towards(aim.turn, wanted.turn, LOOK_SPEED.angle),
    roll: 0,
    atViewer: towards(aim.atViewer, wanted.atViewer, LOOK_SPEED.share),
  };
}

function isStraight({ tilt, turn, roll, atViewer }: Aim): boolean {
  return tilt === 0 && turn === 0 && roll === 0 && atViewer === 0;
}

/** Follows the fudgers of the head and the eyelids, and the look verbs, a tick at a time. */
export class GazeTracker {
  private readonly fudgers = {
    tilt: new HeadFudger(),
    turn: new HeadFudger(),
    roll: new HeadFudger(),
    rightLid: new HeadFudger(),
    leftLid: new HeadFudger(),
  };
  private wanted: Omit<Gaze, 'lids'> = { head: STRAIGHT, eyes: STRAIGHT };
  private shown = this.wanted;

  /** Null while head and eyes are as the frames have them. */
  follow(tick: number, events: readonly TimedEvent[]): Gaze | null {
    for (const event of events) this.take(event, tick);
    const { tilt, turn, roll, rightLid, leftLid } = this.fudgers;
    for (const fudger of [tilt, turn, roll, rightLid, leftLid]) fudger.tick();
    const lids = [rightLid, leftLid].map(({ value }) => clamp(value / SHUT, 0, 1));
    const head = eased(this.shown.head, this.wanted.head);
    const eyes = eased(this.shown.eyes, this.wanted.eyes);
    this.shown = { head, eyes };
    const fudged = {
      tilt: head.tilt + tilt.value,
      turn: head.turn + turn.value,
      roll: roll.value,
      atViewer: head.atViewer,
    };
    return isStraight(fudged) && isStraight(eyes) && !lids.some(Boolean)
      ? null
      : { head: fudged, eyes, lids };
  }

  private take(event: TimedEvent, tick: number): void {
    if (event.kind === 'look') this.look(aimAt(event.target, tick), event.isEyesOnly);
    else if (event.kind === 'cue' && LOOKING_CUES.includes(event.cue))
      this.look(aimAt('viewer', tick), false);
    else if (event.kind === 'leg' && event.depth === 0) {
      // In the game the pet's brain takes the head back. Without that, one look would last for good.
      this.look(STRAIGHT, false);
      this.resetFudgers();
    } else if (event.kind === 'fudge') {
      for (const channel of CHANNELS_OF_FUDGER[FUDGERS[event.fudger] ?? ''] ?? [])
        this.fudgers[channel].set(event.setting, event.value);
      if (event.fudger === ALL_FUDGERS && event.setting === 'reset') this.resetFudgers();
    }
  }

  private look(aim: Aim, isEyesOnly: boolean): void {
    this.wanted = isEyesOnly
      ? { head: this.wanted.head, eyes: aim }
      : { head: aim, eyes: { ...STRAIGHT, atViewer: aim.atViewer } };
  }

  private resetFudgers(): void {
    for (const fudger of Object.values(this.fudgers)) fudger.set('reset', 0);
  }
}
