import { CatmullRomCurve3, Vector3 } from 'three';
import { at, range, TURN, vector, type Triple } from '../numbers.ts';

/** Roughly the distance to a solid's skin; negative inside. */
export type Solid = (point: Vector3) => number;

/** Rings of points between two poles. `along` runs from 0 to 1 and `angle` goes round a ring. */
export interface Surface {
  rings: number;
  segments: number;
  /** The last ring is a rim, not a pole. */
  open?: boolean;
  pointAt: (along: number, angle: number) => Vector3;
}

export function egg(centre: Triple, radii: Triple): Solid {
  const size = vector(radii);
  return (point) => {
    const scaled = point.clone().sub(vector(centre)).divide(size);
    const reach = scaled.length();
    return reach < 1e-6
      ? -Math.min(...radii)
      : (reach * (reach - 1)) / scaled.divide(size).length();
  };
}

/** Joins solids with a fillet about `softness` wide. */
export function melt(softness: number, ...solids: Solid[]): Solid {
  return (point) =>
    solids
      .map((solid) => solid(point))
      .reduce(
        (a, b) => Math.min(a, b) - Math.max(softness - Math.abs(a - b), 0) ** 2 / softness / 4,
      );
}

export function normalOf(solid: Solid, point: Vector3): Vector3 {
  const slope = (step: Triple): number =>
    solid(point.clone().add(vector(step))) - solid(point.clone().sub(vector(step)));
  return new Vector3(slope([0.004, 0, 0]), slope([0, 0.004, 0]), slope([0, 0, 0.004])).normalize();
}

/** Where a ray from inside a solid leaves it. */
export function exit(solid: Solid, from: Vector3, direction: Vector3): Vector3 {
  const point = from.clone();
  const step = direction.clone().setLength(0.01);
  for (let halvings = 0; halvings < 30;) {
    if (solid(point.clone().add(step)) < 0) point.add(step);
    else {
      step.multiplyScalar(0.5);
      halvings++;
    }
  }
  return point;
}

/** An egg with its poles on Z. */
export function ball(centre: Triple, radii: Triple, rings: number, segments: number): Surface {
  const pointAt = (along: number, angle: number): Vector3 => {
    const width = Math.sin(along * Math.PI);
    return new Vector3(width * Math.cos(angle), width * Math.sin(angle), Math.cos(along * Math.PI))
      .multiply(vector(radii))
      .add(vector(centre));
  };
  return { rings, segments, pointAt };
}

/** Moves each point of a surface onto a solid, along the ray from `centre`. */
export function wrap(surface: Surface, solid: Solid, centre: Triple): Surface {
  const from = vector(centre);
  return {
    ...surface,
    pointAt: (along, angle) => exit(solid, from, surface.pointAt(along, angle).sub(from)),
  };
}

export type Section = readonly [centre: Triple, width: number, depth: number];

/** A smooth tube through oval sections, whose widths lie as near to `across` as they can. */
export function tube(
  sections: Section[],
  rings: number,
  segments: number,
  across: Triple = [1, 0, 0],
): Surface {
  const path = new CatmullRomCurve3(sections.map(([centre]) => vector(centre)));
  const girths = sections.map(([, width, depth]) => new Vector3(width, depth, 0));
  const girth = new CatmullRomCurve3(girths, false, 'catmullrom');
  const pointAt = (along: number, angle: number): Vector3 => {
    const { x: width, y: depth } = girth.getPoint(along);
    const tangent = path.getTangent(along);
    const side = vector(across).projectOnPlane(tangent).normalize();
    return path
      .getPoint(along)
      .addScaledVector(side, width * Math.cos(angle))
      .addScaledVector(side.clone().cross(tangent), depth * Math.sin(angle));
  };
  return { rings, segments, pointAt };
}

/** A pointed lock of fur. */
export function tuft(from: Triple, to: Triple, girth: number, across: Triple): Surface {
  const along = (share: number): Triple => vector(from).lerp(vector(to), share).toArray();
  const sections: Section[] = [
    [from, 0, 0],
    [along(0.3), girth, girth * 0.8],
    [along(0.72), girth * 0.64, girth * 0.5],
    [to, 0, 0],
  ];
  return tube(sections, 4, 6, across);
}

export function gridOf({ rings, segments, open }: Surface): {
  spots: [along: number, angle: number][];
  triangles: Triple[];
} {
  const spots: [number, number][] = [];
  const loops = range(rings + 1).map((ring) => {
    const count = ring === 0 || (ring === rings && !open) ? 1 : segments;
    const first = spots.length;
    for (const step of range(count)) spots.push([ring / rings, (TURN * step) / segments]);
    return range(segments + 1).map((step) => first + (step % count));
  });
  const triangles = range(rings).flatMap((ring) =>
    range(segments).flatMap((step): Triple[] => {
      const [near, far] = [at(loops, ring), at(loops, ring + 1)];
      const [a, b, c, d] = [at(near, step), at(far, step), at(far, step + 1), at(near, step + 1)];
      // The diagonals mirror left to right, or markings would come out lopsided.
      return Math.cos((TURN * (step + 0.5)) / segments) > 0
        ? [
            [a, b, c],
            [a, c, d],
          ]
        : [
            [a, b, d],
            [b, c, d],
          ];
    }),
  );
  return { spots, triangles: triangles.filter((corners) => new Set(corners).size === 3) };
}
