import fc from 'fast-check';

const TRAPS = [
  'on',
  'No',
  'y',
  '012',
  '1:30',
  '1e3',
  '~',
  'null',
  '2024-01-31',
  '<<',
  '__proto__',
  'a: b',
  'a #b',
  '- a',
  '*a',
  '"',
  "it's",
  'a\nb',
  ']]',
  'a, b',
  'é',
  '\u0085',
  '\u2028',
  '\x7f',
  ' a ',
  '',
];

export const hostileText = fc.oneof(
  fc.constantFrom(...TRAPS),
  fc.string(),
  fc.string({ unit: 'binary' }),
);

export const settingValue = fc.oneof(
  hostileText,
  fc.boolean(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
  fc.array(fc.oneof(fc.constantFrom('APPLE', 'CARROT', 'KELP'), hostileText), { maxLength: 4 }),
);
