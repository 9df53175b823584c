import { problem, type Problem } from '../../engine/checks/problem.ts';
import { count, listOf } from '../../runtime/common/prose.ts';

/** For each vertex that has a value which is not a number, a good vertex to copy, or -1. */
export type StandIns = Map<number, number>;

const MOST_BAD_VERTICES = 1_000_000;

/**
 * A stand-in shares a triangle with its vertex, so that the surface is neither torn nor stretched.
 * Null if there are too many to mend.
 */
export function findStandIns(
  values: Float32Array,
  width: number,
  triangles: Uint32Array,
): StandIns | null {
  const standIns: StandIns = new Map();
  for (let at = 0; at < values.length; at++) {
    if (Number.isFinite(values[at])) continue;
    if (standIns.set(Math.floor(at / width), -1).size > MOST_BAD_VERTICES) return null;
  }
  for (let at = 0; standIns.size > 0 && at < triangles.length; at += 3) {
    const corners = triangles.subarray(at, at + 3);
    const good = corners.find((corner) => !standIns.has(corner));
    if (good === undefined) continue;
    for (const corner of corners) if (standIns.has(corner)) standIns.set(corner, good);
  }
  return standIns;
}

/** Works on a copy, since meshes may share an accessor. A vertex with no stand-in gets zeros. */
export function withStandIns(
  values: Float32Array,
  width: number,
  standIns: StandIns,
): Float32Array {
  const mended = standIns.size > 0 ? values.slice() : values;
  for (const [bad, good] of standIns) {
    if (good < 0) mended.fill(0, bad * width, (bad + 1) * width);
    else mended.copyWithin(bad * width, good * width, (good + 1) * width);
  }
  return mended;
}

/** `counts` has the number of bad vertices for each attribute's name. */
export function badVerticesProblem(mesh: string, counts: ReadonlyMap<string, number>): Problem {
  const parts = [...counts].map(
    ([name, bad]) => `the ${name} of ${count(bad, 'vertex', 'vertices')}`,
  );
  const mend = counts.has('WEIGHTS_0')
    ? 'Give every vertex a bone weight, and'
    : 'Mend those vertices, and';
  const message = `In ${mesh}, there are values that are not numbers: ${listOf(parts)}. Segue draws each such vertex like a neighbour, but a game may leave holes there. ${mend} export again.`;
  return problem('bad-vertices', message, {});
}
