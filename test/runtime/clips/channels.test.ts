import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { blendChannels } from '../../../runtime/clips/channels.ts';

it('turns at an even rate, and the short way, at any angle', () => {
  const turn = (radians) => new Quaternion().setFromAxisAngle(new Vector3(0.6, 0, 0.8), radians);
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(between(0, 3.1), between(0, 1), fc.boolean(), (angle, share, isFlipped) => {
      const values = Float64Array.from(turn(1).toArray());
      const targets = Float64Array.from(turn(1 + angle).toArray(), (part) =>
        isFlipped ? -part : part,
      );
      blendChannels(values, { slots: Int32Array.of(0, 1, 2, 3), turns: 4 }, values, targets, share);
      turn(1 + angle * share)
        .toArray()
        .forEach((part, axis) => expect(values[axis]).toBeCloseTo(part, 7));
    }),
    { seed: 1, numRuns: 300, examples: [[0.63, 0.5, false]] },
  );
});
