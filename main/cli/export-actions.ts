import { join } from 'node:path';
import { actionsById, type Action } from '../../engine/controller/model.ts';
import { InputError } from '../../engine/errors.ts';
import { actionExport } from '../../formats/clips/action-export.ts';
import { readSoundList, soundNamesOf } from '../../formats/sound/list.ts';
import { decodeText } from '../../formats/text.ts';
import { readIfPresent } from '../files/disk.ts';
import { findSoundList } from '../files/sounds.ts';
import { gameIndex } from './game-index.ts';
import { actionArgument, loadRig, type ControllerOptions, type Loaded } from './load.ts';
import { writeExport } from './output.ts';
import type { Report } from './report.ts';

function chosenActions(loaded: Loaded, list: string | undefined): Action[] {
  if (list === undefined) return [...actionsById(loaded.controller).values()];
  // A name may have a comma in it.
  const texts = loaded.names.actions.numberOf(list) === undefined ? list.split(',') : [list];
  return texts.map((text) => actionArgument(loaded, '--actions', text));
}

export async function exportActions(
  loaded: Loaded,
  options: ControllerOptions & { out: string; actions?: string; force?: boolean },
): Promise<Report> {
  const { document, located } = loaded;
  const actions = chosenActions(loaded, options.actions);
  const path = located.file.name;
  const list = await findSoundList(
    { path, framesPath: located.framesPath, chosen: null },
    gameIndex,
  );
  const soundNames = list ? soundNamesOf(readSoundList(list)) : [];
  const source = { document, actions, rule: options.rule, rig: await loadRig(loaded), soundNames };
  const exported = actionExport(path, source);
  for (const { name, text } of options.force ? [] : exported.files) {
    const target = join(options.out, name);
    const old = await readIfPresent(target);
    if (old && decodeText({ name: target, bytes: old }) !== text)
      throw new InputError(
        target,
        null,
        'a different sidecar is there, and its clips would be lost. Choose another folder, or give --force',
      );
  }
  return writeExport(options.out, exported);
}
