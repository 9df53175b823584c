import { bodyPlanOf, type SpeciesName } from '../../engine/ballz/body-plan.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import type { Look, Picture } from '../../engine/ballz/look/look.ts';
import { FALLBACK_PALETTE } from '../../engine/ballz/look/palette.ts';
import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../binary.ts';
import { readPalette } from '../bmp/palette.ts';
import { readBmp } from '../bmp/read.ts';
import { textureKey } from './coats.ts';
import { lookOf } from './look.ts';
import { inherit, readLnz } from './read.ts';
import { Table } from './table.ts';

/** All the files of one look. `File` is another type while they travel as JSON. */
export interface LookFiles<File = SourceFile> {
  /** An LNZ, then its parent, and so on. Empty where none was found. */
  adult: File[];
  /** The same for the one that `[Little one]` names. */
  young: File[];
  textures: File[];
  palette: File | null;
  /** What went wrong in finding them. */
  faults: string[];
}

export const NO_LOOK_FILES: LookFiles<never> = {
  adult: [],
  young: [],
  textures: [],
  palette: null,
  faults: [],
};

export function mapLookFiles<From, To>(
  { adult, young, textures, palette, faults }: LookFiles<From>,
  change: (file: From) => To,
): LookFiles<To> {
  return {
    adult: adult.map(change),
    young: young.map(change),
    textures: textures.map(change),
    palette: palette === null ? null : change(palette),
    faults,
  };
}

export interface LookChoice {
  isYoung: boolean;
  variation: number;
}

export interface LoadedLook {
  /** Null where there is no LNZ, or it cannot be used on these frames. */
  look: Look | null;
  variations: number;
  faults: string[];
}

const SPECIES_BY_NUMBER: Record<number, SpeciesName> = { 1: 'cat', 2: 'dog' };

/** Another creature's rows would draw a heap of balls, which says less than the reason does. */
function refuseOtherSpecies(table: Table, frames: FrameSet): void {
  const { species } = bodyPlanOf(frames);
  const { length } = frames.ballSizes;
  const [counted] = table.rows('Num Ballz', 1);
  const [numbered] = table.rows('Species', 1);
  const [parent] = table.textRows('Default Linez File');
  const row = numbered ?? parent;
  const named = numbered
    ? SPECIES_BY_NUMBER[numbered.numbers[0] ?? 0]
    : /(cat|dog)master/.exec(parent?.text.toLowerCase() ?? '')?.[1];
  if (row && named && species && named !== species) {
    const reason = `this is a ${named}, but the frames are a ${species}'s`;
    throw new InputError(row.file, `line ${row.line}`, reason);
  }
  if (counted && counted.numbers[0] !== length) {
    const reason = `this creature has ${counted.numbers[0]} balls, but the frames have ${length}`;
    throw new InputError(counted.file, `line ${counted.line}`, reason);
  }
}

/** Whatever is wrong with the files is in `faults`, each with its file and place. */
export function loadLook(files: LookFiles, frames: FrameSet, choice: LookChoice): LoadedLook {
  const faults = [...files.faults];
  const tolerating = <Value>(read: () => Value): Value | null => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
      return null;
    }
  };
  const family = choice.isYoung && files.young.length > 0 ? files.young : files.adult;
  const [own, ...parents] = family.map((file) => tolerating(() => readLnz(file)));
  if (!own) return { look: null, variations: 1, faults };

  const lnz = inherit([own, ...parents.filter((parent) => parent !== null)]);
  const table = new Table(lnz, choice.variation);
  const pictures = new Map<string, Picture | null>(
    files.textures.map((file) => [textureKey(file.name), tolerating(() => readBmp(file))]),
  );
  const palette = tolerating(() => files.palette && readPalette(files.palette)) ?? FALLBACK_PALETTE;
  const look = tolerating(() => {
    refuseOtherSpecies(table, frames);
    return lookOf(table, frames, pictures, palette);
  });
  // What keeps the look from showing is all that matters then.
  const all = look ? [...faults, ...lnz.faults, ...table.faults] : faults.slice(-1);
  return { look, variations: lnz.variations, faults: all };
}
