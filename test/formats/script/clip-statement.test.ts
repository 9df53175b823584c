import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NO_NAMES_ON_MODEL } from '../../../engine/controller/names.ts';
import { parseScript } from '../../../formats/script/parse-script.ts';
import { printScript } from '../../../formats/script/print-script.ts';

const parse = (text) => parseScript(text, NO_NAMES_ON_MODEL);

it('reads the runtime’s options in any order and letter case', () => {
  const { script } = parse(
    'clip "Armature|Walk" ONCE speed -1.5 mask (neck, "!jaw") layer 2 fade .3\nstop 2 fade 0',
  );
  expect(script.steps).toEqual([
    {
      kind: 'clip',
      clip: 'Armature|Walk',
      options: { loop: false, speed: -1.5, mask: ['neck', '!jaw'], layer: 2, fade: 0.3 },
    },
    { kind: 'stop', layer: 2, fade: 0 },
  ]);
});

it.each([
  ['clip', /name of a clip/],
  ['clip walk layer 8', /0 to 7/],
  ['clip walk weight 1.5', /0 to 1/],
  ['clip walk fade -1', /out of range/],
  ['clip walk sped 2', /Did you mean "speed"/],
  ['clip Tail Attack', /needs quotes/],
  ['clip walk loop once', /already set/],
  ['clip walk mask (neck', /a bone/],
  ['stop layer', /a layer/],
])('explains what is wrong with "%s"', (text, message) => {
  expect(parse(text).faults).toMatchObject([{ message: expect.stringMatching(message) }]);
});

it('reads back any step that it prints', () => {
  const some = (shape, requiredKeys = []) =>
    fc.record(shape, { requiredKeys, noNullPrototype: true });
  const decimal = (min, max) => fc.integer({ min: min * 1e6, max: max * 1e6 }).map((n) => n / 1e6);
  const [seconds, layer, yes] = [decimal(0, 100), fc.nat(7), fc.constant(true)];
  const name = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.constantFrom('loop', 'end', '7', 'a # b', '!x', 'a\n'),
  );
  const options = some({
    layer,
    start: seconds,
    fade: seconds,
    speed: decimal(-100, 100),
    weight: decimal(0, 1),
    mask: fc.array(name, { minLength: 1, maxLength: 3 }),
    loop: fc.boolean(),
    hold: fc.boolean(),
    additive: yes,
    root_motion: yes,
  });
  const step = fc.oneof(
    some({ kind: fc.constant('clip'), clip: name, options, end: seconds, seconds, wait: yes }, [
      'kind',
      'clip',
      'options',
    ]),
    some({ kind: fc.constant('stop'), layer, fade: seconds }, ['kind']),
  );
  fc.assert(
    fc.property(fc.array(step, { maxLength: 4 }), (steps) => {
      const { script, faults } = parse(printScript({ steps }, NO_NAMES_ON_MODEL));
      expect([faults, script.steps]).toEqual([[], steps]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
