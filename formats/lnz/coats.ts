import { coatOf, type Texture } from '../../engine/ballz/look/coat.ts';
import type { Coat, Picture } from '../../engine/ballz/look/look.ts';
import { rampOf } from '../../engine/ballz/look/palette.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import { baseName } from '../file-names.ts';
import { pathAndNumbers, type Row } from './read.ts';
import type { Table } from './table.ts';

/** The game finds a texture by its name alone, in any case. */
export function textureKey(path: string): string {
  return baseName(path)
    .toLowerCase()
    .replace(/\.bmp$/, '');
}

/** Pictures by `textureKey`. Null is one that was found but is broken, and has its own fault. */
export type Pictures = ReadonlyMap<string, Picture | null>;

/** Makes coats from colour and texture numbers. Each texture is recoloured once for a ramp. */
export class Coats {
  private readonly list: Row[];
  private readonly recoloured = new Map<string, Picture | null>();

  constructor(
    private readonly table: Table,
    private readonly pictures: Pictures,
  ) {
    this.list = table.textRows('Texture List');
  }

  coat(colour: number, texture: number): Coat {
    const ramp = rampOf(colour);
    const recolour = (): Picture | null => coatOf(colour, this.texture(texture)).texture;
    return {
      ...coatOf(colour),
      texture: ramp === null ? null : getOrCreate(this.recoloured, `${texture} ${ramp}`, recolour),
    };
  }

  /** Stock files give numbers past the end of their list, so that is no fault. */
  private texture(number: number): Texture | null {
    const row = this.list[number];
    if (!row) return null;
    const { path, numbers } = pathAndNumbers(row);
    const picture = this.pictures.get(textureKey(path));
    if (picture === undefined)
      this.table.complain(row, `the texture ${baseName(path)} was not found, so its fur is flat`);
    return picture ? { picture, mode: numbers[0] ?? 1 } : null;
  }
}
