import { Vector3 } from 'three';
import { ease, range, TURN } from '../numbers.ts';
import type { Bone } from '../skeleton.ts';
import { add, blend, type Motion, type Pose } from './pose.ts';
import { locate, solve } from './rig.ts';
import { posedTracks, type Track } from './tracks.ts';

export interface Clip {
  name: string;
  loop: boolean;
  seconds: number;
  events?: Record<string, number>;
  /** Each track's keys are spread evenly over the clip. */
  tracks: () => Track[];
}

export interface Action {
  seconds: number;
  /** Keys a second. */
  rate: 20 | 40;
  motion: Motion;
  events?: Record<string, number>;
}

const STEP = 0.025;

/** How much each past moment still pulls on a spring that rings at 3 Hz. */
const ECHOES = range(16).map(
  (step) => Math.exp(-8 * step * STEP) * Math.sin(TURN * 3 * step * STEP),
);
const ECHO_SUM = ECHOES.reduce((sum, echo) => sum + echo);

/** What ears and tail trail behind. */
function leaders(pose: Pose): Pose {
  const joints = solve(pose);
  const head = locate(joints, 'head');
  const crown = new Vector3(0, 0.2, 0).applyQuaternion(head.rotation).add(head.translation);
  return {
    earsBack: -150 * (crown.z + (pose.travel ?? 0) * 0.25),
    earsOut: -190 * crown.y,
    leftEarOut: 170 * crown.x,
    rightEarOut: -170 * crown.x,
    tailCurl: 220 * (pose.up ?? 0) + 0.4 * ((pose.pitch ?? 0) + (pose.tailLift ?? 0)),
    tailBend: 0.4 * (pose.tailSwing ?? 0),
  };
}

/** The spring reads only the recent past and keeps no state, so a loop closes by itself. */
function followThrough(motion: Motion, time: number): Pose {
  const lag = add(
    blend({}, leaders(motion(time)), -1),
    ...ECHOES.map((echo, step) => blend({}, leaders(motion(time - step * STEP)), echo / ECHO_SUM)),
  );
  return Object.fromEntries(
    Object.entries(lag).map(([name, angle]) => [name, 32 * Math.tanh(angle / 32)]),
  );
}

function repeated({ motion, seconds }: Action): Motion {
  return (time) => motion(time - seconds * Math.floor(time / seconds));
}

function loopPose(action: Action, time: number): Pose {
  return add(action.motion(time), followThrough(repeated(action), time));
}

const keyTimes = ({ seconds, rate }: Action): number[] =>
  range(Math.round(seconds * rate)).map((key) => key / rate);

/** With `bones`, an overlay that keys only their rotations. */
export function loop(name: string, action: Action, bones?: Bone[]): Clip {
  const tracks = (): Track[] => {
    const all = posedTracks([...keyTimes(action), 0].map((time) => loopPose(action, time)));
    return bones
      ? all.filter(({ bone, path }) => path === 'rotation' && bones.some((it) => it === bone))
      : all;
  };
  return { name, loop: true, seconds: action.seconds, events: action.events, tracks };
}

/** Plays once, from the first pose of one loop to the first pose of another. */
export function link(name: string, from: Action, to: Action, action: Action): Clip {
  const { seconds, motion, events } = action;
  const tracks = (): Track[] => {
    const history: Motion = (time) => (time <= 0 ? repeated(from)(time) : motion(time));
    const settled = followThrough(repeated(to), 0);
    const poses = keyTimes(action).map((time) =>
      add(
        history(time),
        blend(followThrough(history, time), settled, ease(seconds - 0.2, seconds, time)),
      ),
    );
    return posedTracks([...poses, add(loopPose(to, 0), { travel: motion(seconds).travel ?? 0 })]);
  };
  return { name, loop: false, seconds, events, tracks };
}
