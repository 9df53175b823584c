import { merge as mergeLines } from 'node-diff3';
import { WouldLose } from '../../engine/errors.ts';
import { listOf } from '../../runtime/common/prose.ts';
import type { Versions } from '../exporter.ts';
import { OWNER_MODULES } from './export/export-pet.ts';
import { modelsOf } from './folder-checks.ts';
import { allUses, modelId, type Locomotion, type Species } from './simulation/species.ts';
import { addModule, removeModule, setKey, valuesOf } from './species/edit.ts';
import { requireSpecies } from './species/read.ts';
import { renameSetting } from './species/rename.ts';

function speciesIn(name: string, text: string): Species {
  return requireSpecies({ name, text });
}

/** A graph's module is the same for every locomotion that moves over the ground or through water. */
function waysOfMoving(locomotion: Locomotion): string {
  return locomotion === 'FLYING' || locomotion === 'STATIONARY' ? locomotion : 'GROUNDED';
}

/** An id gains or loses its tag as the graph changes. What the user has tuned follows it. */
function withRenamedSettings(
  species: Species,
  original: string,
  module: string,
  settingIds: NonNullable<Versions['settingIds']>,
): string {
  let text = original;
  for (const { name, settings } of allUses(species)) {
    for (const [old, { line }] of name === module ? settings : []) {
      if (Object.hasOwn(settingIds, old)) continue;
      const heirs = Object.keys(settingIds).filter((id) => settingIds[id]?.includes(old));
      const [heir, ...others] = heirs;
      if (heir === undefined || heirs.some((id) => settings.has(id))) continue;
      if (others.length > 0)
        throw new WouldLose(
          `line ${line} sets ${old}, which is now ${listOf(heirs)}. Rename it there to the one that you mean`,
        );
      text = renameSetting(text, line, old, heir);
    }
  }
  return text;
}

/** Each key that names a model, by its path. */
function modelKeysOf(species: Species): [path: (string | number)[], model: string | undefined][] {
  return [species, ...species.variants].flatMap((wearer, index) =>
    (['model', 'babyModel'] as const).map((key): [(string | number)[], string | undefined] => [
      index === 0 ? [key] : ['variants', index - 1, key],
      wearer[key],
    ]),
  );
}

/** The species stays the user's, settings and all. It gains the graph's module, and what the export's options have changed. */
export function mergeGraphSpecies({
  name,
  settingIds = {},
  sourceModel,
  ...texts
}: Versions): string {
  const ours = speciesIn(name, texts.ours);
  const earlier = texts.earlier === null ? null : speciesIn(name, texts.earlier);
  const [now, before] = [valuesOf(texts.ours), valuesOf(texts.earlier ?? texts.ours)];
  let text = texts.theirs;
  const theirs = speciesIn(name, text);
  const isOurs = (model: string): boolean => [ours.model, sourceModel].includes(modelId(model));
  if (!earlier && ![theirs.model, ...modelsOf(theirs)].some(isOurs))
    throw new WouldLose(`it is the species of another model, ${theirs.model}`);
  // The module asks for animations that only the model of this export has.
  const superseded = [sourceModel, earlier?.model].filter((model) => model !== ours.model);
  for (const [path, model] of modelKeysOf(theirs))
    if (model !== undefined && superseded.includes(modelId(model)))
      text = setKey(text, path, ours.model);
  for (const key of ['name', 'model', 'locomotion'])
    if (now([key]) !== before([key])) text = setKey(text, [key], now([key]) as string | undefined);
  // With no earlier export to compare with, a locomotion other than the default must have been asked for.
  if (
    !earlier &&
    ours.locomotion !== 'GROUNDED' &&
    waysOfMoving(theirs.locomotion) === waysOfMoving(ours.locomotion) &&
    theirs.locomotion !== ours.locomotion
  )
    text = setKey(text, ['locomotion'], ours.locomotion);
  const { locomotion } = speciesIn(name, text);
  // Only against an earlier export can a difference be known as the user's choice.
  const isTheirChoice = earlier && waysOfMoving(locomotion) === waysOfMoving(ours.locomotion);
  if (locomotion !== ours.locomotion && !isTheirChoice)
    throw new WouldLose(
      `its locomotion is ${locomotion}, and this export is for ${ours.locomotion}. To keep the file, export for ${locomotion}`,
    );

  const [listed = [], listedBefore = [...OWNER_MODULES, ...listed]] = [ours, earlier].map(
    (species) => species?.behaviors.map((use) => use.name),
  );
  // The graph's own module is the last. The others are added only where the options have brought them in.
  for (const module of listed)
    if (module === listed.at(-1) || !listedBefore.includes(module))
      text = addModule(text, null, module);
  for (const { name: module, settings } of theirs.behaviors)
    if (listedBefore.includes(module) && !listed.includes(module) && settings.size === 0)
      text = removeModule(text, null, module);
  return withRenamedSettings(speciesIn(name, text), text, listed.at(-1) ?? '', settingIds);
}

/** Both sides are the user's own text, so they are merged line by line. */
export function mergeSpecies({ name, theirs, earlier, ours }: Versions): string {
  if (earlier === null) throw new WouldLose('it is a species file that this export did not make');
  const { conflict, result } = mergeLines(theirs, earlier, ours, { stringSeparator: '\n' });
  if (conflict) throw new WouldLose('the same lines have been changed both there and here');
  speciesIn(name, result.join('\n'));
  return result.join('\n');
}
