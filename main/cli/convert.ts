import { resolve } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { encodeController } from '../../formats/project/codec.ts';
import { formatOfName } from '../../formats/project/file-names.ts';
import { writeSafely } from '../files/safe-write.ts';
import { dataFolder } from '../install.ts';
import { load, type ControllerOptions } from './load.ts';
import type { Report } from './report.ts';

/** The store is opened only when there is something to keep. */
async function keepVersion(path: string, bytes: Uint8Array): Promise<void> {
  const store = new (await import('../store/store.ts')).Store(dataFolder());
  try {
    store.keepVersion(resolve(path), bytes);
  } finally {
    store.close();
  }
}

export async function convert(
  input: string,
  output: string,
  options: ControllerOptions,
): Promise<Report> {
  const format = formatOfName(output);
  if (!format) throw new InputError(output, null, 'the name has to end in .scp or .scp.txt');
  const { document, encoding } = await load(input, options);
  await writeSafely(
    [{ path: output, bytes: encodeController(document, { ...encoding, format }) }],
    keepVersion,
  );
  return { json: { files: [output] }, lines: () => [`Wrote ${output}`] };
}
