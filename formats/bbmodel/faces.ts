import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { quoted, type Reading } from './reading.ts';
import { isBefore, type Bbmodel, type Cube, type FaceTexture, type Mesh } from './schema.ts';
import { byAxis, fromDegrees } from './space.ts';

type Uv = [u: number, v: number];
type Rectangle = [left: number, top: number, right: number, bottom: number];

interface Corner {
  point: Vec3;
  uv: Uv;
}

/** In the file's units and space. */
export interface Face {
  /** Three or four, anticlockwise from outside. */
  corners: Corner[];
  texture: FaceTexture;
}

/** From the picture's top left, anticlockwise. A digit says which end of X, Y and Z a corner is at. */
const SIDES = {
  north: ['110', '100', '000', '010'],
  east: ['111', '101', '100', '110'],
  south: ['011', '001', '101', '111'],
  west: ['010', '000', '001', '011'],
  up: ['010', '011', '111', '110'],
  down: ['001', '000', '100', '101'],
};

type Side = keyof typeof SIDES;

/** Keeps the two sides of a flat cube from flickering through each other. */
const THINNEST = 0.01;

/** Keeps a box's faces from showing a line of their neighbours in the picture. */
const BOX_MARGIN = 1 / 64;

function boxRectangle(cube: Cube, side: Side, isMirrored: boolean): Rectangle {
  const [x, y, z] = byAxis((axis) => Math.floor(cube.to[axis] - cube.from[axis] + 1e-7));
  const [first, third]: [Rectangle, Rectangle] = [
    [0, z, z, z + y],
    [z + x, z, 2 * z + x, z + y],
  ];
  const net: Record<Side, Rectangle> = {
    east: isMirrored ? third : first,
    west: isMirrored ? first : third,
    north: [z, z, z + x, z + y],
    south: [2 * z + x, z, 2 * (z + x), z + y],
    up: [z + x, z, z, 0],
    down: [z + 2 * x, 0, z + x, z],
  };
  const [one, top, other, bottom] = net[side];
  const [left, right] = isMirrored ? [other, one] : [one, other];
  const [u, v] = cube.uv_offset;
  const [across, down] = [
    BOX_MARGIN * Math.sign(right - left),
    BOX_MARGIN * Math.sign(bottom - top),
  ];
  return [u + left + across, v + top + down, u + right - across, v + bottom - down];
}

/** A Java block's rescale stretches a turned cube back to the width that it had. */
function rescaleOf({ rescale, rotation }: Cube): Vec3 {
  const [x, y, z] = byAxis((axis) => {
    const radians = rescale ? (rotation[axis] * Math.PI) / 180 : 0;
    return 1 / Math.max(Math.abs(Math.cos(radians)), Math.abs(Math.sin(radians)));
  });
  return [y * z, x * z, x * y];
}

export function cubeFaces(cube: Cube, model: Bbmodel): Face[] {
  const { from, to, origin } = cube;
  const isBox = cube.box_uv ?? model.meta.box_uv;
  const isMirrored = cube.mirror_uv || (!cube.shade && isBefore(model, 4, 5));
  const half = byAxis((axis) => ((to[axis] - from[axis]) / 2 + cube.inflate) * cube.stretch[axis]);
  const [turn, rescale] = [fromDegrees(cube.rotation, 'zyx'), rescaleOf(cube)];

  function pointAt(ends: string): Vec3 {
    const point = byAxis((axis) => {
      const reach = (ends[axis] === '1' ? 1 : -1) * (half[axis] || THINNEST / 2);
      return ((from[axis] + to[axis]) / 2 + reach - origin[axis]) * rescale[axis];
    });
    vec3.add(point, vec3.transformQuat(point, point, turn), origin);
    return point;
  }

  return (Object.keys(SIDES) as Side[]).flatMap((side) => {
    const [face, ends] = [cube.faces.get(side), SIDES[side]];
    const isEdge = half.some((reach, axis) => reach === 0 && ends[0]?.[axis] !== ends[2]?.[axis]);
    if (isEdge || face?.texture === null || (!face && !isBox)) return [];
    const [left, top, right, bottom] = isBox
      ? boxRectangle(cube, side, isMirrored)
      : (face?.uv ?? [0, 0, 0, 0]);
    const quarters = Math.round((face?.rotation ?? 0) / 90);
    const corners = ends.map((end, index): Corner => {
      const place = (index + quarters) & 3;
      return {
        point: pointAt(end),
        uv: [place < 2 ? left : right, place % 3 === 0 ? top : bottom],
      };
    });
    return [{ corners, texture: face?.texture }];
  });
}

/** Twice the area of a triangle, along its normal. */
export function areaVector(first: Vec3, second: Vec3, third: Vec3): Vec3 {
  const area: Vec3 = [0, 0, 0];
  vec3.cross(area, vec3.sub([0, 0, 0], second, first), vec3.sub([0, 0, 0], third, first));
  return area;
}

/**
 * A quad's corners are stored in any order. The first three give its front, and the fourth lies
 * beyond one of their edges.
 */
function aroundEdge(corners: Corner[]): Corner[] {
  const [a, b, c, d] = corners;
  if (!a || !b || !c || !d) return corners;
  const front = areaVector(a.point, b.point, c.point);
  const isBeyond = (from: Corner, to: Corner): boolean =>
    vec3.dot(front, areaVector(from.point, to.point, d.point)) < 0;
  if (isBeyond(c, a)) return corners;
  return isBeyond(b, c) ? [c, a, b, d] : isBeyond(a, b) ? [b, c, a, d] : corners;
}

export function meshFaces(mesh: Mesh, reading: Reading): Face[] {
  // Unlike cubes and bones, a mesh turns about Z first.
  const turn = fromDegrees(mesh.rotation, 'xyz');
  return [...mesh.faces].flatMap(([name, { vertices, uv, texture }]) => {
    if (vertices.length < 3 || texture === null) return [];
    const corners = vertices.map((key): Corner => {
      const own =
        mesh.vertices.get(key) ??
        reading.refuse(
          `mesh ${quoted(mesh.name)}, face ${quoted(name)}`,
          `the mesh has no vertex ${quoted(key)}`,
        );
      const point: Vec3 = [0, 0, 0];
      vec3.add(point, vec3.transformQuat(point, own, turn), mesh.origin);
      return { point, uv: uv.get(key) ?? [0, 0] };
    });
    return [{ corners: aroundEdge(corners), texture }];
  });
}
