import { InputError } from '../../../engine/errors.ts';
import { carryOut } from '../writer/carry-out.ts';
import type { Ledger, Outcome, Plan } from '../writer/plan.ts';
import { planModelSave } from './model.ts';
import { planPetSave } from './pet.ts';
import type { SaveRequest, SavedPlaces } from './request.ts';
import { planScpSave } from './scp.ts';

export interface Saved extends SavedPlaces {
  /** The files whose bytes changed. */
  written: string[];
}

export interface WritingServices {
  ledger: Ledger;
  /** True for a sample or a dropped file, which is never written and will not always be there. */
  isBorrowed: (path: string) => boolean;
}

export function refuseBorrowed({ files }: Plan, { isBorrowed }: WritingServices): void {
  const borrowed = files.find(({ path }) => isBorrowed(path));
  if (borrowed)
    throw new InputError(
      borrowed.path,
      null,
      'samples are kept as they are; save a copy in another folder',
    );
}

/** Carries out a plan of the editor's. */
export function write(plan: Plan, services: WritingServices): Promise<Outcome[]> {
  refuseBorrowed(plan, services);
  return carryOut(plan, () => services.ledger);
}

/** Saves a document of any kind, with all of its files or none. */
export async function saveDocument(
  request: SaveRequest,
  services: WritingServices,
): Promise<Saved> {
  const { pet, modelPath, agreed } = request;
  const { files, removals, saved } = await (pet
    ? planPetSave(request, pet)
    : modelPath
      ? planModelSave(request, modelPath)
      : planScpSave(request, services.isBorrowed));
  const outcomes = await write({ files, removals, agreed }, services);
  const written = outcomes.filter(({ fate }) => fate !== 'unchanged').map(({ path }) => path);
  return { ...saved, written };
}
