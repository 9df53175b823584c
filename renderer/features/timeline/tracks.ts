import type { Performance } from '../../../engine/ballz/glue.ts';
import type { Turn } from '../../../engine/controller/dialog-scene.ts';
import { describeJoin, describeMismatch, type Join } from '../../../engine/controller/joins.ts';
import { describeFrames } from '../../../engine/controller/references.ts';
import {
  eventsOfKind,
  type TimedPlay,
  type Timeline,
} from '../../../engine/controller/timeline.ts';
import { NO_DESCRIPTIONS } from '../../../engine/describe/description.ts';
import { soundLabel, type SoundNames } from '../../../formats/sound/list.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import type { NameTable, Names } from '../../../runtime/controller/names.ts';
import { ticksIn, type Span } from '../../../runtime/controller/player.ts';
import type { Source } from '../../../runtime/controller/run-events.ts';
import { cueName } from '../../../runtime/controller/vocabulary.ts';
import type { SelectionState } from '../../scope/selection.ts';

/** In ticks. A marker has no length of its own, and may use the room up to `end` for its text. */
export interface Block {
  kind: 'state' | 'action' | 'hop' | 'layer' | 'frames' | 'cue' | 'sound' | 'jump' | 'join';
  start: number;
  end: number;
  text: string;
  /** For a state or an action with no name. */
  guess?: string | undefined;
  hint?: string | undefined;
  selects: Partial<SelectionState>;
}

export interface Track {
  title: string;
  blocks: Block[];
}

type Marker = Pick<Block, 'text' | 'hint' | 'selects'> & { at: number; isFault?: boolean };

function labelled(number: number, name: string | undefined): string {
  return name ? `${number} ${name}` : String(number);
}

function stepOf({ play, path }: Source): Partial<SelectionState> {
  return { actions: [play.action], script: play.script ?? 0, step: path };
}

export function tracksOf(
  timeline: Timeline,
  names: Names,
  joins: readonly Join[] = [],
  soundNames: SoundNames = [],
  clipLabel = (key: string): string => key,
  guesses = NO_DESCRIPTIONS,
): Track[] {
  // A model's users go by names, and a modder by the game's numbers.
  const shown = (table: NameTable, number: number): string =>
    (names.hasModel ? table.nameOf(number) : undefined) ?? labelled(number, table.nameOf(number));
  const guessAt = (kind: 'states' | 'actions', number: number): string | undefined =>
    names[kind].nameOf(number) ? undefined : guesses[kind].get(number)?.text;
  const last = ticksIn(timeline.seconds);
  const playBlock = (play: TimedPlay): Block => ({
    kind: play.layer !== null ? 'layer' : play.transition ? 'hop' : 'action',
    start: ticksIn(play.at),
    end: ticksIn(play.until),
    text: shown(names.actions, play.action),
    guess: guessAt('actions', play.action),
    selects: { actions: [play.action], script: play.script ?? 0 },
  });
  const playTracks = (
    plays: TimedPlay[],
    key: 'depth' | 'layer',
    title: (number: number) => string,
  ): Track[] =>
    [...groupBy(plays, (play) => play[key] ?? 0)]
      .sort(([one], [other]) => one - other)
      .map(([number, group]) => ({ title: title(number), blocks: group.map(playBlock) }));
  const markers = (kind: Block['kind'], events: Marker[]): Block[] =>
    [...groupBy(events, ({ at }) => ticksIn(at))].map(([start, together], index, all) => ({
      kind: together.some(({ isFault }) => isFault) ? 'jump' : kind,
      hint: together[0]?.hint,
      start,
      end: all[index + 1]?.[0] ?? last,
      text: together.map(({ text }) => text).join(', '),
      selects: together[0]?.selects ?? {},
    }));

  const states = timeline.stateChanges.map(({ at, state }, index, all): Block => ({
    kind: 'state',
    start: ticksIn(at),
    end: ticksIn(all[index + 1]?.at ?? timeline.seconds),
    text: shown(names.states, state),
    guess: guessAt('states', state),
    selects: { states: [state] },
  }));
  const spanBlock = (span: Span): Block => ({
    kind: 'frames',
    start: Math.max(0, ticksIn(span.at)),
    end: Math.min(last, ticksIn(span.at + span.seconds)),
    text:
      span.kind === 'frames'
        ? describeFrames([[span.first, span.last]])
        : span.blend
          ? `blend by ${listOf(span.blend.inputs)}`
          : clipLabel(span.clip),
    selects: stepOf(span),
  });
  const frames = timeline.mainSpans
    .filter((span) => span.kind === 'frames' || span.options.layer === 0)
    .map(spanBlock);
  const overlays = eventsOfKind(timeline, 'clip').filter((span) => span.options.layer > 0);
  const joinMarkers = joins.map((join) => ({
    at: join.after.at,
    text: `${describeMismatch(join.mismatch)}${join.isPop ? ' pop' : ''}`,
    hint: describeJoin(join),
    isFault: join.isPop,
    selects: stepOf(join.after),
  }));
  const faults = timeline.events.flatMap((event): Marker[] => {
    if (event.kind === 'missing')
      return [
        {
          at: event.at,
          text: `no action ${event.action}`,
          selects: { actions: event.caller ? [event.caller.action] : [] },
        },
      ];
    if (event.kind === 'clip' && event.isMissing)
      return [{ at: event.at, text: `no clip ${event.clip}`, selects: stepOf(event) }];
    if (event.kind !== 'leg' || event.route.found) return [];
    return [
      {
        at: event.at,
        text: `no route ${[event.from, event.to].map((state) => (names.hasModel ? shown(names.states, state) : state)).join(' → ')}`,
        selects: { states: [event.from, event.to] },
      },
    ];
  });

  return [
    { title: 'State', blocks: states.filter(({ start, end }) => end > start) },
    { title: 'Faults', blocks: markers('jump', faults) },
    ...playTracks(
      timeline.plays.filter((play) => play.layer === null),
      'depth',
      (depth) => (depth === 0 ? 'Push' : depth === 1 ? 'Calls' : `Calls ${depth}`),
    ),
    ...playTracks(
      timeline.plays.filter((play) => play.layer !== null),
      'layer',
      (layer) => `Layer ${layer}`,
    ),
    {
      title: timeline.opening ? 'Clips' : 'Frames',
      blocks: frames.filter(({ start, end }) => end > start),
    },
    ...[...groupBy(overlays, (span) => span.options.layer)]
      .sort(([one], [other]) => one - other)
      .map(([layer, spans]) => ({ title: `Clips ${layer}`, blocks: spans.map(spanBlock) })),
    { title: 'Joins', blocks: markers('join', joinMarkers) },
    {
      title: 'Events',
      blocks: markers(
        'cue',
        eventsOfKind(timeline, 'marker').map(({ at, name }) => ({ at, text: name, selects: {} })),
      ),
    },
    {
      title: 'Cues',
      blocks: markers(
        'cue',
        eventsOfKind(timeline, 'cue').map((event) => ({
          at: event.at,
          text: cueName(event.cue),
          selects: stepOf(event),
        })),
      ),
    },
    {
      title: 'Sounds',
      blocks: markers(
        'sound',
        eventsOfKind(timeline, 'sound').map((event) => ({
          at: event.at,
          text: soundLabel(event.sound, soundNames),
          hint: `sound ${labelled(event.sound, soundNames[event.sound] ?? undefined)}`,
          selects: stepOf(event),
        })),
      ),
    },
  ].filter((track) => track.blocks.length > 0);
}

/** A row for each pet of a dialog. */
export function dialogTracksOf({ dialog }: Performance): Track[] {
  const blocksOf = (turns: readonly Turn[], selects: Block['selects']): Block[] =>
    turns.map(({ isListening, at, until }) => ({
      kind: isListening ? 'hop' : 'action',
      start: ticksIn(at),
      end: ticksIn(until),
      text: isListening ? 'waits' : 'acts',
      hint: isListening ? 'Waits until the other pet is done' : 'Its turn',
      selects,
    }));
  return dialog
    ? [
        { title: 'This pet', blocks: blocksOf(dialog.turns, {}) },
        {
          title: 'Partner',
          blocks: blocksOf(dialog.other.turns, { actions: [dialog.other.action] }),
        },
      ]
    : [];
}
