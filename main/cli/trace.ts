import { actionsArgument, stateArgument } from '../../engine/controller/arguments.ts';
import { describeFrames, referencesOf } from '../../engine/controller/references.ts';
import {
  eventsOfKind,
  framesOf,
  playThrough,
  type TimedPlay,
} from '../../engine/controller/timeline.ts';
import { InputError } from '../../engine/errors.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import type { Names } from '../../runtime/controller/names.ts';
import type { RunEvent } from '../../runtime/controller/run-events.ts';
import { loadController, loadRig, type ControllerOptions, type Loaded } from './load.ts';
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
  return needsFrames || loaded.clips ? loadRig(loaded) : NO_RIG;
}

/** A trace that is cut has millions of events, and most of its time would go into keeping them. */
function isReported(event: RunEvent): boolean {
  if (event.kind === 'leg') return !event.route.found;
  return event.kind === 'start' || event.kind === 'end' || event.kind === 'missing';
}

export async function trace(path: string, options: TraceOptions): Promise<Report> {
  const { rule, seed, script } = options;
  const loaded = await loadController(path, options);
  const { controller, names } = loaded;
  const from = stateArgument(loaded, '--from', options.from);
  const actions = actionsArgument(loaded, '--push', options.push);
  const [first] = actions;
  if (first && script !== undefined && script >= first.scripts.length) {
    const reason = `${names.action(first.id)} has ${count(first.scripts.length, 'script')}, counted from 0`;
    throw new InputError(path, '--script', reason);
  }

  const pushes = actions.map(({ id }, index) => ({
    action: id,
    script: index === 0 ? script : undefined,
  }));
  const request = { from, pushes, rule, seed, skipsMarkers: true, keeps: isReported };
  const timeline = playThrough(controller, request, await rigFor(loaded));
  const { plays, state, cut } = timeline;
  const jumps = eventsOfKind(timeline, 'leg')
    .filter((leg) => !leg.route.found)
    .map((leg) => ({ from: leg.from, to: leg.to, action: leg.action }));
  const lost = eventsOfKind(timeline, 'clip').filter(({ isMissing }) => isMissing);
  const missingClips = [...new Set(lost.map(({ clip }) => clip))];
  const missing = [...new Set(eventsOfKind(timeline, 'missing').map((event) => event.action))];

  return {
    get json() {
      const played = plays.map((play) => entryOf(play, Boolean(loaded.clips)));
      return { played, state, jumps, missing, cut };
    },
    lines: () => [
      ...plays.map((play) => describePlay(play, names)),
      ...jumps.map(
        (jump) =>
          `No route from ${names.state(jump.from)} to ${names.state(jump.to)}: the figure jumps.`,
      ),
      ...missing.map((id) => `Action ${id} is called, but does not exist.`),
      ...missingClips.map((clip) => `The model has no clip "${clip}".`),
      ...(cut ? [cut.message] : []),
      `Ends in ${names.state(state)}.`,
    ],
    isFinding:
      jumps.length > 0 || missing.length + missingClips.length > 0 || cut?.reason === 'depth',
  };
}

function entryOf(play: TimedPlay, hasClips: boolean): object {
  const { action, script, depth, transition, layer } = play;
  const entry = { action, script, depth, transition, frames: framesOf(play) };
  if (!hasClips && layer === null) return entry;
  return {
    ...entry,
    ...(hasClips && { clips: clipsIn(play), at: Number(play.at.toFixed(6)) }),
    ...(layer !== null && { layer }),
  };
}

function clipsIn({ spans }: TimedPlay): string[] {
  return spans.filter((span) => span.kind === 'clip').map(({ clip }) => clip);
}

function describePlay(play: TimedPlay, names: Names): string {
  const ranges = play.spans
    .filter((span) => span.kind === 'frames')
    .map(({ first, last }) => [first, last] as const);
  const clips = [...new Set(clipsIn(play))];
  const details = [
    play.transition && 'hop',
    play.layer !== null && `layer ${play.layer}`,
    play.script !== null && `script ${play.script}`,
    ranges.length > 0 && `frames ${describeFrames(ranges, 8)}`,
    clips.length > 0 && `clip ${listOf(clips)}`,
  ];
  return `${'  '.repeat(play.depth)}${names.action(play.action)}: ${details.filter(Boolean).join(', ')}`;
}
