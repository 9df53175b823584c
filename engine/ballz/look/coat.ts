import type { Coat, Picture } from './look.ts';
import { CLEAR, RAMP_LENGTH, drawable, rampOf } from './palette.ts';

/** `mode` 0 keeps the picture's colours, 1 recolours every ramp, and 10 or more only that colour's ramp. */
export interface Texture {
  picture: Picture;
  mode: number;
}

/** The magenta that marks the see-through parts of a texture. */
const SEE_THROUGH_TEXEL = 253;

export function coatOf(colour: number, texture?: Texture | null): Coat {
  const ramp = rampOf(colour);
  if (!texture || ramp === null) return { colour: drawable(colour), texture: null };
  const { picture, mode } = texture;
  const recoloured = Uint8Array.from({ length: 256 }, (_, texel) => {
    if (texel === SEE_THROUGH_TEXEL) return CLEAR;
    const own = rampOf(texel);
    const changes = own !== null && mode !== 0 && (mode < RAMP_LENGTH || own === rampOf(mode));
    return changes ? ramp + texel - own : drawable(texel);
  });
  const pixels = picture.pixels.map((texel) => recoloured[texel] ?? 0);
  return { colour, texture: { ...picture, pixels } };
}
