/** 256 colours, each 0xRRGGBB. */
export type Palette = readonly number[];

export const BLACK = 244;
export const EYE_WHITE = 201;

/** Marks where nothing was drawn. The game's palette has white there, and at `WHITE` too. */
export const CLEAR = 255;
const WHITE = 245;

/** The colour to draw for one that a file names. */
export function drawable(colour: number): number {
  return colour === CLEAR ? WHITE : colour;
}

export const RAMP_LENGTH = 10;

/** Colours 10 to 149 are ramps from light to dark. Gives a ramp's first colour, or null outside them. */
export function rampOf(colour: number): number | null {
  return colour >= 10 && colour < 150 ? colour - (colour % RAMP_LENGTH) : null;
}

export function channelsOf(colour: number): [red: number, green: number, blue: number] {
  return [colour >> 16, (colour >> 8) & 255, colour & 255];
}

function ramp([light, dark]: readonly [number, number]): number[] {
  const [from, to] = [channelsOf(light), channelsOf(dark)];
  return Array.from({ length: RAMP_LENGTH }, (_, step) =>
    from.reduce((colour, level, channel) => {
      const mixed = level + (((to[channel] ?? 0) - level) * step) / (RAMP_LENGTH - 1);
      return (colour << 8) | Math.round(mixed);
    }, 0),
  );
}

const RAMPS = {
  white: [0xf2eee8, 0xc6c0b8],
  grey: [0x828284, 0x4a4a4e],
  black: [0x48484a, 0x08080a],
  cream: [0xe4cca4, 0xa88c68],
  chestnut: [0x904828, 0x482214],
  ginger: [0xc47e22, 0x904a08],
  pink: [0xf6a8bc, 0xbc7a8e],
  red: [0xb43410, 0x842208],
  brown: [0x765214, 0x401c0c],
  gold: [0xb09242, 0x886638],
  slate: [0x6c7a8a, 0x3a3c4a],
  taupe: [0xa4987e, 0x7e725e],
  green: [0x58b05c, 0x144818],
  blue: [0x3868d8, 0x141c5c],
  sky: [0xd4ecfc, 0x2884b4],
  yellow: [0xf4f090, 0x788028],
  mist: [0xe8f4f8, 0x7890a8],
  clay: [0xe4b8a4, 0x5c3c34],
  teal: [0x68a090, 0x143c34],
} as const;

const FIRST_SINGLES = [
  0xffffff, 0x800000, 0x008000, 0x808000, 0x000080, 0x800080, 0x008080, 0xc0c0c0, 0xc4ccd4, 0,
];

// prettier-ignore
const LAST_SINGLES = [
  0xffffff, 0xf8f8e0, 0xe8d8c0, 0x306058, 0xd0f0c8, 0xc0d0a0, 0xffc820, 0xb0b8a0, 0xb0b078, 0xa89890,
  0xb0a890, 0xd8a018, 0xc88010, 0xc87048, 0x789060, 0x988050, 0x808080, 0x689830, 0x10c820, 0xa87038,
  0xff4808, 0x986840, 0x986830, 0xe03868, 0x284878, 0x5868b8, 0x406880, 0x506888, 0x785848, 0xf82018,
  0x706030, 0xa04038, 0xb83040, 0x884840, 0x584880, 0x809088, 0xd01010, 0x901818, 0x303018, 0x102810,
  0x101028, 0x000000, 0x000000, 0x000000, 0x000000, 0xffffff, 0x506888, 0x000000, 0x808080, 0xff0000,
  0x00ff00, 0xffff00, 0x0000ff, 0xff00ff, 0x00ffff, 0xffffff,
];

/** For when the user's files hold no palette: colours of our own, with the game's hues in the game's order. */
export const FALLBACK_PALETTE: Palette = [
  ...FIRST_SINGLES,
  ...Object.values(RAMPS).flatMap(ramp),
  ...LAST_SINGLES,
];

/** Many textures carry a colour table that is not the game's. The game's has this much in order. */
export function isPetzPalette(palette: Palette): boolean {
  const brightness = (index: number): number =>
    channelsOf(palette[index] ?? 0).reduce((sum, level) => sum + level);
  const darkens = (first: number): boolean =>
    brightness(first) > brightness(first + 4) && brightness(first + 4) > brightness(first + 9);
  return (
    palette.length === 256 &&
    palette[BLACK] === 0 &&
    brightness(EYE_WHITE) > 650 &&
    Array.from({ length: 12 }, (_, index) => (index + 1) * RAMP_LENGTH).every(darkens)
  );
}
