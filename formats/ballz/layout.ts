export const BHD_FIXED_BYTES = 38;
export const ANIMATION_SLOTS = 1500;
export const FRAME_HEADER_BYTES = 14;
export const BALL_BYTES = 10;

/** `CAT.bhd` keeps animation 12 in `CAT12.bdt`. */
export function bdtName(bhdName: string, animation: number): string {
  return `${bhdName.replace(/\.bhd$/i, '')}${animation}.bdt`;
}
