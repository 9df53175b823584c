import { hasCapability } from '../../documents/kinds.ts';
import { ballzRig } from '../../engine/ballz/pose.ts';
import { liveStates } from '../../engine/controller/document.ts';
import { describeCreature } from '../../engine/describe/describe.ts';
import { NO_DESCRIPTIONS, type Descriptions } from '../../engine/describe/description.ts';
import { searchDocument } from '../../engine/describe/search.ts';
import { InputError } from '../../engine/errors.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import {
  loadController,
  loadFrames,
  loadSoundNames,
  type ControllerOptions,
  type Loaded,
} from './load.ts';
import type { Report } from './report.ts';

async function described(loaded: Loaded): Promise<Descriptions & { rig: Rig; notes: string[] }> {
  if (!hasCapability(loaded.opened, 'frames'))
    return { ...NO_DESCRIPTIONS, rig: NO_RIG, notes: [] };
  const frames = await loadFrames(loaded);
  return {
    ...describeCreature(loaded.controller, frames, await loadSoundNames(loaded)),
    rig: frames ? ballzRig(frames) : NO_RIG,
    notes: frames
      ? []
      : ['Its frames were not found, so nothing is known of postures or movement.'],
  };
}

function lineOf(
  { names }: Loaded,
  descriptions: Descriptions,
  kind: 'states' | 'actions',
  id: number,
): string {
  const [name, guess] = [names[kind].nameOf(id), descriptions[kind].get(id)?.text];
  return [`${kind.slice(0, -1)} ${id}`, name, guess && `(${guess})`].filter(Boolean).join('  ');
}

export async function describe(path: string, options: ControllerOptions): Promise<Report> {
  const loaded = await loadController(path, options);
  if (!hasCapability(loaded.opened, 'frames'))
    throw new InputError(
      path,
      null,
      'describe is for Petz creatures; "segue inspect" lists a model’s clips',
    );
  const all = await described(loaded);
  const states = liveStates(loaded.document).flatMap((id) => all.states.get(id) ?? []);
  const actions = [...all.actions.values()];
  return {
    json: {
      states: states.map(({ id, posture, text }) => ({ id, posture, description: text })),
      actions: actions.map(({ id, text, tags, sounds }) => ({
        id,
        description: text,
        tags: [...Object.keys(tags), ...sounds],
      })),
    },
    lines: () => [
      ...all.notes,
      'What stands in brackets is a guess, from the frames and the sounds.',
      ...states.map(({ id }) => lineOf(loaded, all, 'states', id)),
      ...actions.map(({ id }) => lineOf(loaded, all, 'actions', id)),
    ],
  };
}

export async function find(
  path: string,
  query: string,
  options: ControllerOptions,
): Promise<Report> {
  const loaded = await loadController(path, options);
  const all = await described(loaded);
  const { states, actions } = searchDocument(loaded.document, query, all.rig, all);
  const lines = [
    ...states.map((id) => lineOf(loaded, all, 'states', id)),
    ...actions.map(({ id }) => lineOf(loaded, all, 'actions', id)),
  ];
  return {
    json: { states, actions: actions.map(({ id }) => id) },
    lines: () => (lines.length > 0 ? lines : ['Nothing matches.', ...all.notes]),
  };
}
