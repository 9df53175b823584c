import { memoize, numbersBetween } from '../../runtime/common/collections.ts';
import { CAT_ANATOMY, DOG_ANATOMY, MOUSE_ANATOMY, NO_ANATOMY, type Anatomy } from './anatomy.ts';
import type { FrameSet } from './frames.ts';

export type BallRole = 'fur' | 'muzzle' | 'skin' | 'eye' | 'pupil' | 'hidden';

export type SpeciesName = 'cat' | 'dog' | 'mouse';

/** What a frame file does not say about a body, and a bare-balls preview needs. */
export interface BodyPlan {
  /** The ball that stays put across a join. */
  glueBall: number;
  roles: readonly BallRole[];
  /** Pairs of balls to join with a tapered line. */
  limbs: readonly (readonly [number, number])[];
  /** For each pupil, the eye that it is drawn on. */
  eyeOfPupil: ReadonlyMap<number, number>;
  anatomy: Anatomy;
  /** Null for a creature that Segue does not know. */
  species: SpeciesName | null;
}

interface Species {
  name?: SpeciesName;
  anatomy?: Anatomy;
  glueBall?: number;
  roles: Partial<Record<BallRole, readonly number[]>>;
  chains: readonly (readonly number[])[];
  pupils?: readonly [pupil: number, eye: number][];
}

const MOUSE: Species = {
  name: 'mouse',
  anatomy: MOUSE_ANATOMY,
  roles: { skin: [0, 4, 2, 6, 3, 7, 10, 12, 13, 14, 15], pupil: [1, 5], muzzle: [11] },
  chains: [[12, 13, 14, 15]],
};

const CAT: Species = {
  name: 'cat',
  anatomy: CAT_ANATOMY,
  glueBall: 6,
  roles: {
    muzzle: [
      7,
      29,
      30,
      31,
      40,
      22,
      23,
      34,
      35,
      ...numbersBetween(16, 21),
      ...numbersBetween(49, 54),
    ],
    skin: [37, 55, 56],
    eye: [14, 15],
    pupil: [27, 28],
    hidden: [...numbersBetween(57, 62), 65, 66],
  },
  chains: [
    [3, 2, 6, 36, 24],
    [38, 12, 63, 22],
    [39, 13, 64, 23],
    [25, 32, 0, 34],
    [26, 33, 1, 35],
    [8, 9],
    [10, 11],
    numbersBetween(43, 48),
  ],
  pupils: [
    [27, 14],
    [28, 15],
  ],
};

const DOG_LEFT_CHAINS = [
  [18, 7, 23, 13],
  [19, 16, 0, 12],
  [4, 5, 6],
];

const DOG: Species = {
  name: 'dog',
  anatomy: DOG_ANATOMY,
  glueBall: 50,
  roles: {
    muzzle: [15, 39, 51, 53, 56],
    skin: [63, 64],
    eye: [8, 32],
    pupil: [14, 38, 17, 41, 55],
    hidden: [65, 66],
  },
  chains: [
    [49, 48, 50, 54, 52],
    ...DOG_LEFT_CHAINS,
    ...DOG_LEFT_CHAINS.map((chain) => chain.map((ball) => ball + 24)),
    numbersBetween(57, 62),
  ],
  pupils: [
    [14, 8],
    [38, 32],
  ],
};

function speciesOf(sizes: readonly number[]): Species {
  if (sizes.length === 16) return MOUSE;
  if (sizes.length !== 67) return { roles: {}, chains: [] };
  // Both have 67 balls. One's chest is a toe or an ear tip on the other.
  return (sizes[50] ?? 0) > (sizes[6] ?? 0) ? DOG : CAT;
}

export const bodyPlanOf = memoize(({ ballSizes }: FrameSet): BodyPlan => {
  const species = speciesOf(ballSizes);
  const roles = ballSizes.map((): BallRole => 'fur');
  for (const [role, balls] of Object.entries(species.roles)) {
    for (const ball of balls) roles[ball] = role as BallRole;
  }
  return {
    glueBall: species.glueBall ?? ballSizes.indexOf(Math.max(...ballSizes)),
    roles,
    limbs: species.chains.flatMap((chain) =>
      chain.slice(1).map((ball, index) => [chain[index] ?? ball, ball] as const),
    ),
    eyeOfPupil: new Map(species.pupils),
    anatomy: species.anatomy ?? NO_ANATOMY,
    species: species.name ?? null,
  };
});
