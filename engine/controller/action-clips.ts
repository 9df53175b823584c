import type { ClipEntry, SidecarEvent } from '../../runtime/clips/settings.ts';
import { count, listOf } from '../../runtime/common/prose.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import { shapeOf, type Action } from '../../runtime/controller/model.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import { cueName } from '../../runtime/controller/vocabulary.ts';
import { effectiveController, type ControllerDocument } from './document.ts';
import { namesOf } from './names.ts';
import { hubState } from './suggestions.ts';
import { eventsOfKind, playThrough, type Timeline } from './timeline.ts';

export interface ActionClipSource {
  document: ControllerDocument;
  actions: readonly Action[];
  rule: Rule;
  rig: Rig;
  /** By number. A sound that has none goes by its number. */
  soundNames: readonly (string | null)[];
}

const LONGEST_CLIP_SECONDS = 60;

const inMilliseconds = (seconds: number): number => Number(seconds.toFixed(3));

/** Its cues and sounds, as a clip's events. */
export function eventsOf(
  timeline: Timeline,
  soundNames: ActionClipSource['soundNames'],
): SidecarEvent[] {
  return timeline.events.flatMap((event) => {
    const time = inMilliseconds(event.at);
    if (event.kind === 'cue') return [{ name: cueName(event.cue), time }];
    if (event.kind !== 'sound') return [];
    return [{ name: `sound:${soundNames[event.sound] ?? event.sound}`, time }];
  });
}

function remark(ids: ReadonlySet<number>, text: string): string[] {
  return ids.size > 0 ? [`${text}: ${count(ids.size, 'action')} (${listOf([...ids])}).`] : [];
}

/** A clip for each script of each action, as one push plays it. `notes` say what a clip cannot hold. */
export function clipsOfActions(source: ActionClipSource): {
  entries: ClipEntry[];
  notes: string[];
} {
  const { document, rule, rig } = source;
  const [controller, names] = [effectiveController(document), namesOf(document)];
  const hub = hubState(controller);
  const entries = new Map<string, ClipEntry>();
  const [cut, broken, empty] = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (const action of new Set(source.actions)) {
    const { id } = action;
    const from = action.from === controller.wildcard ? hub : action.from;
    const stem = names.actions.uniqueNameOf(id) ?? `action${id}`;
    if (action.scripts.length === 0) empty.add(id);
    for (const script of action.scripts.keys()) {
      const request = { from, rule, seed: DEFAULT_SEED, mostSeconds: LONGEST_CLIP_SECONDS };
      const timeline = playThrough(
        controller,
        { ...request, pushes: [{ action: id, script }] },
        rig,
      );
      if (timeline.cut) cut.add(id);
      if (eventsOfKind(timeline, 'missing').length > 0) broken.add(id);
      let name = script === 0 ? stem : `${stem}_script${script}`;
      while (entries.has(name)) name += '_';
      entries.set(name, {
        name,
        seconds: inMilliseconds(timeline.seconds),
        loop: shapeOf(controller, action) === 'loop',
        events: eventsOf(timeline, source.soundNames),
      });
    }
  }
  const notes = [
    ...(rig === NO_RIG
      ? ['The frames were not found, so lengths rest on the scripts alone and may be off.']
      : []),
    ...remark(cut, 'Cut short, being endless or very long'),
    ...remark(broken, 'Incomplete, as an action that is called is missing'),
    ...remark(empty, 'Left out, having no script'),
  ];
  return { entries: [...entries.values()], notes };
}
