import { describe, expect, it } from 'vitest';
import { TARGETS, caseOf, isAccepted } from './cases.ts';

const CASES = 40;

describe.each(Object.entries(TARGETS))('the %s parser', (_, target) => {
  it('accepts its seeds', async () => {
    for (const bytes of target.seeds)
      expect(await target.run({ name: 'seed', bytes })).not.toBe(false);
  });

  it('accepts or refuses each mutation, and does not crash', async () => {
    const outcomes = [];
    for (let index = 0; index < CASES; index++)
      outcomes.push(await isAccepted(target, caseOf(target, 1, index)));
    expect(outcomes).toContain(true);
  });
});
