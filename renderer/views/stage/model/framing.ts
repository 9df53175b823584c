import { vec3 } from 'gl-matrix';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { boundsInBlocks, entityMatrix } from '../../../../runtime/clips/entity.ts';
import type { Vec3 } from '../../../../runtime/clips/model.ts';
import { transformed } from '../../../../runtime/clips/pose.ts';
import { bestBy } from '../../../../runtime/common/collections.ts';

/** A pose may reach this far past the sphere around the model at rest before the camera gives way. */
const SLACK = 1.08;

/**
 * The sphere to keep in view, for an entity at the origin. It is the one around the model at rest,
 * grown just enough to hold a pose that falls or leaps out of that, so the camera is still otherwise.
 */
export function sphereAround(
  set: ClipSet,
  worlds: readonly Float64Array[],
): { centre: Vec3; radius: number } {
  const { centre, radius } = boundsInBlocks(set);
  const place = entityMatrix(set.entity);
  const points = set.skeleton.nodes.flatMap(({ probes }, node) =>
    probes.map((probe) => transformed(transformed(probe, worlds[node] ?? place), place)),
  );
  const farthest = bestBy(points, (point) => vec3.squaredDistance(point, centre)) ?? centre;
  const reach = vec3.distance(farthest, centre);
  const over = Math.max(0, reach - SLACK * radius) / 2;
  // Each point that is out pulls by as much as it is out, so the view does not jump when another becomes the farthest.
  const pull: Vec3 = [0, 0, 0];
  let total = 0;
  for (const point of over > 0 ? points : []) {
    const weight = Math.max(0, vec3.distance(point, centre) - SLACK * radius);
    vec3.scaleAndAdd(
      pull,
      pull,
      vec3.normalize([0, 0, 0], vec3.subtract([0, 0, 0], point, centre)),
      weight,
    );
    total += weight;
  }
  return {
    centre: vec3.scaleAndAdd([0, 0, 0], centre, pull, over / (total || 1)) as Vec3,
    radius: radius + over,
  };
}
