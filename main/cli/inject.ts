import { basename, dirname, join } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { RewriteRefusal } from '../../formats/pe/refusal.ts';
import { encodeController } from '../../formats/project/codec.ts';
import { containerPathOf, readContainer } from '../files/game/container.ts';
import { chooseScp } from '../files/game/resource-paths.ts';
import { asWriteOfFile } from '../files/game/write-resource.ts';
import { load, type ControllerOptions } from './load.ts';
import { writeOutput } from './output.ts';
import type { Report } from './report.ts';

export interface InjectOptions extends ControllerOptions {
  out?: string;
}

/** `target` is a game file, or the path of an SCP in one. */
export async function inject(
  target: string,
  input: string,
  options: InjectOptions,
): Promise<Report> {
  const isResource = (await containerPathOf(target)) !== null;
  const gameFile = isResource ? dirname(target) : target;
  const name = isResource ? basename(target) : options.name;
  const { fileName } = chooseScp(await readContainer(gameFile), name);
  const { document, encoding } = await load(input, options);
  if (document.model) throw new InputError(input, null, 'a model cannot become an SCP');
  const bytes = encodeController(document, { ...encoding, format: 'binary' });
  const path = join(options.out ?? gameFile, fileName);
  const write = await asWriteOfFile({ path, bytes }, gameFile).catch((error: unknown) => {
    if (!(error instanceof RewriteRefusal)) throw error;
    const offer = `To use a resource editor instead, export the SCP: segue convert "${input}" "${fileName}"`;
    throw new InputError(error.file, null, `${error.reason} ${offer}`);
  });
  return writeOutput(write.path, write.bytes, write.expectedHash);
}
