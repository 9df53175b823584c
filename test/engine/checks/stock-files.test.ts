import { describe, expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import {
  CAT,
  CAT_BREEDS,
  DOG_FRAMES,
  MOUSE,
  POODLE,
  documentAt,
  framesAt,
} from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';

describe.skipIf(!hasRealData)('the game’s own files', () => {
  it('raise nothing for the mouse', () => {
    expect(checkDocument(documentAt(MOUSE), 'flagged', framesAt(MOUSE))).toEqual([]);
  });

  it('raise no errors and few warnings for the cat and its breeds', () => {
    const parent = documentAt(CAT);
    for (const document of [
      parent,
      ...CAT_BREEDS.map((path) => ({ ...documentAt(path), parent })),
    ]) {
      const problems = checkDocument(document, 'flagged', framesAt(CAT));
      expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
      expect(problems.length).toBeLessThan(10);
      expect(problems.find(({ code }) => code === 'long-route')?.message).toMatch(/^525 routes/);
    }
  });

  it('raise one note for a breed without its species', () => {
    for (const path of [...CAT_BREEDS, POODLE]) {
      const frames = framesAt(path === POODLE ? DOG_FRAMES : CAT);
      expect(checkDocument(documentAt(path), 'flagged', frames)).toMatchObject([
        { code: 'needs-parent' },
      ]);
    }
  });
});
