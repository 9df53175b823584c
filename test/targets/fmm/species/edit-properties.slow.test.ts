import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ModuleUse } from '../../../../targets/fmm/simulation/species.ts';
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
import { readSpecies } from '../../../../targets/fmm/species/read.ts';
import { hostileText, settingValue } from './arbitraries.ts';

const BLOCK = `# kept 1
name:    'Fox'   # its name

follow:
    # kept 2
    speed: 2
    stay: yes
notes: |
    kept # 3
tamingFood:
- APPLE # sweet
- KELP
behaviors:
# kept 4
- stay
- drift:
      # kept 5
      speed: 1

-   hover: { speed: 2, rise: }
- sting:
variants:
- red:3
-   weight: 2
    model: blue
    behaviors:
    - drift: {rise: 1}
odd:   [ kept,6 ]`;

const FLOW = `---
notes: "kept # 1"
follow: {speed: 2,stay: yes,}
tamingFood: [
  APPLE, # sweet
  # kept 2
  KELP
]
behaviors: [stay, drift: {speed: 1},
  {hover: {speed: 2, rise}}
  , sting]
variants: [model: red, {model: blue, behaviors: [drift]}, 'green:2']
...
`;

const SHARED = `base: &base { speed: 2, stay: yes }
name: &name !!str Fox
follow:
  <<: *base
float.hoverHeight: &height 2
tamingFood: &food [APPLE, *name]
breedingFood: *food
behaviors: &all
  - &first stay
  - drift: &settings
      speed: *height
  - hover: *settings
  - sting:
      <<: [*settings, *base]
  - *first
variants:
  - &red
    model: red
    behaviors: *all
  - <<: *red
    model: blue
  - *red
`;

const PATHS = [
  'name',
  'notes',
  'base',
  'odd',
  'scale',
  'tamingFood',
  'breedingFood',
  'follow.speed',
  'follow.stay',
  'float.hoverHeight',
  'float.hoverVariance',
  'swimming.wave.height',
];
const VARIANT_KEYS = ['model', 'weight', 'name'];

type Modules = [name: string, settings: Record<string, unknown>][];

/** All that a file means, in a form that is simple to edit. */
function meaningOf(text: string) {
  const valueAt = valuesOf(text);
  const { species } = readSpecies({ name: 'a.pet.yml', text });
  const modulesOf = (uses: readonly ModuleUse[]): Modules =>
    uses.map(({ name, settings }) => [
      name,
      Object.fromEntries([...settings].map(([key, { value }]) => [key, value])),
    ]);
  return {
    keys: Object.fromEntries(PATHS.map((path) => [path, valueAt(path.split('.'))])),
    modules: modulesOf(species.behaviors),
    variants: species.variants.map(({ behaviors }, index) => ({
      keys: Object.fromEntries(VARIANT_KEYS.map((key) => [key, valueAt(['variants', index, key])])),
      modules: modulesOf(behaviors),
    })),
  };
}

const step = fc.record({
  kind: fc.constantFrom(
    'key',
    'key',
    'add',
    'remove',
    'move',
    'setting',
    'setting',
    'addVariant',
    'removeVariant',
    'variantKey',
  ),
  path: fc.constantFrom(...PATHS.slice(4), 'name'),
  owner: fc.option(fc.nat(2), { freq: 2 }),
  module: fc.constantFrom('stay', 'drift', 'hover', 'sting', 'on'),
  setting: fc.constantFrom('speed', 'rise', 'a.b', 'no'),
  variantKey: fc.constantFrom('weight', 'name'),
  value: fc.option(settingValue, { nil: undefined, freq: 3 }),
  model: hostileText.filter((model) => model.trim() !== ''),
  toIndex: fc.nat(4),
});
type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

/** Makes the same change to the text and to its meaning. */
function apply(text: string, meaning: ReturnType<typeof meaningOf>, step: Step): string {
  const { module, value } = step;
  const variant = meaning.variants[step.owner ?? -1];
  const owner = variant ? step.owner : null;
  const { modules } = variant ?? meaning;
  const at = modules.findIndex(([name]) => name === module);
  switch (step.kind) {
    case 'key':
      meaning.keys[step.path] = value;
      return setKey(text, step.path.split('.'), value);
    case 'add':
      if (at < 0) modules.push([module, {}]);
      return addModule(text, owner, module);
    case 'remove':
      if (at >= 0) modules.splice(at, 1);
      return removeModule(text, owner, module);
    case 'move':
      if (at < 0) return text;
      modules.splice(step.toIndex, 0, ...modules.splice(at, 1));
      return moveModule(text, owner, module, step.toIndex);
    case 'setting':
      if (at >= 0) modules[at] = [module, { ...modules[at]?.[1], [step.setting]: value }];
      else if (value !== undefined) modules.push([module, { [step.setting]: value }]);
      return setSetting(text, owner, module, step.setting, value);
    case 'addVariant':
      meaning.variants.push({ keys: { model: step.model }, modules: [] });
      return addVariant(text, step.model);
    case 'removeVariant':
      if (owner === null) return text;
      meaning.variants.splice(owner, 1);
      return removeVariant(text, owner);
    case 'variantKey':
      if (owner === null || !variant) return text;
      variant.keys[step.variantKey] = value;
      return setVariantKey(text, owner, step.variantKey, value);
  }
}

const keptLines = (text: string) =>
  text
    .split(/\r?\n/)
    .filter((line) => line.includes('kept'))
    .map((line) => line.replace(/^ +#/, '#'))
    .sort();

test.each([
  ['block', BLOCK],
  ['CRLF', BLOCK.replaceAll('\n', '\r\n')],
  ['flow', FLOW],
  ['aliased', SHARED],
  ['empty', ''],
])(
  'edits of a %s file change what they should and nothing else',
  (layout, original) => {
    fc.assert(
      fc.property(fc.array(step, { minLength: 1, maxLength: 6 }), (steps) => {
        const meaning = meaningOf(original);
        let text = original;
        for (const one of steps) {
          text = apply(text, meaning, one);
          expect(meaningOf(text), text).toEqual(meaning);
        }
        expect(keptLines(text)).toEqual(keptLines(original));
        expect(text).not.toMatch(layout === 'CRLF' ? /[^\r]\n/ : /\r/);
      }),
      { seed: 1, numRuns: 60 },
    );
  },
  120_000,
);

test('a new value changes only its own line', () => {
  const lines = BLOCK.split('\n');
  fc.assert(
    fc.property(settingValue, (value) => {
      const edited = setKey(BLOCK, ['follow', 'speed'], value).split('\n');
      expect(edited.toSpliced(5, 1)).toEqual(lines.toSpliced(5, 1));
    }),
    { seed: 1 },
  );
});
