import { mat4, vec3 } from 'gl-matrix';
import type { ModelNode, Part, Primitive, Skeleton, Vec3 } from '../../runtime/clips/model.ts';
import { Pose, matrix, originOf, transformed } from '../../runtime/clips/pose.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';

/** The points that lie farthest each way along each axis. */
class Extremes {
  readonly points: Vec3[] = [];

  add(point: Vec3): void {
    for (const axis of [0, 1, 2] as const) {
      if (point[axis] < (this.points[axis]?.[axis] ?? Infinity)) this.points[axis] = point;
      if (point[axis] > (this.points[axis + 3]?.[axis] ?? -Infinity)) this.points[axis + 3] = point;
    }
  }
}

function strongestJoint({ joints, weights }: Primitive, vertex: number): number {
  let best = 4 * vertex;
  for (let slot = best + 1; slot < 4 * vertex + 4; slot++)
    if ((weights?.[slot] ?? 0) > (weights?.[best] ?? 0)) best = slot;
  return joints?.[best] ?? 0;
}

function longestVector(vectors: Float32Array | null | undefined): number {
  let longest = 0;
  for (let at = 0; vectors && at < vectors.length; at += 3)
    longest = Math.max(longest, vec3.length(vectors.subarray(at, at + 3)));
  return longest;
}

function extremesByNode(parts: readonly Part[]): Map<number, Extremes> {
  const extremes = new Map<number, Extremes>();
  for (const { node, skin, primitives } of parts) {
    const binds = skin?.joints.map((_, joint) =>
      Float64Array.from(skin.inverseBinds.subarray(16 * joint, 16 * joint + 16)),
    );
    for (const primitive of primitives) {
      const { positions } = primitive;
      for (let at = 0; at < positions.length; at += 3) {
        const point: Vec3 = [positions[at] ?? 0, positions[at + 1] ?? 0, positions[at + 2] ?? 0];
        const joint = primitive.joints ? strongestJoint(primitive, at / 3) : -1;
        const bind = binds?.[joint];
        const carrier = (bind && skin?.joints[joint]) ?? node;
        getOrCreate(extremes, carrier, () => new Extremes()).add(
          bind ? transformed(point, bind) : point,
        );
      }
    }
  }
  return extremes;
}

/** How much larger a part's vertices are in model space than in their own. */
function scaleOfPart({ node, skin }: Part, worlds: readonly Float64Array[]): number {
  const toModel = (worlds[skin?.joints[0] ?? node] ?? matrix()).slice();
  if (skin?.joints.length) mat4.multiply(toModel, toModel, skin.inverseBinds);
  return Math.max(...mat4.getScaling([0, 0, 0], toModel));
}

/**
 * Fills in the probes, morph reaches and bounds from the meshes, so that poses can be compared by
 * how far the surface moves. A helper bone that carries nothing then counts for nothing.
 */
export function measured(bare: Omit<Skeleton, 'bounds'>, parts: readonly Part[]): Skeleton {
  const bounds = { min: [0, 0, 0] as Vec3, max: [0, 0, 0] as Vec3 };
  const worlds = new Pose({ ...bare, bounds }).worldMatrices();
  const extremes = extremesByNode(parts);
  const partsByNode = new Map(parts.map((part) => [part.node, part]));
  const nodes = bare.nodes.map((node, index): ModelNode => {
    const part = partsByNode.get(index);
    const morphs = node.morphs.map((morph, target) => {
      const reaches = part?.primitives.map((one) => longestVector(one.targets[target]?.positions));
      return {
        ...morph,
        reach: part ? Math.max(0, ...(reaches ?? [])) * scaleOfPart(part, worlds) : 0,
      };
    });
    const probes =
      extremes.size > 0 ? [...new Set(extremes.get(index)?.points)] : [originOf(undefined)];
    return { ...node, morphs, probes: probes.filter(Boolean) };
  });

  const points = nodes.flatMap(({ probes }, index) =>
    probes.map((probe) => transformed(probe, worlds[index] ?? matrix())),
  );
  points.forEach((point, index) => {
    vec3.min(bounds.min, index > 0 ? bounds.min : point, point);
    vec3.max(bounds.max, index > 0 ? bounds.max : point, point);
  });
  return { ...bare, nodes, bounds };
}
