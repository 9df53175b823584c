import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../binary.ts';
import { resourceNamed, withFileNames } from './names.ts';
import { readResources } from './resources.ts';

/** One resource of a game file, by its name as a file: `OR.scp`. */
export function resourceOf(file: SourceFile, fileName: string): SourceFile {
  const resource = resourceNamed(withFileNames(readResources(file)), fileName);
  if (!resource) throw new InputError(file.name, null, `it holds no ${fileName}`);
  return { name: `${file.name}/${resource.fileName}`, bytes: resource.bytes };
}
