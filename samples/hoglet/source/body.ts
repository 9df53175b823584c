import type { Triple } from '../../pup/source/numbers.ts';
import { SKINS, type SkinName } from './skins.ts';

export interface Box {
  skin: SkinName;
  centre: Triple;
  /** Where that is not the skin's own. */
  size?: Triple;
  inflate?: number;
  /** About its centre. One axis, in steps of 22.5°, which every Minecraft version can draw. */
  rotation?: Triple;
}

export interface Bone {
  name: string;
  origin: Triple;
  boxes: Box[];
  children?: Bone[];
}

export const sizeOf = (box: Box): Triple => box.size ?? SKINS[box.skin].size;

const bothSides = <Item>(make: (side: number) => Item[]): Item[] => [1, -1].flatMap(make);

const topQuill = (x: number, y: number, z: number, lean = 45): Box => ({
  skin: 'quill',
  centre: [x, y, z],
  inflate: 0.1,
  rotation: [lean, 0, 0],
});

const backQuill = (centre: Triple, rotation: Triple): Box => ({
  skin: 'quillBack',
  centre,
  inflate: 0.1,
  rotation,
});

const sideQuills = (y: number, z: number, out = 5.3): Box[] =>
  bothSides((side) => [backQuill([out * side, y, z], [0, 45 * side, 0])]);

const leg = (name: string, x: number, z: number): Bone => ({
  name,
  origin: [x, 2.5, z],
  boxes: [{ skin: 'leg', centre: [x, 1.5, z] }],
});

const ear = (name: string, side: number): Bone => ({
  name,
  origin: [3.5 * side, 7.5, -5.6],
  boxes: [{ skin: 'ear', centre: [3.7 * side, 8.3, -5.6], rotation: [0, 0, -22.5 * side] }],
});

const HEAD: Bone = {
  name: 'h_head',
  origin: [0, 4.5, -3.5],
  boxes: [{ skin: 'head', centre: [0, 5, -5] }],
  children: [
    {
      name: 'snout',
      origin: [0, 3.4, -7],
      boxes: [
        { skin: 'snout', centre: [0, 3.4, -7.7] },
        { skin: 'nose', centre: [0, 4, -8.7], size: [1.4, 1.1, 1] },
      ],
    },
    {
      name: 'eyes',
      origin: [0, 5.3, -7],
      boxes: bothSides((side) => [
        { skin: 'eye', centre: [2.3 * side, 5.2, -6.8], size: [1.6, 1.9, 0.7] },
      ]),
    },
    // They lie inside the head, and change places with the eyes.
    {
      name: 'lids',
      origin: [0, 5, -6],
      boxes: bothSides((side) => [
        { skin: 'lid', centre: [2.3 * side, 5, -6.3], size: [1.9, 0.5, 0.7] },
      ]),
    },
    ear('ear_right', 1),
    ear('ear_left', -1),
  ],
};

const QUILLS: Bone = {
  name: 'quills',
  origin: [0, 6, 1.5],
  boxes: [
    { skin: 'coat', centre: [0, 6, 1.5] },
    { skin: 'ridge', centre: [0, 6.2, 1.6] },
    ...[-2.8, 0, 2.8].flatMap((x) => [topQuill(x, 11, -0.8), topQuill(x, 11, 3.8)]),
    ...bothSides((side) => [topQuill(1.4 * side, 11.3, 1.5), topQuill(4.1 * side, 10, 1.5)]),
    ...[-0.6, 2.2, 5].flatMap((z) => sideQuills(8, z)),
    ...[0.8, 3.6].flatMap((z) => sideQuills(6, z)),
    ...[-0.6, 2.2].flatMap((z) => sideQuills(4, z)),
  ],
  children: [
    {
      name: 'hood',
      origin: [0, 5, -1.5],
      boxes: [
        { skin: 'hood', centre: [0, 6.1, -2.2] },
        ...[-2.2, 0, 2.2].map((x) => topQuill(x, x === 0 ? 10.3 : 9.9, -3.6, 22.5)),
        ...[5, 7.6].flatMap((y) => sideQuills(y, -3, 4.9)),
      ],
    },
    {
      name: 'rump',
      origin: [0, 6, 5],
      boxes: [
        { skin: 'rump', centre: [0, 6, 6], inflate: -0.1 },
        ...bothSides((side) => [
          backQuill([1.4 * side, 9.6, 6.4], [-45, 0, 0]),
          backQuill([1.4 * side, 4.8, 7.3], [0, 22.5 * side, 0]),
        ]),
        ...[-2.8, 0, 2.8].map((x) => backQuill([x, 7.3, 7.5], [-22.5, 0, 0])),
      ],
    },
  ],
};

/** In Blockbench's units and space, where a creature faces -Z. */
export const BONES: Bone[] = [
  {
    name: 'root',
    origin: [0, 0, 0],
    boxes: [],
    children: [
      {
        name: 'body',
        origin: [0, 6, 1],
        boxes: [{ skin: 'belly', centre: [0, 3.4, 0.4] }],
        children: [
          HEAD,
          QUILLS,
          leg('arm_right', 2.3, -2.4),
          leg('arm_left', -2.3, -2.4),
          leg('leg_right', 2.7, 3.6),
          leg('leg_left', -2.7, 3.6),
        ],
      },
    ],
  },
  {
    name: 'hitbox',
    origin: [0, 0, 0],
    boxes: [{ skin: 'coat', centre: [0, 6, 0], size: [12, 12, 12] }],
  },
];
