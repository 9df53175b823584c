import { lacksParent } from '../../engine/controller/document.ts';
import { countScripts } from '../../runtime/controller/model.ts';
import { clipsOf, load, type ControllerOptions } from './load.ts';
import type { Report } from './report.ts';
import { withResources } from './resources.ts';

export function inspect(path: string, options: ControllerOptions): Promise<Report> {
  return withResources(path, options.name, () => inspectController(path, options));
}

async function inspectController(path: string, options: ControllerOptions): Promise<Report> {
  const loaded = await load(path, options);
  const { controller, document, pet } = loaded;
  if (pet) return (await import('./pets.ts')).inspectPet(pet, loaded);
  const clips = loaded.model && (await import('./clips.ts')).describeClips(clipsOf(loaded));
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
