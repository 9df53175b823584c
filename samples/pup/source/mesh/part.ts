import { Vector3 } from 'three';
import { at, ease } from '../numbers.ts';
import type { Bone } from '../skeleton.ts';
import type { Uv } from '../texture.ts';
import { gridOf, normalOf, type Solid, type Surface } from './shapes.ts';

export type Weights = (readonly [Bone, number])[];

export interface Part {
  surface: Surface;
  paint: (point: Vector3, along: number, angle: number) => Uv;
  skin: Bone | ((point: Vector3, along: number) => Weights);
  /** The solid that this part grows from. Sharing its normals there hides the seam. */
  host?: Solid;
  /** The same surface with the eyes shut. */
  shut?: Surface;
  /** How far a point moves outwards on a full breath. */
  swell?: (point: Vector3) => number;
}

export interface Vertex {
  position: Vector3;
  normal: Vector3;
  uv: Uv;
  weights: Weights;
  blink: Vector3;
  inhale: Vector3;
}

/** Each bone takes its share of the weight that the bones before it hold. */
export function handOver(first: Bone | Weights, ...shares: Weights): Weights {
  return shares.reduce<Weights>(
    (held, next) => [
      ...held.map(([bone, weight]) => [bone, weight * (1 - next[1])] as const),
      next,
    ],
    typeof first === 'string' ? [[first, 1]] : first,
  );
}

export function assemble(parts: Part[]): { vertices: Vertex[]; indices: number[] } {
  const vertices: Vertex[] = [];
  const indices: number[] = [];
  for (const { surface, paint, skin, host, shut, swell } of parts) {
    const { spots, triangles } = gridOf(surface);
    const points = spots.map((spot) => surface.pointAt(...spot));
    const normals = points.map(() => new Vector3());
    for (const corners of triangles) {
      const edge = (corner: number): Vector3 =>
        at(points, corner).clone().sub(at(points, corners[0]));
      const face = edge(corners[1]).cross(edge(corners[2]));
      for (const corner of corners) at(normals, corner).add(face);
      indices.push(...corners.map((corner) => corner + vertices.length));
    }
    spots.forEach(([along, angle], index) => {
      const position = at(points, index);
      const normal = at(normals, index).normalize();
      if (host) normal.lerp(normalOf(host, position), ease(0.028, 0, host(position))).normalize();
      vertices.push({
        position,
        normal,
        uv: paint(position, along, angle),
        weights: typeof skin === 'string' ? [[skin, 1]] : skin(position, along),
        blink: shut?.pointAt(along, angle).sub(position) ?? new Vector3(),
        inhale: normal.clone().multiplyScalar(swell?.(position) ?? 0),
      });
    });
  }
  return { vertices, indices };
}
