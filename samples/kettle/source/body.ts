import {
  BoxGeometry,
  CylinderGeometry,
  LatheGeometry,
  SphereGeometry,
  TorusGeometry,
  Vector2,
  type BufferGeometry,
} from 'three';

export const COLOURS = {
  enamel: [0.05, 0.42, 0.45],
  copper: [0.78, 0.33, 0.13],
  iron: [0.12, 0.12, 0.14],
} as const;

/** The length of a thigh and of a shin, the height of an ankle, and how far out each hip is. */
export const [LIMB, ANKLE, HIP] = [0.29, 0.06, 0.17];
export const STANDING = 0.56;

export interface Part {
  name: string;
  parent: string | null;
  offset: [number, number, number];
  shapes: [colour: keyof typeof COLOURS, geometry: BufferGeometry][];
}

const turned = (...outline: [radius: number, height: number][]): BufferGeometry =>
  new LatheGeometry(
    outline.map((point) => new Vector2(...point)),
    20,
  );

const rod = (): BufferGeometry =>
  new CylinderGeometry(0.026, 0.026, LIMB, 8).translate(0, -LIMB / 2, 0);

function leg(side: string, x: number): Part[] {
  const joint = new SphereGeometry(0.045, 8, 6);
  return [
    { name: `thigh_${side}`, parent: 'pot', offset: [x, 0, 0], shapes: [['iron', rod()]] },
    {
      name: `shin_${side}`,
      parent: `thigh_${side}`,
      offset: [0, -LIMB, 0],
      shapes: [
        ['iron', rod()],
        ['copper', joint],
      ],
    },
    {
      name: `foot_${side}`,
      parent: `shin_${side}`,
      offset: [0, -LIMB, 0],
      shapes: [['copper', new BoxGeometry(0.12, ANKLE, 0.22).translate(0, -ANKLE / 2, 0.04)]],
    },
  ];
}

/** A kettle on two legs, facing +Z. A parent comes before its children. */
export const PARTS: Part[] = [
  { name: 'root', parent: null, offset: [0, 0, 0], shapes: [] },
  {
    name: 'pot',
    parent: 'root',
    offset: [0, 2 * LIMB + ANKLE, 0],
    shapes: [
      [
        'enamel',
        turned([0, 0], [0.3, 0], [0.34, 0.06], [0.32, 0.2], [0.25, 0.35], [0.15, 0.42], [0, 0.42]),
      ],
      ['copper', new TorusGeometry(0.335, 0.018, 6, 20).rotateX(Math.PI / 2).translate(0, 0.06, 0)],
    ],
  },
  {
    name: 'lid',
    parent: 'pot',
    offset: [0, 0.42, 0],
    shapes: [
      ['copper', turned([0, 0], [0.16, 0], [0.1, 0.04], [0.02, 0.05], [0.04, 0.1], [0, 0.12])],
    ],
  },
  {
    name: 'handle',
    parent: 'pot',
    offset: [0, 0.36, 0],
    shapes: [['iron', new TorusGeometry(0.25, 0.02, 6, 14, Math.PI)]],
  },
  {
    name: 'spout',
    parent: 'pot',
    offset: [0, 0.16, 0.27],
    shapes: [
      ['copper', new CylinderGeometry(0.035, 0.075, 0.32, 10).translate(0, 0.16, 0).rotateX(0.9)],
    ],
  },
  ...leg('left', HIP),
  ...leg('right', -HIP),
];
