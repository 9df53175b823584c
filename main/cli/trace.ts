import { NO_RIG, type Rig } from '../../engine/controller/interpreter.ts';
import type { Names } from '../../engine/controller/names.ts';
import { describeFrames, referencesOf } from '../../engine/controller/references.ts';
import {
  eventsOfKind,
  framesOf,
  playThrough,
  type TimedPlay,
} from '../../engine/controller/timeline.ts';
import { InputError } from '../../engine/errors.ts';
import { count } from '../../engine/prose.ts';
import {
  actionArgument,
  load,
  loadRig,
  stateArgument,
  type ControllerOptions,
  type Loaded,
} from './load.ts';
import type { Report } from './report.ts';

interface TraceOptions extends ControllerOptions {
  from: string;
  push: string;
  script?: number;
  seed: number;
}

/** Only the two verbs that run to an animation's edge need the frames, and no stock file has them. */
async function rigFor(loaded: Loaded): Promise<Rig> {
  const needsFrames = loaded.controller.actions.some((action) =>
    [...referencesOf(action).verbs].some((verb) => verb.startsWith('sequenceTo')),
  );
  return needsFrames ? loadRig(loaded) : NO_RIG;
}

export async function trace(path: string, options: TraceOptions): Promise<Report> {
  const { rule, seed, script } = options;
  const loaded = await load(path, options);
  const { controller, names } = loaded;
  const from = stateArgument(loaded, '--from', options.from);
  const isOneName = names.actions.numberOf(options.push) !== undefined;
  const actions = (isOneName ? [options.push] : options.push.split(',')).map((text) =>
    actionArgument(loaded, '--push', text),
  );
  const [first] = actions;
  if (first && script !== undefined && script >= first.scripts.length) {
    const reason = `${names.action(first.id)} has ${count(first.scripts.length, 'script')}, counted from 0`;
    throw new InputError(path, '--script', reason);
  }

  const pushes = actions.map(({ id }, index) => ({
    action: id,
    script: index === 0 ? script : undefined,
  }));
  const timeline = playThrough(controller, { from, pushes, rule, seed }, await rigFor(loaded));
  const { plays, state, cut } = timeline;
  const jumps = eventsOfKind(timeline, 'leg')
    .filter((leg) => !leg.route.found)
    .map((leg) => ({ from: leg.from, to: leg.to, action: leg.action }));
  const missing = [...new Set(eventsOfKind(timeline, 'missing').map((event) => event.action))];

  return {
    json: {
      played: plays.map((play) => {
        const { action, script: chosen, depth, transition, layer } = play;
        return {
          action,
          script: chosen,
          depth,
          transition,
          frames: framesOf(play),
          ...(layer !== null && { layer }),
        };
      }),
      state,
      jumps,
      missing,
      cut,
    },
    lines: () => [
      ...plays.map((play) => describePlay(play, names)),
      ...jumps.map(
        (jump) =>
          `No route from ${names.state(jump.from)} to ${names.state(jump.to)}: the figure jumps.`,
      ),
      ...missing.map((id) => `Action ${id} is called, but does not exist.`),
      ...(cut ? [cut.message] : []),
      `Ends in ${names.state(state)}.`,
    ],
    isFinding: jumps.length > 0 || missing.length > 0 || cut?.reason === 'depth',
  };
}

function describePlay(play: TimedPlay, names: Names): string {
  const details = [
    play.transition && 'hop',
    play.layer !== null && `layer ${play.layer}`,
    play.script !== null && `script ${play.script}`,
    play.spans.length > 0 &&
      `frames ${describeFrames(
        play.spans.map(({ first, last }) => [first, last]),
        8,
      )}`,
  ];
  return `${'  '.repeat(play.depth)}${names.action(play.action)}: ${details.filter(Boolean).join(', ')}`;
}
