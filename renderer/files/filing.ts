import type { SegueDocument } from '../../documents/document.ts';
import { currentDocument } from '../scope/document.ts';
import type { OpenFile } from '../scope/file.ts';
import { placeOfModel } from './model-filing.ts';
import { reopen } from './open.ts';
import { hashesOfPetFiles, modulesOfPet, placeOfPet } from './pet-filing.ts';
import { reloadModelFiles } from './reload-changed.ts';
import { chooseScpPlace } from './scp-filing.ts';
import type { Place } from './write-document.ts';

/** How one kind of document lies on disk, where the kinds differ. */
export interface Filing {
  /** Asks where to save it under another name. Null if the user backs out. */
  choosePlace(file: OpenFile, firstFolder?: string): Promise<Place | null>;
  /** Its files, but for its project, with what they held when they were read. */
  hashesByPath(file: OpenFile): Record<string, string>;
  /** Takes what another program has written to them. */
  reload(): Promise<unknown>;
  /** The files beside its own and its project, as they are to be saved in place or copied to a folder. */
  modulesToSave?: typeof modulesOfPet;
}

function hashOfOwnFile({ path, hashes }: OpenFile): Record<string, string> {
  return { [path]: hashes.controller };
}

export function currentFiling(): Filing {
  const filings: Record<SegueDocument['kind'], Filing> = {
    scp: { choosePlace: chooseScpPlace, hashesByPath: hashOfOwnFile, reload: reopen },
    model: { choosePlace: placeOfModel, hashesByPath: hashOfOwnFile, reload: reloadModelFiles },
    pet: {
      choosePlace: placeOfPet,
      hashesByPath: hashesOfPetFiles,
      reload: reopen,
      modulesToSave: modulesOfPet,
    },
  };
  return filings[currentDocument().kind];
}
