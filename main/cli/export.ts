import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasCapability } from '../../documents/kinds.ts';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { NO_SURFACE } from '../../runtime/clips/model.ts';
import { listOf } from '../../runtime/common/prose.ts';
import type { DocumentKind, ExportSource, Exporter, OptionValues } from '../../targets/exporter.ts';
import { EXPORTERS } from '../../targets/exporters.ts';
import { hashOf, hashOfText, readSource } from '../files/disk.ts';
import { isGameFile } from '../files/game/container.ts';
import type { Located } from '../files/locate.ts';
import { readResources } from '../files/model-files.ts';
import { planExport } from '../files/plan-export.ts';
import { RENDERER_FOLDER } from '../install.ts';
import {
  asInEditor,
  clipsOf,
  hasProposedLoops,
  load,
  loadRig,
  loadSoundNames,
  type ControllerOptions,
  type Loaded,
} from './load.ts';
import { refusalOf, writeAndReport, type ForceOption } from './output.ts';
import type { Report } from './report.ts';

export type ExportOptions = ControllerOptions & ForceOption & OptionValues & { out: string };

const KIND_NAMES: Record<DocumentKind, string> = { scp: 'an SCP', model: 'a model', pet: 'a pet' };

/** An option that would be ignored is refused, so that nobody takes it to have worked. */
function checkUsage(exporter: Exporter, { path, opened }: Loaded, given: OptionValues): void {
  const { kind } = opened;
  const named = (kinds: readonly DocumentKind[]): string =>
    listOf(kinds.map((one) => KIND_NAMES[one])).replace(' and ', ' or ');
  if (!exporter.takes.includes(kind))
    throw new InputError(
      path,
      null,
      `"export ${exporter.id}" takes ${named(exporter.takes)}, and this is ${KIND_NAMES[kind]}`,
    );
  for (const { id, options } of EXPORTERS) {
    for (const { key, flag = '', takes } of options) {
      const own = exporter.options.find((option) => option.key === key);
      if (given[key] === undefined || own?.takes.includes(kind)) continue;
      const use = own ? named(own.takes) : `"export ${id}" of ${named(takes)}`;
      throw new InputError(path, flag.replace(/ .*/, ''), `this is for ${use}`);
    }
  }
}

async function sourceOf(loaded: Loaded, { rule }: ControllerOptions): Promise<ExportSource> {
  const { path, document, located, encoding, model } = loaded;
  const { file, modelPath } = located;
  return {
    // The SCPs of one game file each need a name of their own.
    path: (await isGameFile(path)) ? file.name : path,
    subjectPath: modelPath ?? file.name,
    document,
    pet: loaded.pet,
    rule,
    clips: hasCapability(loaded.opened, 'clips') ? clipsOf(loaded) : loaded.clips,
    sidecar: encoding.sidecar,
    hasProposedLoops: hasProposedLoops(loaded),
    findings: model?.findings ?? [],
    modelFile: () => readSource(modelPath ?? file.name, LIMITS.modelBytes),
    modelResources: () => readResources(modelPath ?? file.name),
    webAsset: (name) => readFile(join(RENDERER_FOLDER, 'web', name), 'utf8'),
    surface: () => Promise.resolve(model?.surface ?? NO_SURFACE),
    takeSubject: async (options) => (await import('./take.ts')).takeSubjectOf(loaded, options),
    rig: () => loadRig(loaded),
    figure: async () => (await import('./render.ts')).usualFigureOf(loaded),
    soundNames: () => loadSoundNames(loaded),
    checkPet: async (pet) => (await import('./pets.ts')).checkLoaded(pet, loaded),
  };
}

function hashesOfOwnFiles({ file, isNew, pet }: Located): Record<string, string> {
  const modules = pet?.modules.map(({ name, text }): [string, string] => [
    join(pet.modulesFolder, name),
    hashOfText(text),
  ]);
  return {
    ...(!isNew && { [file.name]: hashOf(file.bytes) }),
    ...Object.fromEntries(modules ?? []),
  };
}

export async function runExport(id: string, path: string, options: ExportOptions): Promise<Report> {
  const exporter = EXPORTERS.find((one) => one.id === id);
  if (!exporter) throw new InputError('export', null, `there is no export called "${id}"`);
  const loaded = asInEditor(await load(path, options));
  checkUsage(exporter, loaded, options);
  const { files, notes, errors, part } = await (
    await exporter.load()
  )(await sourceOf(loaded, options), options);
  if (errors.length > 0) return refusalOf(path, errors, notes);
  const plan = await planExport({
    folder: options.out,
    files,
    part,
    isForPlugin: exporter.isForPlugin,
    projectPath: loaded.located.projectPath,
    modelPath: loaded.located.modelPath,
    open: hashesOfOwnFiles(loaded.located),
  });
  // With --force, the model's own sidecar becomes the plain JSON of the export, without its comments.
  const planned = plan.files.map((file) =>
    options.force && file.readAs ? { ...file, merge: undefined } : file,
  );
  return writeAndReport({ ...plan, files: planned }, options, [
    ...loaded.located.warnings,
    ...notes,
  ]);
}
