import { basename } from 'node:path';
import { InputError } from '../../engine/errors.ts';
import { resourceOf } from '../../formats/pe/extract.ts';
import { count } from '../../runtime/common/prose.ts';
import { realPathOf } from '../files/folder-bounds.ts';
import { containerPathOf } from '../files/game/container.ts';
import { planResource } from '../files/game/plan-resource.ts';
import type { PlannedFile } from '../files/writer/plan.ts';
import { dataFolder } from '../install.ts';
import { Store } from '../store/store.ts';
import { writeAndReport } from './output.ts';
import type { Report } from './report.ts';

/** A path into a game file brings back that SCP alone, and leaves the other resources as they are now. */
function planRestore(
  path: string,
  gameFile: string | null,
  old: Uint8Array,
): PlannedFile | Promise<PlannedFile> {
  if (!gameFile) return { path, contents: old, isNamed: true };
  const { bytes } = resourceOf({ name: gameFile, bytes: old }, basename(path));
  return planResource({ name: path, bytes }, gameFile);
}

/** Lists the versions of a file that Segue has replaced, or puts one back. The file itself may be gone. */
export async function history(path: string, { restore }: { restore?: number }): Promise<Report> {
  const gameFile = await containerPathOf(path);
  const store = new Store(dataFolder());
  const list = (): { n: number; at: string; bytes: number; id: number }[] =>
    store.history.versions(realPathOf(gameFile ?? path)).map(({ id, replacedAt, size }, index) => ({
      n: index + 1,
      at: new Date(replacedAt).toISOString(),
      bytes: size,
      id,
    }));
  const listed = (): object => ({ versions: list().map(({ id: _, ...version }) => version) });
  try {
    const versions = list();
    if (restore === undefined) {
      const lines = versions.map(
        ({ n, at, bytes }) =>
          `${String(n).padStart(4)}  until ${new Date(at).toLocaleString()}  ${count(bytes, 'byte')}`,
      );
      const none = `Segue has replaced no version of ${path}.`;
      return { json: listed(), lines: () => (lines.length > 0 ? lines : [none]) };
    }
    const wanted = versions[restore - 1];
    if (!wanted)
      throw new InputError(
        path,
        '--restore',
        `there is no version ${restore}; History has ${count(versions.length, 'version')} of it`,
      );
    const file = await planRestore(path, gameFile, store.history.version(wanted.id));
    const report = await writeAndReport({ files: [file] }, {});
    return { ...report, json: { ...listed(), ...report.json } };
  } finally {
    store.close();
  }
}
