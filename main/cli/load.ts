import type { Encoding, SegueDocument } from '../../documents/document.ts';
import {
  clipSettingsOf,
  decodeDocument,
  graphsOf,
  hasCapability,
  petOf,
  withGraphs,
} from '../../documents/kinds.ts';
import { decodeScp } from '../../documents/scp/codec.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import { ballzRig } from '../../engine/ballz/pose.ts';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { withProposedLoops } from '../../engine/clips/loops.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { InputError } from '../../engine/errors.ts';
import { readFrames } from '../../formats/ballz/read.ts';
import type { LoadedModel } from '../../formats/model/loaded.ts';
import { readSoundList, soundNamesOf, type SoundNames } from '../../formats/sound/list.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import type { LuaPet } from '../../targets/fmm/lua-pet.ts';
import { readFrameFiles } from '../files/frame-files.ts';
import { scpPathOf } from '../files/game/resource-paths.ts';
import { locate, type Located } from '../files/locate.ts';
import { readModel } from '../files/model-files.ts';
import { gameIndex } from './game-index.ts';

export interface ControllerOptions {
  parent?: string;
  /** The folder of a pet's modules. */
  modules?: string;
  /** Which SCP of a game file. */
  name?: string;
  rule: Rule;
  skipBrokenProject?: boolean;
}

export interface Loaded {
  path: string;
  located: Located;
  opened: SegueDocument;
  /** Its controller and behavior. A pet's are empty. */
  document: ControllerDocument;
  pet: LuaPet | null;
  encoding: Encoding;
  /** The breed over its species. */
  controller: Controller;
  names: Names;
  /** A pet's is the one that its species names. */
  modelPath: string | null;
  model: LoadedModel | null;
  clips: ClipSet | null;
}

export async function load(path: string, options?: ControllerOptions): Promise<Loaded> {
  const located = await locate(await scpPathOf(path, options?.name), options?.parent, gameIndex, {
    modules: options?.modules,
    skipBrokenProject: options?.skipBrokenProject,
  });
  const { encoding, ...own } = decodeDocument(located.file, located.project, located.pet?.modules);
  const pet = petOf(own);
  const { modelPath, model } = pet
    ? await (await import('../files/pets/pet-model.ts')).readPetModel(pet, located)
    : {
        ...located,
        model: hasCapability(own, 'clips') ? await readModel(located.modelPath ?? path) : null,
      };
  const species = located.parent && decodeScp(located.parent.file, located.parent.project);
  const opened = withGraphs(own, (graphs) => ({ ...graphs, parent: species }));
  const [document, settings] = [graphsOf(opened), clipSettingsOf(opened)];
  return {
    path,
    located,
    opened,
    document,
    pet,
    encoding,
    controller: effectiveController(document),
    names: namesOf(document),
    modelPath,
    model,
    clips: model && settings ? clipSetOf(model.skeleton, settings) : null,
  };
}

export function hasProposedLoops({ opened, located }: Loaded): boolean {
  return hasCapability(opened, 'clips') && located.isNew && located.modelKind !== 'bbmodel';
}

/** The model as the editor shows it: with no sidecar, its loop flags are proposed. */
export function asInEditor(loaded: Loaded): Loaded {
  const { clips } = loaded;
  if (!clips || !hasProposedLoops(loaded)) return loaded;
  const opened = withGraphs(loaded.opened, (graphs) => withProposedLoops(graphs, clips));
  const document = graphsOf(opened);
  return {
    ...loaded,
    opened,
    document,
    clips: clipSetOf(clips.skeleton, document.model ?? clips.settings),
  };
}

/** For a command that needs states and actions. */
export async function loadController(path: string, options: ControllerOptions): Promise<Loaded> {
  const loaded = await load(path, options);
  if (!hasCapability(loaded.opened, 'controller'))
    throw new InputError(path, null, 'a pet has no controller: its modules play the animations');
  if (hasCapability(loaded.opened, 'clips') && loaded.controller.stateCount === 0)
    throw new InputError(
      path,
      null,
      'this model has no controller yet; build one from its clips in the editor, or with segue build',
    );
  return loaded;
}

/** For a command that needs a model's clips, and all of their keys. */
export function clipsOf({ path, model, clips }: Loaded): ClipSet {
  if (!clips)
    throw new InputError(path, null, 'this is not a model; give a .glb, .gltf or .bbmodel file');
  if (model?.gap) throw new InputError(path, 'animations', model.gap);
  return clips;
}

/** The frames or clips decide how long actions take, and where an animation ends. */
export async function loadRig(loaded: Loaded): Promise<Rig> {
  if (loaded.clips) return clipRig(loaded.clips);
  const frames = await loadFrames(loaded);
  return frames ? ballzRig(frames) : NO_RIG;
}

/** Null if they were not found. */
export async function loadFrames({ located: { framesPath } }: Loaded): Promise<FrameSet | null> {
  return framesPath ? readFrames(await readFrameFiles(framesPath)).frames : null;
}

export async function loadSoundNames({
  located: { file, framesPath },
}: Loaded): Promise<SoundNames> {
  const { findSoundList } = await import('../files/sounds.ts');
  const list = await findSoundList({ path: file.name, framesPath, chosen: null }, gameIndex);
  return list ? soundNamesOf(readSoundList(list)) : [];
}
