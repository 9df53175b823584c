import type { SandboxThing } from '../../../../engine/sandbox/world.ts';

export interface Prop {
  /** In the sandbox's units. */
  height: number;
  /** A patch of ground around it: its colour and radius. */
  patch?: readonly [colour: string, radius: number];
  /** Seen from the side, back to front, standing on 0, 0 and 100 high. */
  shapes: readonly (readonly [colour: string, path: string])[];
}

const disc = (x: number, y: number, radius: number): string =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
const blades = (...xs: number[]): string =>
  xs.map((x) => `M${x - 7} 0L${x * 1.3} ${-100 + Math.abs(x) / 2}L${x + 7} 0Z`).join('');

function person(skin: string, shirt: string, trousers: string, eyes: string): Prop {
  return {
    height: 1.8,
    shapes: [
      [trousers, 'M-11 0V-44H11V0H2V-34H-2V0Z'],
      [shirt, 'M-18 -44V-70Q-18 -78 -10 -78H10Q18 -78 18 -70V-44H13V-64H11V-42H-11V-64H-13V-44Z'],
      [skin, disc(0, -89, 11)],
      [eyes, disc(-4, -90, 1.7) + disc(4, -90, 1.7)],
    ],
  };
}

export const PROPS: Record<SandboxThing | 'carcass', Prop> = {
  owner: person('#e6b58f', '#4d86e0', '#37415a', '#22262e'),
  threat: person('#5c4a52', '#8c2730', '#2c2228', '#ffd04d'),
  prey: {
    height: 0.5,
    shapes: [
      ['#c9c2b8', `${disc(0, -30, 30)}${disc(30, -52, 18)}M22 -64L18 -100L30 -68L40 -100L40 -62Z`],
      ['#22262e', disc(36, -54, 3)],
    ],
  },
  food: {
    height: 0.6,
    patch: ['#8a8a3c', 1.3],
    shapes: [['#e3c65a', blades(-50, -25, 0, 25, 50)]],
  },
  water: { height: 0, patch: ['#4a90c8', 1.5], shapes: [] },
  herd: {
    height: 0.6,
    shapes: [['#e8e4da', disc(-60, -35, 35) + disc(0, -45, 45) + disc(60, -35, 35)]],
  },
  home: {
    height: 0.9,
    patch: ['#8b7a55', 0.9],
    shapes: [
      ['#6b4a2f', 'M-3 0V-100H3V0Z'],
      ['#e0704d', 'M3 -100L48 -84L3 -68Z'],
    ],
  },
  campfire: {
    height: 0.8,
    patch: ['#4a3f36', 0.7],
    shapes: [
      [
        '#f08a2c',
        'M-32 0Q-48 -44 -14 -66Q-12 -48 -2 -46Q-6 -80 16 -100Q16 -68 34 -46Q46 -20 30 0Z',
      ],
      ['#ffd95e', 'M-14 0Q-22 -26 2 -44Q24 -22 14 0Z'],
    ],
  },
  leaves: {
    height: 3,
    shapes: [
      ['#6b4a2f', 'M-4 0V-50H4V0Z'],
      ['#2f6b3c', disc(-20, -58, 22) + disc(20, -58, 22) + disc(0, -76, 24)],
    ],
  },
  crop: {
    height: 0.6,
    patch: ['#6b4f35', 1.5],
    shapes: [['#7fc25a', blades(-70, -35, 0, 35, 70)]],
  },
  carcass: {
    height: 0.2,
    patch: ['#6b5a40', 0.5],
    shapes: [
      [
        '#efe9dc',
        `M-90 -30H90V-60H-90Z${disc(-95, -25, 24)}${disc(-95, -65, 24)}${disc(95, -25, 24)}${disc(95, -65, 24)}`,
      ],
    ],
  },
};
