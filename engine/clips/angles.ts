import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { bestBy, clamp } from '../../runtime/common/collections.ts';

/** The angles that give a rotation, about X first and Z last. Of all that do, those nearest to `near`. */
export function anglesOf(
  [x = 0, y = 0, z = 0, w = 1]: Iterable<number>,
  near: Readonly<Vec3>,
): Vec3 {
  const roll = Math.atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y));
  const pitch = Math.asin(clamp(2 * (w * y - z * x), -1, 1));
  const yaw = Math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z));
  const ways = [
    [roll, pitch, yaw],
    [roll + Math.PI, Math.PI - pitch, yaw + Math.PI],
  ].map(
    (radians) =>
      ([0, 1, 2] as const).map((axis) => {
        const degrees = ((radians[axis] ?? 0) * 180) / Math.PI;
        return degrees + 360 * Math.round((near[axis] - degrees) / 360);
      }) as Vec3,
  );
  return bestBy(ways, (angles) => -vec3.distance(angles, near)) ?? [0, 0, 0];
}
