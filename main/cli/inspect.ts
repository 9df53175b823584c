import { hasCapability } from '../../documents/kinds.ts';
import { lacksParent } from '../../engine/controller/document.ts';
import { count } from '../../runtime/common/prose.ts';
import { countScripts } from '../../runtime/controller/model.ts';
import { isGameFile, readContainer } from '../files/game/container.ts';
import { listResources } from '../files/game/listing.ts';
import { scpsIn } from '../files/game/resource-paths.ts';
import { clipsOf, load, type ControllerOptions } from './load.ts';
import type { Report } from './report.ts';

/** A game file's resources, after the report on its SCP where it is clear which is meant. */
export async function inspect(path: string, options: ControllerOptions): Promise<Report> {
  if (!(await isGameFile(path))) return inspectController(path, options);
  const container = await readContainer(path);
  const resources = listResources(container);
  const scps = scpsIn(container).length;
  const scp =
    scps === 1 || options.name !== undefined ? await inspectController(path, options) : null;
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

async function inspectController(path: string, options: ControllerOptions): Promise<Report> {
  const loaded = await load(path, options);
  const { controller, document, pet } = loaded;
  if (pet) return (await import('./pets.ts')).inspectPet(pet, loaded);
  const clips = hasCapability(loaded.opened, 'clips')
    ? (await import('./clips.ts')).describeClips(clipsOf(loaded))
    : null;
  if (clips && controller.stateCount === 0) return clips;
  const counts = {
    states: controller.stateCount,
    neutral: controller.neutral,
    wildcard: controller.wildcard,
    actions: controller.actions.length,
    scripts: countScripts(controller),
    flagged: controller.actions.filter((action) => action.flagged).length,
  };
  const note = lacksParent(document)
    ? ['This looks like a breed: give its species with --parent.']
    : loaded.located.parent
      ? [`These count the breed over its species, ${loaded.located.parent.file.name}.`]
      : [];
  return {
    json: { ...clips?.json, ...counts },
    lines: () => [
      ...(clips?.lines() ?? []),
      ...Object.entries(counts).map(([name, value]) => `${name.padEnd(9)}${value}`),
      ...note,
    ],
  };
}
