import * as z from 'zod';
import { stateFramesOf } from '../../engine/ballz/state-frames.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { filterKeys } from '../../runtime/common/collections.ts';
import { findAction, type Controller } from '../../runtime/controller/model.ts';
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

/** Two species, or two games' versions of one, can share that setting, so a name goes with what it was given to. */
function keyOf(species: Controller, kind: Kind, number: number): string {
  const action = kind === 'actions' && findAction(species, number);
  return `${kind} ${number} ${action ? fingerprintsOf(action).added : kind === 'states' && stateFramesOf(species).get(number)}`;
}

function isKnown(species: Controller, key: string): boolean {
  const [kind, number] = key.split(' ');
  return !/(false|undefined)$/.test(key) && keyOf(species, kind as Kind, Number(number)) === key;
}

const memoryIn = (stored = '{}'): z.infer<typeof memorySchema> =>
  memorySchema.parse(JSON.parse(stored));

/** The setting's new value, once the user has gone from one document to the other. */
export function rememberNames(
  stored: string | undefined,
  before: ControllerDocument,
  after: ControllerDocument,
): string {
  const species = speciesIn(after);
  const entriesOf = (document: ControllerDocument): Naming['states'] => {
    const pack = namePackOf(document);
    const all = KINDS.flatMap((kind) =>
      Object.entries(pack[kind]).map(
        ([number, words]) => [keyOf(species, kind, Number(number)), words] as const,
      ),
    );
    return Object.fromEntries(all.filter(([key]) => isKnown(species, key)));
  };
  const had = entriesOf(before);
  return JSON.stringify({
    ...filterKeys(memoryIn(stored), (key) => !(key in had)),
    ...entriesOf(after),
  });
}

/** Gives a document the names that it lacks, and that were given to the same things in another. */
export function recallNames(stored: string | undefined, document: ControllerDocument): MergedNames {
  const naming: Naming = { states: {}, actions: {}, clips: {} };
  for (const [key, words] of Object.entries(memoryIn(stored))) {
    const [kind, number = ''] = key.split(' ');
    if (isKnown(speciesIn(document), key)) naming[kind as Kind][number] = words;
  }
  return mergeNames(document, naming);
}
