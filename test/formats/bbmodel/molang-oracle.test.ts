import fc from 'fast-check';
import MolangJs from 'molangjs/dist/molang.esm.js';
import { describe, expect, it } from 'vitest';
import { Molang } from '../../../formats/bbmodel/molang/evaluate.ts';
import { mathFunctions } from '../../../formats/bbmodel/molang/functions.ts';

function expectAgreement(text: string, time = 0.5): void {
  const wanted = new MolangJs().parse(text, { 'query.anim_time': time });
  const { value, fault } = new Molang(new Map()).evaluate(text, time);
  expect(fault, text).toBeNull();
  expect(value, text).toBeCloseTo(wanted, 6);
}

describe('Molang, beside the MolangJS that Blockbench runs', () => {
  it.each([
    'q.in_range(q.anim_time, 0.2, 0.9) * 16',
    'q.in_range(1, 1, 1) + 2 * query.in_range(2, 0, 1)',
    'q.all(2, 2, 2) + 2 * q.all(2, 2, 3) + 4 * q.any(2, 1, 2) + 8 * q.any(2, 1)',
    'q.approx_eq(0.3, 0.1 + 0.2, 0.3) + 2 * q.approx_eq(1, 1.001)',
    "q.any('b', 'a', 'b') + 2 * q.all('a', 'b')",
    "('cat' == 'Cat') + 2 * ('cat' != 'dog') + 4 * (q.item == 'stick')",
    '3 / (q.anim_time - 0.5) + 1',
    'math.copy_sign(3, 0) + math.copy_sign(3, -2)',
    'math.clamp(math.sqrt(-1), 1, 2)',
    'v.a = 5',
    't.n = 0; loop(5, { t.n = t.n + 2; }); return t.n;',
    't.n = 0; loop(2.5, { loop(3, { t.n = t.n + 1; }); }); return t.n;',
    't.n = 0; loop(5000, { t.n = t.n + 1; }); return t.n;',
    't.n = 0; loop(9, { t.n = t.n + 1; (t.n > 3) ? break; }); return t.n;',
    't.n = 0; t.m = 0; loop(9, { t.n = t.n + 1; (t.n > 3) ? continue; t.m = t.m + 1; }); return t.m;',
    't.n = 0; loop(9, { t.n = t.n + 1; (t.n > 3) ? { return t.n * 10; }; }); return 1;',
  ])('agrees on %s', (text) => expectAgreement(text));

  // MolangJS strays from the usual curves in these easings: its bounce in, for one, is its in-and-out.
  const differs = /random|die_roll|out_elastic|in_bounce/;
  const fixed = [...mathFunctions(() => 0)].filter(([name]) => !differs.test(name));
  it.each(fixed)('agrees on %s', (name, apply) => {
    for (const share of [0.1, 0.3, 0.5, 0.85]) {
      const values = [[share], [2, share], [20, 50, share]][apply.length - 1] ?? [];
      expectAgreement(`${name}(${values.join()})`);
    }
  });

  it('agrees on arithmetic, comparisons and choices in any mixture', () => {
    const { sum } = fc.letrec<{ sum: string; part: string }>((tie) => ({
      sum: fc
        .tuple(tie('part'), fc.constantFrom(...'+-*/'), tie('part'), fc.constantFrom(...'+-*'))
        .map((pieces) => `${pieces.join(' ')} 2`),
      part: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('0', '1', '2.5', '-3', 'q.anim_time'),
        tie('sum').map((inner) => `math.sin(${inner})`),
        fc
          .tuple(tie('sum'), fc.constantFrom('<', '>=', '==', '&&', '||', '?'), tie('sum'))
          .map((pieces) => `(${pieces.join(' ')})`),
      ),
    }));
    fc.assert(
      fc.property(sum, (text) => expectAgreement(text)),
      { seed: 1, numRuns: 500 },
    );
  });
});
