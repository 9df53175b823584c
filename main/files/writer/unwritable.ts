import { parse, resolve, sep } from 'node:path';
import { InputError } from '../../../engine/errors.ts';
import { causeOf, codeOf } from '../disk.ts';

/** The system will not let a file be written where it is, or not now. A copy can go elsewhere. */
export class Unwritable extends InputError {}

/** A file or folder that is marked read-only, which an administrator's rename would get around. */
export class MarkedReadOnly extends Error {}

const DENIALS = ['EPERM', 'EACCES', 'EROFS', 'EBUSY'];
const CLOSE_IT = 'If a game or another program is using it, close that.';

/** Names that Windows keeps for devices, or would change or read as a stream inside another file. */
const NOT_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)|[<>:"|?*]|[. ]$/i;

/** Node would make such a file, and File Explorer could then neither open nor delete it. */
export function refuseImpossibleName(path: string): void {
  if (process.platform !== 'win32') return;
  const whole = resolve(path);
  const name = whole
    .slice(parse(whole).root.length)
    .split(sep)
    .find((one) => NOT_ON_WINDOWS.test(one));
  if (name)
    throw new InputError(path, null, `Windows does not allow the name "${name}". Choose another`);
}

/** The error for a folder that takes no new file. `what` says what did not happen. */
export function folderFault(folder: string, what: string, error: unknown): InputError {
  if (!DENIALS.includes(codeOf(error)))
    return new InputError(folder, null, `${what}: ${causeOf(error)}`);
  if (codeOf(error) === 'EROFS') return new Unwritable(folder, null, `${what}: ${causeOf(error)}.`);
  const remedy =
    process.platform === 'win32'
      ? 'Windows keeps folders such as Program Files for administrators. Choose a folder of your own, then drag the copy into this one in File Explorer, which asks for permission. Keep the old file somewhere safe first.'
      : 'Choose a folder of your own, or change this one’s permissions.';
  return new Unwritable(folder, null, `${what}: you may not write to this folder. ${remedy}`);
}

/** The error for a file that could not be replaced. `outcome` says what is now true. */
export function fileFault(
  path: string,
  error: unknown,
  outcome: string,
  verb = 'saved',
): InputError {
  const isDenied = DENIALS.includes(codeOf(error));
  const remedy = isDenied && process.platform === 'win32' ? ` ${CLOSE_IT}` : '';
  const Fault = isDenied || error instanceof MarkedReadOnly ? Unwritable : InputError;
  return new Fault(path, null, `could not be ${verb}: ${causeOf(error)}. ${outcome}${remedy}`);
}

/** Whether another folder, or a later try, may help. A write that cannot even read a file, because another program keeps it to itself, counts too. */
export function isUnwritable(error: unknown): error is InputError {
  return (
    error instanceof Unwritable || (error instanceof InputError && codeOf(error.cause) === 'EBUSY')
  );
}
