import { count } from '../../runtime/common/prose.ts';
import { isGameFile, readContainer } from '../files/game/container.ts';
import { listResources } from '../files/game/listing.ts';
import { scpsIn } from '../files/game/resource-paths.ts';
import type { Report } from './report.ts';

/** A game file's resources, after the report on its SCP where it is clear which is meant. */
export async function withResources(
  path: string,
  name: string | undefined,
  inspectScp: () => Promise<Report>,
): Promise<Report> {
  if (!(await isGameFile(path))) return inspectScp();
  const container = await readContainer(path);
  const resources = listResources(container);
  const scps = scpsIn(container).length;
  const scp = scps === 1 || name !== undefined ? await inspectScp() : null;
  const note = scps === 0 ? 'It holds no SCP.' : `It holds ${scps} SCPs: choose one with --name.`;
  return {
    json: { ...(scp?.json as object | undefined), resources },
    lines: () => [
      ...(scp?.lines() ?? [note]),
      '',
      count(resources.length, 'resource'),
      ...resources.map(
        ({ type, name, size }) =>
          `${String(type).padEnd(9)}${String(name).padEnd(24)} ${count(size, 'byte')}`,
      ),
    ],
  };
}
