import { InputError } from '../../engine/errors.ts';
import { encodeController } from '../../formats/project/codec.ts';
import { formatOfName } from '../../formats/project/file-names.ts';
import { isGameFile } from '../files/game/container.ts';
import { pathOnDisk } from '../files/game/resource-paths.ts';
import { load, type ControllerOptions } from './load.ts';
import { writeOutput } from './output.ts';
import type { Report } from './report.ts';

export async function convert(
  input: string,
  output: string,
  options: ControllerOptions,
): Promise<Report> {
  if (await isGameFile(pathOnDisk(output)))
    return (await import('./inject.ts')).inject(output, input, options);
  const format = formatOfName(output);
  if (!format) throw new InputError(output, null, 'the name has to end in .scp or .scp.txt');
  const { document, encoding } = await load(input, options);
  if (document.model) throw new InputError(input, null, 'a model cannot become an SCP');
  return writeOutput(output, encodeController(document, { ...encoding, format }));
}
