import type { Clip } from '../../runtime/clips/clip-set.ts';
import type { ClipEvent } from '../../runtime/clips/model.ts';
import {
  LARGEST_SCALE,
  NO_SETTINGS,
  type ClipEntry,
  type EntityOptions,
  type ModelSettings,
  type SidecarEvent,
} from '../../runtime/clips/settings.ts';
import { mapSteps } from '../../runtime/controller/steps.ts';
import type { ControllerDocument } from '../controller/document.ts';
import { putAction } from '../controller/edits/actions.ts';
import { referencesOf } from '../controller/references.ts';
import { EditError } from '../errors.ts';

export function changeSettings(
  document: ControllerDocument,
  change: Partial<ModelSettings>,
): ControllerDocument {
  return { ...document, model: { ...(document.model ?? NO_SETTINGS), ...change } };
}

export function setEntityOptions(
  document: ControllerDocument,
  change: EntityOptions,
): ControllerDocument {
  const { scale = 1 } = change;
  if (!(scale > 0 && scale <= LARGEST_SCALE))
    throw new EditError(`The scale has to be above 0 and at most ${LARGEST_SCALE}.`);
  return changeSettings(document, { entity: { ...document.model?.entity, ...change } });
}

function changeEntry(
  document: ControllerDocument,
  name: string,
  change: (entry: ClipEntry) => Partial<ClipEntry>,
): ControllerDocument {
  const { entries } = document.model ?? NO_SETTINGS;
  const index = entries.findLastIndex((entry) => entry.name === name);
  const before = entries[index] ?? { name, events: [] };
  const entry = { ...before, ...change(before) };
  return changeSettings(document, {
    entries: index < 0 ? [...entries, entry] : entries.with(index, entry),
  });
}

export function setLoop(
  document: ControllerDocument,
  clip: string,
  loop: boolean,
): ControllerDocument {
  return changeEntry(document, clip, () => ({ loop }));
}

/** With undefined, the clip is as long as its keys again. */
export function setSeconds(
  document: ControllerDocument,
  clip: string,
  seconds: number | undefined,
): ControllerDocument {
  if (seconds !== undefined && !(seconds > 0 && Number.isFinite(seconds)))
    throw new EditError('A clip has to last longer than 0 seconds.');
  return changeEntry(document, clip, () => ({ seconds }));
}

function checked<Event extends ClipEvent>(event: Event): Event {
  if (event.name === '') throw new EditError('An event needs a name.');
  if (!(event.time >= 0 && Number.isFinite(event.time)))
    throw new EditError('An event’s time is a number of seconds from 0 up.');
  return event;
}

function isSameEvent(one: ClipEvent, other: ClipEvent): boolean {
  return one.name === other.name && Math.fround(one.time) === Math.fround(other.time);
}

/** For an event that is about to change: notes what it was read as, so that its comments can follow it. */
export function withOrigin(event: SidecarEvent, clip: string): SidecarEvent {
  const { name, time, origin = { clip, name, time } } = event;
  return { ...event, origin };
}

/** Adds them at the end of the entry. One that the clip already has is left out. */
export function addEvents(
  document: ControllerDocument,
  clip: Clip,
  events: readonly ClipEvent[],
): ControllerDocument {
  const fresh = events
    .map(({ name, time }) => checked({ name, time, origin: null }))
    .filter(
      (event, index, all) =>
        ![...clip.events, ...all.slice(0, index)].some((other) => isSameEvent(event, other)),
    );
  if (fresh.length === 0) return document;
  return changeEntry(document, clip.key, (entry) => ({ events: [...entry.events, ...fresh] }));
}

export function changeEvent(
  document: ControllerDocument,
  clip: string,
  index: number,
  change: Partial<ClipEvent>,
): ControllerDocument {
  return changeEntry(document, clip, ({ events }) => {
    const before = events[index];
    if (!before) throw new EditError('That event is no longer there.');
    const event: SidecarEvent = checked({ ...withOrigin(before, clip), ...change });
    if (events.some((other, place) => place !== index && isSameEvent(event, other)))
      throw new EditError(`This clip already has "${event.name}" at that time.`);
    return { events: events.with(index, event) };
  });
}

/** With any exact repeats of them, which show as one. */
export function deleteEvents(
  document: ControllerDocument,
  clip: string,
  doomed: readonly ClipEvent[],
): ControllerDocument {
  return changeEntry(document, clip, ({ events }) => ({
    events: events.filter((event) => !doomed.some((other) => isSameEvent(event, other))),
  }));
}

export function dropEntry(document: ControllerDocument, name: string): ControllerDocument {
  const { entries } = document.model ?? NO_SETTINGS;
  return changeSettings(document, { entries: entries.filter((entry) => entry.name !== name) });
}

export type Playback = Pick<ClipEntry, 'loop' | 'seconds'>;

/**
 * After a clip was renamed in the model: points its entry, its steps, its cuts and the default clip at the new name.
 * If that name has an entry too, it keeps its own loop flag and length, unless `chosen` gives others.
 */
export function retarget(
  before: ControllerDocument,
  from: string,
  to: string,
  chosen: Playback = {},
): ControllerDocument {
  if (from === to) return before;
  const { entries } = before.model ?? NO_SETTINGS;
  const lost = entries.findLast(({ name }) => name === from);
  let document = before;
  if (lost) {
    const others = entries.filter(({ name }) => name !== to);
    const kept = entries.findLast(({ name }) => name === to);
    const events = [
      ...(kept?.events ?? []),
      ...lost.events.map((event) => withOrigin(event, from)),
    ];
    const moved = {
      name: to,
      loop: chosen.loop ?? kept?.loop ?? lost.loop,
      seconds: chosen.seconds ?? kept?.seconds ?? lost.seconds,
      events,
      movedFrom: lost.movedFrom ?? from,
    };
    document = changeSettings(document, { entries: others.with(others.indexOf(lost), moved) });
  }
  const madeClips = before.model?.madeClips?.map((clip) =>
    clip.kind === 'cut' && clip.of === from ? { ...clip, of: to } : clip,
  );
  if (madeClips) document = changeSettings(document, { madeClips });
  if (before.model?.closedLoops?.includes(from))
    document = setClosed(setClosed(document, from, false), to, true);
  if (before.model?.entity.default_clip === from)
    document = setEntityOptions(document, { default_clip: to });
  for (const action of before.controller.actions) {
    if (!referencesOf(action).clips.has(from)) continue;
    const scripts = action.scripts.map((script) => ({
      ...script,
      steps: mapSteps(script.steps, (step) =>
        step.kind === 'clip' && step.clip === from ? { ...step, clip: to } : step,
      ),
    }));
    document = putAction(document, { ...action, scripts });
  }
  return document;
}

export function setClosed(
  document: ControllerDocument,
  key: string,
  isClosed: boolean,
): ControllerDocument {
  const others = document.model?.closedLoops?.filter((other) => other !== key) ?? [];
  return changeSettings(document, { closedLoops: isClosed ? [...others, key] : others });
}
