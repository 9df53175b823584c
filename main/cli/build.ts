import {
  encodeDocument,
  hasCapability,
  projectOf,
  sameOwnFile,
  sameProject,
  withGraphs,
} from '../../documents/kinds.ts';
import { buildCreature } from '../../engine/build/build.ts';
import { proposeCasting } from '../../engine/build/roles.ts';
import type { BehaviorStyle } from '../../engine/build/styles.ts';
import { InputError } from '../../engine/errors.ts';
import { hashOf } from '../files/disk.ts';
import { planModelSave } from '../files/saving/model.ts';
import { asInEditor, clipsOf, load, type ControllerOptions } from './load.ts';
import { writeAndReport, type ForceOption } from './output.ts';
import type { Report } from './report.ts';

export type BuildOptions = ControllerOptions & ForceOption & { behavior: BehaviorStyle };

/** Accepts the proposal of Build Controller as it stands, and saves it beside the model. */
export async function build(path: string, options: BuildOptions): Promise<Report> {
  const loaded = asInEditor(await load(path, options));
  const { located, opened, encoding } = loaded;
  if (!hasCapability(opened, 'clips'))
    throw new InputError(path, null, 'this is not a model; give a .glb, .gltf or .bbmodel file');
  const set = clipsOf(loaded);
  if (set.clips.length === 0)
    throw new InputError(path, null, 'the model has no clips to build a controller from');
  const casting = proposeCasting(set);
  const built = buildCreature(loaded.document, set.skeleton, casting, options.behavior);
  const document = withGraphs(opened, () => built.document);
  const project = projectOf(document, located.project);
  const isSame = !located.isNew && sameOwnFile(document, opened, encoding);
  const hashes = {
    controller: located.isNew ? '' : hashOf(located.file.bytes),
    project: located.project && located.projectFile && hashOf(located.projectFile.bytes),
  };
  const { files } = await planModelSave(
    {
      path: located.file.name,
      bytes: isSame ? located.file.bytes : encodeDocument(document, encoding),
      // A project that would say the same keeps its own bytes.
      project: located.project && sameProject(document, opened) ? null : project,
      projectPath: located.projectPath,
      expected: hashes,
    },
    located.modelPath ?? path,
  );
  const kept = loaded.document.behavior
    ? [
        'It has a behavior already, which only gains a reaction for each trigger that has a clip for the first time.',
      ]
    : [];
  const written = await writeAndReport({ files }, options, [
    ...located.warnings,
    ...built.notes,
    ...kept,
  ]);
  const roles = Object.fromEntries([...casting.parts].map(([key, { role }]) => [key, role]));
  const width = Math.max(...set.keys.map((key) => key.length));
  return {
    json: { idle: casting.idle, roles, ...written.json },
    lines: () => [
      ...Object.entries(roles).map(
        ([key, role]) =>
          `${key.padEnd(width)}  ${role}${key === casting.idle ? ' (the idle)' : ''}`,
      ),
      ...written.lines(),
    ],
  };
}
