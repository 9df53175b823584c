import { basename, dirname, join } from 'node:path';
import { requireScp } from '../../documents/paths.ts';
import { encodeScp } from '../../documents/scp/binary.ts';
import { draftNotes } from '../../engine/controller/drafts.ts';
import { looksLikeSameSpecies } from '../../engine/controller/species.ts';
import { InputError } from '../../engine/errors.ts';
import { formatOfName } from '../../formats/file-names.ts';
import { RewriteRefusal } from '../../formats/pe/refusal.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import { newErrors } from '../../targets/source.ts';
import { realPathOf } from '../files/folder-bounds.ts';
import { containerPathOf, readContainer } from '../files/game/container.ts';
import { planResource } from '../files/game/plan-resource.ts';
import { chooseScp } from '../files/game/resource-paths.ts';
import { requireOpenable } from '../files/identify.ts';
import { load, type ControllerOptions } from './load.ts';
import { offerCopy, refusalOf, writeAndReport, type ForceOption } from './output.ts';
import type { Report } from './report.ts';

export interface InjectOptions extends ControllerOptions, ForceOption {
  out?: string;
}

function speciesWarnings(old: Controller | undefined, now: Controller): string[] {
  if (!old || looksLikeSameSpecies(old, now)) return [];
  return [
    `This may be another species: its neutral and wildcard states are ${now.neutral} and ${now.wildcard}, and were ${old.neutral} and ${old.wildcard}.`,
  ];
}

/** `target` is a game file, or the path of an SCP in one. */
export async function inject(
  target: string,
  input: string,
  options: InjectOptions,
): Promise<Report> {
  if (options.out !== undefined && formatOfName(options.out))
    throw new InputError(
      options.out,
      '--out',
      'this would be a whole game file. To write the SCP alone, use "segue convert"',
    );
  const isResource = (await containerPathOf(target)) !== null;
  const gameFile = isResource ? dirname(target) : target;
  const name = isResource ? basename(target) : options.name;
  await requireOpenable(gameFile);
  const { fileName } = chooseScp(await readContainer(gameFile), name);
  const { located, document, encoding } = await load(input, options);
  requireScp(located.file.name, input, 'become an SCP');
  // An SCP that is too broken to compare with may still be replaced.
  const old = (await load(join(gameFile, fileName)).catch(() => null))?.document;
  const errors = options.force ? [] : newErrors(document, old, options.rule);
  if (errors.length > 0) return refusalOf(input, errors);
  const warnings = speciesWarnings(old?.controller, document.controller);
  const bytes = encodeScp(document, { ...encoding, format: 'binary' });
  const path = join(options.out ?? gameFile, fileName);
  const file = await planResource({ name: path, bytes }, gameFile).catch((error: unknown) => {
    if (!(error instanceof RewriteRefusal)) throw error;
    const offer = `To use a resource editor instead, export the SCP: segue convert "${input}" "${fileName}"`;
    throw new InputError(error.file, null, `${error.reason} ${offer}`);
  });
  const original = realPathOf(gameFile);
  const plan = { files: [file], source: realPathOf(file.path) === original ? undefined : original };
  return writeAndReport(plan, options, [...warnings, ...draftNotes(document.labels)]).catch(
    (error: unknown) => offerCopy(error, options),
  );
}
