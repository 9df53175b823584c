import { basename } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { causeOf, codeOf } from '../disk.ts';

/** The system will not let a file be written where it is, or not now. A copy can go elsewhere. */
export class Unwritable extends InputError {}

/** A file or folder that is marked read-only, which an administrator's rename would get around. */
export class MarkedReadOnly extends Error {}

const DENIALS = ['EPERM', 'EACCES', 'EROFS', 'EBUSY'];

/** Names that Windows keeps for devices, or would change or read as a stream inside another file. */
const NOT_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)|[<>:"|?*]|[. ]$/i;

/** Node would make such a file, and File Explorer could then neither open nor delete it. */
export function refuseImpossibleName(path: string): void {
  if (process.platform === 'win32' && NOT_ON_WINDOWS.test(basename(path)))
    throw new InputError(path, null, 'Windows does not allow this name. Choose another');
}

/** The error for a folder that takes no new file. `what` says what did not happen. */
export function folderFault(folder: string, what: string, error: unknown): InputError {
  if (!DENIALS.includes(codeOf(error)))
    return new InputError(folder, null, `${what}: ${causeOf(error)}`);
  const remedy =
    process.platform === 'win32'
      ? 'Windows keeps folders such as Program Files for administrators. Save a copy in a folder of your own, then drag it into this one in File Explorer, which asks for permission. Keep the old file somewhere safe first.'
      : 'Save a copy in a folder of your own, or change this one’s permissions.';
  return new Unwritable(folder, null, `${what}: you may not write to this folder. ${remedy}`);
}

/** The error for a file that could not be replaced. `outcome` says what is now true. */
export function fileFault(path: string, error: unknown, outcome: string): InputError {
  const reason = `could not be saved: ${causeOf(error)}. ${outcome}`;
  if (error instanceof MarkedReadOnly) return new Unwritable(path, null, reason);
  if (!DENIALS.includes(codeOf(error))) return new InputError(path, null, reason);
  return new Unwritable(
    path,
    null,
    `${reason} If a game or another program is using it, close that.`,
  );
}
