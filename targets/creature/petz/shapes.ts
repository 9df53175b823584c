import type { Vec3 } from '../../../runtime/clips/model.ts';

export interface Shape {
  points: { place: Vec3; normal: Vec3 }[];
  /** Triangles. */
  indices: number[];
}

const SIDES = 16;
const SPHERE_RINGS = 11;

/** Rings around the y axis, from the bottom up. `rise` is the y of a ring's normals. */
function lathed(rings: readonly { radius: number; y: number; rise: number }[]): Shape {
  const points = rings.flatMap(({ radius, y, rise }) =>
    Array.from({ length: SIDES }, (_, side): Shape['points'][number] => {
      const angle = (2 * Math.PI * side) / SIDES;
      const [x, z, level] = [Math.sin(angle), Math.cos(angle), Math.sqrt(1 - rise * rise)];
      return { place: [radius * x, y, radius * z], normal: [level * x, rise, level * z] };
    }),
  );
  const indices = points.slice(SIDES).flatMap((_, here) => {
    const next = here - (here % SIDES) + ((here + 1) % SIDES);
    return [here, next, next + SIDES, here, next + SIDES, here + SIDES];
  });
  return { points, indices };
}

/** Of radius 1. */
export const SPHERE = lathed(
  Array.from({ length: SPHERE_RINGS }, (_, ring) => {
    const angle = (Math.PI * ring) / (SPHERE_RINGS - 1);
    return { radius: Math.sin(angle), y: -Math.cos(angle), rise: -Math.cos(angle) };
  }),
);

/** From y = 0 to y = 1, with a radius for each end. The balls close the ends. */
export function tube(start: number, end: number): Shape {
  return lathed([
    { radius: start, y: 0, rise: 0 },
    { radius: end, y: 1, rise: 0 },
  ]);
}
