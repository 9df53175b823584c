import { isOrdinaryState } from '../../../runtime/controller/model.ts';
import { callScript, framesScript, type FrameRange } from '../../../runtime/controller/steps.ts';
import { EditError } from '../../errors.ts';
import { effectiveController, type ControllerDocument } from '../document.ts';
import { namesOf } from '../names.ts';
import { addAction, nextActionId, requireAction } from './actions.ts';
import { freeName } from './labels.ts';
import { addScript, checkFrameRange } from './scripts.ts';
import { addState, nextStateNumber } from './states.ts';

export interface Motion {
  name: string;
  frames: FrameRange;
  /** The part of `frames` that repeats. What comes before leads in, and what comes after leads out. */
  loop: FrameRange;
  /** The existing state that the motion starts from and returns to. */
  anchor: number;
  /** The action that gains a script which plays the motion. */
  host: number;
}

export interface AddedMotion {
  document: ControllerDocument;
  state: number;
  actions: { enter: number; leave: number; loop: number };
  hostScript: number;
}

export function middleThird([first, last]: FrameRange): FrameRange {
  const third = Math.round((last - first) / 3);
  return [first + third, last - third];
}

/** Hangs existing frames from a state, as a new state with its way in, loop and way out. */
export function addMotion(before: ControllerDocument, motion: Motion): AddedMotion {
  const { frames, loop, anchor, host } = motion;
  const name = motion.name.trim();
  checkFrameRange(frames);
  checkFrameRange(loop);
  const direction = frames[1] < frames[0] ? -1 : 1;
  const stops = [frames[0], ...loop, frames[1]].map((frame) => frame * direction);
  if (stops.some((stop, index) => stop < (stops[index - 1] ?? stop))) {
    throw new EditError(
      `The loop has to lie within frames ${frames[0]} to ${frames[1]}, in their order.`,
    );
  }
  if (!isOrdinaryState(effectiveController(before), anchor)) {
    throw new EditError(
      'Hang the motion from an ordinary state: no route passes through the neutral or wildcard state.',
    );
  }
  const hostScript = requireAction(before, host).scripts.length;
  const state = nextStateNumber(before);
  let document = addState(before, { name });

  const link = (from: number, to: number, range: FrameRange, suffix: string): number => {
    const id = nextActionId(document);
    const actionName = name && freeName(`${name} ${suffix}`, namesOf(document).actions);
    document = addAction(document, {
      from,
      to,
      scripts: [framesScript(...range)],
      name: actionName,
    });
    return id;
  };
  const actions = {
    enter: link(anchor, state, [frames[0], loop[0]], 'in'),
    leave: link(state, anchor, [loop[1], frames[1]], 'out'),
    loop: link(state, state, loop, 'loop'),
  };
  return {
    document: addScript(document, host, callScript(actions.loop)),
    state,
    actions,
    hostScript,
  };
}
