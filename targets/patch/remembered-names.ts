import * as z from 'zod';
import { stateFramesOf } from '../../engine/ballz/state-frames.ts';
import { actionIn, type ControllerDocument } from '../../engine/controller/document.ts';
import { sameData } from '../../runtime/common/collections.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import {
  KINDS,
  mergeNames,
  namePackOf,
  type Kind,
  type MergedNames,
  type Naming,
} from './name-pack.ts';
import { fingerprintsOf } from './patch.ts';

const memorySchema = z.record(
  z.string(),
  z.object({ name: z.string().optional(), note: z.string().optional() }),
);

const speciesIn = (document: ControllerDocument): Controller =>
  document.parent?.controller ?? document.controller;

/** The setting that holds the names of this document's species. */
export function namesSettingOf({ controller }: ControllerDocument): string {
  return `names ${controller.neutral} ${controller.wildcard}`;
}

/** Breeds, and two games' versions of a species, share that setting, so a name goes with what it was given to. */
function keyOf(document: ControllerDocument, kind: Kind, number: number): string | null {
  const action = actionIn(document, number);
  const mark =
    kind === 'states'
      ? stateFramesOf(speciesIn(document)).get(number)
      : action && fingerprintsOf(action)[0];
  return mark === undefined ? null : `${kind} ${number} ${mark}`;
}

const memoryIn = (stored = '{}'): z.infer<typeof memorySchema> =>
  memorySchema.parse(JSON.parse(stored));

/** The setting's new value, once the user has gone from one document to the other. What they left alone replaces nothing. */
export function rememberNames(
  stored: string | undefined,
  before: ControllerDocument,
  after: ControllerDocument,
): string {
  const [had, has] = [namePackOf(before), namePackOf(after)];
  const memory = new Map(Object.entries(memoryIn(stored)));
  for (const kind of KINDS)
    for (const number of Object.keys({ ...had[kind], ...has[kind] })) {
      const [key, words] = [keyOf(after, kind, Number(number)), has[kind][number]];
      if (key === null || (memory.has(key) && sameData(words ?? null, had[kind][number] ?? null)))
        continue;
      if (words) memory.set(key, words);
      else memory.delete(key);
    }
  return JSON.stringify(Object.fromEntries(memory));
}

/** Gives a document the names that it lacks, and that were given to the same things in another. */
export function recallNames(stored: string | undefined, document: ControllerDocument): MergedNames {
  const naming: Naming = { states: {}, actions: {}, clips: {} };
  for (const [key, words] of Object.entries(memoryIn(stored))) {
    const [kind, number = ''] = key.split(' ') as [Kind, string];
    if (keyOf(document, kind, Number(number)) === key) naming[kind][number] = words;
  }
  return mergeNames(document, naming);
}
