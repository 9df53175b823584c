import { expect } from 'vitest';

export function expectNear(actual: Iterable<number>, expected: Iterable<number>, digits = 5): void {
  expect([...actual]).toEqual([...expected].map((value) => expect.closeTo(value, digits)));
}
