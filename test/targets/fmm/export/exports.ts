import { join } from 'node:path';
import { clipSetOf } from '../../../../engine/clips/assembled.ts';
import type { ControllerDocument } from '../../../../engine/controller/document.ts';
import { baseName } from '../../../../formats/file-names.ts';
import { load } from '../../../../main/cli/load.ts';
import type { Behavior, Machine, MachineState } from '../../../../runtime/behavior/model.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { checkPet } from '../../../../targets/fmm/check/check-pet.ts';
import {
  exportPet,
  type PetExport,
  type PetExportOptions,
} from '../../../../targets/fmm/export/export-pet.ts';
import type { LuaPet } from '../../../../targets/fmm/lua-pet.ts';
import { isBlockbenchSet } from '../../../../targets/fmm/simulation/graph-clips.ts';
import { petModelOf } from '../../../../targets/fmm/simulation/pet-model.ts';
import { REPOSITORY } from '../../../support/data.ts';
import { createVm, modelsFor } from '../../../support/pets.ts';

export interface Graph {
  document: ControllerDocument & { behavior: Behavior };
  clips: ClipSet | null;
}

export async function sample(path: string): Promise<Graph> {
  const { document, clips } = await load(join(REPOSITORY, 'samples', path));
  const { behavior } = document;
  if (!behavior) throw new Error(`${path} has no behavior.`);
  return { document: { ...document, behavior }, clips };
}

export const HOGLET = await sample('hoglet/models/hoglet.bbmodel');

export function withBrain(
  { document, clips }: { document: ControllerDocument; clips: ClipSet | null },
  brain: Behavior['brain'],
  variables: Behavior['variables'] = {},
): Graph {
  return { clips, document: { ...document, behavior: { variables, brain, scenarios: [] } } };
}

export function machineOf(
  states: (Partial<MachineState> & { name: string })[],
  ...transitions: [from: string | null, to: string, condition: string][]
): Machine {
  return {
    kind: 'machine',
    anyPosition: [0, 0],
    states: states.map((state) => ({ position: [0, 0], pushes: [], ...state })),
    transitions: transitions.map(([from, to, condition]) => ({ from, to, if: condition })),
  };
}

export function exported(
  { document, clips }: Graph,
  options: Partial<PetExportOptions> = {},
): PetExport {
  return exportPet(document, {
    species: 'critter',
    model: 'critter',
    locomotion: 'GROUNDED',
    clips,
    isBlockbench: true,
    rule: 'flagged',
    keepsOwnerFirst: true,
    ...options,
  });
}

/** The files as the editor would open them. */
export function reopened({ files, errors }: PetExport): LuaPet {
  const [module, species] = files.map(({ name, text }) => ({ name: baseName(name), text }));
  if (!module || !species) throw new Error(errors.join('\n'));
  return { species, modules: [module] };
}

/** For a glTF's clips, the model that its export's note asks the user to make. */
export function asPetModel(clips: ClipSet | null): ClipSet | null {
  if (!clips || isBlockbenchSet(clips)) return clips;
  const { animations } = clips.skeleton;
  const added = [{ name: 'end', seconds: 0.05, tracks: [], events: [] }, ...animations]
    .filter(({ name }) => name === 'end' || name === 'attack')
    .map((animation) => ({ ...animation, name: `graph_${animation.name}` }));
  const own = clips.clips.map(({ animation, seconds }) => ({ ...animation, seconds }));
  return clipSetOf({ ...clips.skeleton, animations: [...own, ...added] }, clips.settings);
}

export function problemsOf(pet: LuaPet, given: ClipSet | null): string[] {
  const clips = asPetModel(given);
  const { problems } = checkPet(pet, modelsFor(pet, clips && petModelOf(clips.skeleton)), createVm);
  return problems.map(({ message }) => message);
}
