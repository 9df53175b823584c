import { expect, test } from 'vitest';
import { EditError } from '../../../../engine/errors.ts';
import {
  addModule,
  addVariant,
  moveModule,
  removeModule,
  removeVariant,
  setKey,
  setSetting,
  setVariantKey,
  valuesOf,
} from '../../../../targets/fmm/species/edit.ts';

const SPEED = ['follow', 'speed'];
const speedTo = (value?: number) => (text: string) => setKey(text, SPEED, value);

const EDITS: [what: string, before: string, edit: (text: string) => string, after: string][] = [
  [
    'a value keeps its quotes and comment',
    "name:   'a'   # c\n",
    (text) => setKey(text, ['name'], "it's"),
    "name:   'it''s'   # c\n",
  ],
  [
    'the same value changes nothing',
    'isEnabled: yes\n',
    (text) => setKey(text, ['isEnabled'], true),
    'isEnabled: yes\n',
  ],
  ['a first key follows the comments', '# c\n', speedTo(2), '# c\nfollow:\n  speed: 2\n'],
  [
    'an empty section is filled',
    'follow: # c\nx: 1\n',
    speedTo(2),
    'follow: # c\n  speed: 2\nx: 1\n',
  ],
  [
    'a new section is indented like the others',
    'a:\n    b: 1\n',
    speedTo(2),
    'a:\n    b: 1\nfollow:\n    speed: 2\n',
  ],
  ['braces stay', 'follow: {stay: no}\n', speedTo(2), 'follow: {stay: no, speed: 2}\n'],
  [
    'dotted keys get a dotted neighbor',
    'follow.stay: no\n',
    speedTo(2),
    'follow.stay: no\nfollow.speed: 2\n',
  ],
  [
    'an emptied section leaves its comments',
    'follow:\n  # c\n  speed: 2\n\nx: 1\n',
    speedTo(),
    '  # c\n\nx: 1\n',
  ],
  [
    'those comments do not join text above',
    'a: |\n  b\nfollow:\n  # c\n  speed: 2\n',
    speedTo(),
    'a: |\n  b\n# c\n',
  ],
  [
    'a repeat goes too',
    'follow: {speed: 1, stay: no}\nfollow.speed: 2\n',
    speedTo(),
    'follow: {stay: no}\n',
  ],
  [
    'an alias keeps the old value',
    'follow:\n  speed: &s 2\nscale: *s\n',
    speedTo(3),
    'follow:\n  speed: &s 3\nscale: 2\n',
  ],
  [
    'an anchor keeps its value',
    'a: &a {speed: 2}\nfollow: *a\n',
    speedTo(3),
    'a: &a {speed: 2}\nfollow: { speed: 3 }\n',
  ],
  [
    'a merged key is overridden',
    'a: &a {speed: 2}\nfollow:\n  <<: *a\n',
    speedTo(3),
    'a: &a {speed: 2}\nfollow:\n  <<: *a\n  speed: 3\n',
  ],
  [
    'a merged key can be removed',
    'a: &a {speed: 2, b: 1}\nfollow:\n  <<: *a\n',
    speedTo(),
    'a: &a {speed: 2, b: 1}\nfollow:\n  b: 1\n',
  ],
  [
    'list items keep their comments',
    'a:\n- A # a\n- B # b\n- C # c\n',
    (text) => setKey(text, ['a'], ['Z', 'A', 'C']),
    'a:\n- Z\n- A # a\n- C # c\n',
  ],
  [
    'the defaults are written out first',
    'locomotion: AQUATIC\n',
    (text) => addModule(text, null, 'Sting'),
    'locomotion: AQUATIC\nbehaviors:\n  - stay\n  - follow_owner\n  - swim\n  - sting\n',
  ],
  [
    'the last module leaves an empty list',
    'behaviors: # c\n- a\n- A\n',
    (text) => removeModule(text, null, 'a'),
    'behaviors: [] # c\n',
  ],
  [
    'a module moves with its comments',
    'behaviors:\n- a # 1\n\n# 2\n- b:\n    x: 1\n    # y: 2\n',
    (text) => moveModule(text, null, 'b', 0),
    'behaviors:\n# 2\n- b:\n    x: 1\n    # y: 2\n\n- a # 1\n',
  ],
  [
    'a bare name takes a setting',
    'behaviors:\n- a # c\n',
    (text) => setSetting(text, null, 'a', 'x', 1),
    'behaviors:\n- a: # c\n    x: 1\n',
  ],
  [
    'the last setting leaves a bare name',
    'behaviors:\n- a: # c\n    x: 1\n',
    (text) => setSetting(text, null, 'a', 'x', undefined),
    'behaviors:\n- a # c\n',
  ],
  [
    'a variant takes a setting',
    'variants:\n  - a:2\n',
    (text) => setSetting(text, 0, 'b', 'x', 1),
    'variants:\n  - model: a\n    weight: 2\n    behaviors:\n      - b:\n          x: 1\n',
  ],
  [
    'a weight fits the text form',
    'variants:\n- a # c\n',
    (text) => setVariantKey(text, 0, 'weight', 3),
    'variants:\n- a:3 # c\n',
  ],
  [
    'a colon in a model needs the map form',
    'variants: []\n',
    (text) => addVariant(text, 'a:3'),
    'variants:\n  - model: a:3\n',
  ],
  [
    'the next key takes over the dash',
    'variants:\n- weight: 2\n  model: a\n',
    (text) => setVariantKey(text, 0, 'weight', undefined),
    'variants:\n- model: a\n',
  ],
  [
    'skipped variants are not counted',
    'variants:\n- x: 1\n- a\n',
    (text) => removeVariant(text, 0),
    'variants:\n- x: 1\n',
  ],
  [
    'the last variant takes the key along',
    'x: 1\nvariants: [a]\n',
    (text) => removeVariant(text, 0),
    'x: 1\n',
  ],
];

test.each(EDITS)('%s', (_, before, edit, after) => {
  const windows = (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(edit(before)).toBe(after);
  expect(edit(windows(before))).toBe(windows(after));
});

test('values are found through dots and in the text form of a variant', () => {
  const valueAt = valuesOf('follow.speed: 2\nname:\nvariants: [a:3, b, {model: c}]');
  expect([SPEED, ['name'], ['scale']].map(valueAt)).toEqual([2, undefined, undefined]);
  expect([0, 1, 2].map((index) => valueAt(['variants', index, 'model']))).toEqual(['a', 'b', 'c']);
  expect([0, 1].map((index) => valueAt(['variants', index, 'weight']))).toEqual([3, undefined]);
});

test.each<[() => unknown, RegExp]>([
  [() => valuesOf('a:\n\tb: 1'), /line 2.*tab/],
  [() => setKey('a: [', ['b'], 1), /Fix line 1/],
  [() => addModule('behaviors: {a: {x: 1}}', null, 'b'), /needs a list/],
  [() => addModule('', 0, 'b'), /no variant 1/],
  [() => moveModule('', null, 'b', 0), /not in this list/],
  [() => setVariantKey('variants: [a]', 0, 'model', undefined), /needs a model/],
])('refusal %#', (edit, message) => {
  expect(edit).toThrow(EditError);
  expect(edit).toThrow(message);
});

test('adds a module to a file whose only list stands under an empty key', () => {
  const text = 'model: fox\n:\n  :\n  :\n  \n  - stay\n    \n  : {speed: 1}\n';
  expect(addModule(text, null, 'mine')).toMatch(/^behaviors:\n( +- \w+\n)* +- mine$/m);
});
