import { expect, it } from 'vitest';
import { renameModule } from '../../../../targets/fmm/species/rename.ts';

it('renames a module in the species and its variants, and nothing else', () => {
  const text = `name: drift # drift
behaviors:
  - Drift: { speed: 0.03, later: drift } # keep drift
  - drifter
variants:
  - model: drift
    behaviors: [hover, 'drift']
`;
  expect(renameModule(text, 'drift', 'slow')).toBe(
    text.replace('Drift:', 'slow:').replace("'drift'", 'slow'),
  );
});

it('writes the defaults out first, and quotes a name that YAML would misread', () => {
  expect(renameModule('locomotion: AQUATIC\n', 'swim', 'no')).toMatch(
    /- stay\n +- follow_owner\n +- "no"\n$/,
  );
});
