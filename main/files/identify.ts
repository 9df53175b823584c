import { basename, dirname, extname } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../../formats/binary.ts';
import {
  MODEL_EXTENSIONS,
  formatOfName,
  isBlockbenchName,
  isFramesName,
  isModelName,
  isProjectName,
  stemOf,
} from '../../formats/file-names.ts';
import { START_BYTES, isCompanionName } from '../../formats/identify/file-start.ts';
import { kindOf, modelKindOf, type FileKind, type ModelKind } from '../../formats/identify/kind.ts';
import { namesIn, readStart } from './disk.ts';

const DESCRIPTIONS: Record<Exclude<FileKind, 'game file'>, string> = {
  scp: 'an SCP',
  'scp.txt': 'controller text',
  glb: 'a binary glTF model',
  gltf: 'a glTF model',
  bbmodel: 'a Blockbench model',
};

const UNKNOWN = `Segue does not know this kind of file. It opens an SCP or its text, a Petz game file such as a .cat, a model (.${MODEL_EXTENSIONS.join(', .')}), a .pet.yml species or a .lua module`;

/** A file that cannot be read has no bytes here. Opening it says why. */
function startAt(path: string): SourceFile {
  return { name: path, bytes: readStart(path, START_BYTES) ?? new Uint8Array() };
}

export function kindAt(path: string): FileKind | null {
  return kindOf(startAt(path));
}

/** By its name, for a model that is not written yet. */
export function modelKindAt(path: string): ModelKind | null {
  return modelKindOf(startAt(path));
}

/** Throws for a file that is none of Segue's kinds, unless its name leads to a reader that can say more. */
export async function refuseForeign(file: SourceFile): Promise<void> {
  const { name, bytes } = file;
  const foreign = (await import('../../formats/identify/foreign.ts')).describeForeign(file);
  if (foreign) throw new InputError(name, null, foreign);
  if (!formatOfName(name) && !isModelName(name) && !isProjectName(name) && !isCompanionName(name))
    throw new InputError(name, null, bytes.length === 0 ? 'the file is empty' : UNKNOWN);
}

/** Why a file cannot be kept and saved under its name, or null if it can. */
async function faultOfName(path: string, kind: FileKind): Promise<string | null> {
  const isController = kind === 'scp' || kind === 'scp.txt';
  // Segue finds these by their names, and writes the sidecars and projects of other files there.
  if (
    isCompanionName(path) ||
    (isController && (isModelName(path) || isProjectName(path) || isFramesName(path))) ||
    (kind !== 'bbmodel' && isBlockbenchName(path))
  )
    return 'its name is that of another kind of file';
  if (isController || extname(path) !== '') return null;
  const namesake = (await namesIn(dirname(path))).find(
    (name) =>
      (isModelName(name) || formatOfName(name)) &&
      stemOf(name).toLowerCase() === basename(path).toLowerCase(),
  );
  return namesake ? `with no extension it would share the settings of ${namesake}` : null;
}

/** Throws, saying what the file is and what to do, unless Segue can open it and save its edits safely. */
export async function requireOpenable(path: string): Promise<void> {
  const bytes = readStart(path, START_BYTES);
  // A folder, a resource and a file that cannot be read are all left to the code that opens them.
  if (!bytes) return;
  const kind = kindOf({ name: path, bytes });
  if (!kind) return refuseForeign({ name: path, bytes });
  if (kind === 'game file') return;
  const fault = await faultOfName(path, kind);
  if (fault)
    throw new InputError(
      path,
      null,
      `this is ${DESCRIPTIONS[kind]}, but ${fault}. Rename it to end in .${kind}`,
    );
}
