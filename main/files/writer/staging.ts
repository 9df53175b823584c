import type { Stats } from 'node:fs';
import { open, readFile, rename, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { codeOf } from '../disk.ts';
import { MarkedReadOnly } from './unwritable.ts';

const WRITE_BITS = 0o222;

/** Windows refuses a rename while a virus scanner, the indexer or a sync client has either file open. */
const PASSING_REFUSALS = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MILLISECONDS = [10, 30, 60, 100, 200, 400, 800, 1400];

/**
 * Throws if renaming a new file into place would do more than change the contents: it would get
 * around a read-only file or, for an administrator, a read-only folder, and part a file from its other names.
 */
export async function checkReplaceable(target: string): Promise<Stats | null> {
  const folder = await stat(dirname(target));
  // Windows marks ordinary folders, Documents among them, as read-only.
  if (process.platform !== 'win32' && !(folder.mode & WRITE_BITS))
    throw new MarkedReadOnly('the folder is read-only');
  const file = await stat(target).catch(() => null);
  if (file && !(file.mode & WRITE_BITS)) throw new MarkedReadOnly('the file is read-only');
  if (file && file.nlink > 1)
    throw new Error(
      'it has a hard link, whose other name would keep the old contents. Save under another name, or make that link a symbolic one',
    );
  return file;
}

async function takeOwnerAndMode(handle: FileHandle, { uid, gid, mode }: Stats): Promise<void> {
  const made = await handle.stat();
  if (made.uid !== uid || made.gid !== gid)
    await handle.chown(uid, gid).catch(() => {
      throw new Error('its owner or group could not be kept. Save under another name');
    });
  // Puts back what the umask took away. Some disks have no permissions to set.
  await handle.chmod(mode).catch(() => null);
}

/** Writes the file that is to take the place of `old`, and reads it back. */
export async function stage(
  temporary: string,
  bytes: Uint8Array,
  old: Stats | null,
): Promise<void> {
  const handle = await open(temporary, 'wx', old?.mode);
  try {
    if (old) await takeOwnerAndMode(handle, old);
    await handle.writeFile(bytes);
    await handle.sync();
  } finally {
    await handle.close();
  }
  if (!(await readFile(temporary)).equals(bytes))
    throw new Error('what was written read back differently');
}

/** Does a step, and tries it again for a few seconds while it is refused. */
export async function whenLetGo(step: () => Promise<void>): Promise<void> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await step();
    } catch (error) {
      const pause = PAUSES_MILLISECONDS[attempt];
      if (pause === undefined || !PASSING_REFUSALS.includes(codeOf(error))) throw error;
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
}

/** `old` is the file as it was compared. Other programs heed no lock of ours, so it is looked at once more. */
export function moveIntoPlace(temporary: string, target: string, old: Stats | null): Promise<void> {
  return whenLetGo(async () => {
    const now = await stat(target).catch(() => null);
    if (now && (now.mtimeMs !== old?.mtimeMs || now.size !== old.size))
      throw new Error('another program changed it meanwhile');
    await rename(temporary, target);
  });
}
