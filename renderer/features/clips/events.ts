import { addEvents, changeEvent, deleteEvents } from '../../../engine/clips/edits.ts';
import { frameRateOf, snapToFrame } from '../../../engine/clips/frames.ts';
import type { Clip, Marker } from '../../../runtime/clips/clip-set.ts';
import type { ClipEvent } from '../../../runtime/clips/model.ts';
import { benchClip, seekBench, useBench } from '../../scope/bench.ts';
import { edit } from '../../scope/document.ts';
import { currentClips } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { focusField, showTab } from '../../scope/view.ts';

export function frameRate(): number {
  const set = currentClips();
  return set ? frameRateOf(set.skeleton) : 1;
}

export function selectedEvent(): Marker | undefined {
  const { event } = useBench.getState();
  return event === null ? undefined : benchClip()?.events.find(({ index }) => index === event);
}

export function renameEvent(): void {
  focusField(`event-name-${useBench.getState().event}`);
}

/** At the playhead, unless a time is given. The cursor goes to its name. */
export function addEvent(at = useBench.getState().time): void {
  const clip = benchClip();
  if (!clip) return;
  const time = snapToFrame(at, clip, frameRate());
  let name = 'event';
  for (let copy = 2; clip.events.some((event) => event.name === name); copy++)
    name = `event_${copy}`;
  edit('Add event', (document) => addEvents(document, clip, [{ name, time }]));
  showTab('events');
  seekBench(time);
  useBench.setState({
    event: benchClip()?.events.find((event) => event.name === name)?.index ?? null,
  });
  renameEvent();
}

/** At the playhead, as a new event is. */
export function pasteEvent({ name }: ClipEvent): void {
  const clip = benchClip();
  if (!clip) return;
  const time = snapToFrame(useBench.getState().time, clip, frameRate());
  if (!edit('Paste event', (document) => addEvents(document, clip, [{ name, time }]))) return;
  if (benchClip() === clip) return notify(`"${name}" is at the playhead already.`);
  showTab('events');
  seekBench(time);
  const pasted = benchClip()?.events.find((event) => event.name === name && event.time === time);
  useBench.setState({ event: pasted?.index ?? null });
}

export function editEvent(clip: Clip, { index }: Marker, change: Partial<ClipEvent>): void {
  if (index === null) return;
  const label = 'name' in change ? 'Rename event' : 'Move event';
  if (
    edit(label, (document) => changeEvent(document, clip.key, index, change)) &&
    change.time !== undefined
  )
    seekBench(change.time);
}

export function deleteEvent(marker = selectedEvent()): void {
  const clip = benchClip();
  if (!clip || !marker || marker.index === null) return;
  edit('Delete event', (document) => deleteEvents(document, clip.key, [marker]));
  useBench.setState({ event: null });
}
