import { describe, expect, it } from 'vitest';
import { InputError } from '../../../engine/errors.ts';
import { readBbmodel } from '../../../formats/bbmodel/read.ts';
import { drawBetween, seededRandom } from '../../../runtime/common/random.ts';
import { at, range } from '../../../samples/pup/source/numbers.ts';
import { animated, bone, cube, fileOf, key, read, readText, wave } from './support.ts';

const keys = [
  key('rotation', 0, ['q.anim_time * 9', 0, 0], { interpolation: 'bezier' }),
  key('rotation', 1, [5, 0, 0]),
];
const clean = JSON.stringify(fileOf({ animations: [wave(keys)] }), null, 2);

const nested = (depth: number): string =>
  `{"elements":[],"outliner":[${'{"children":['.repeat(depth)}${']}'.repeat(depth)}]}`;

describe('a Blockbench file', () => {
  it.each([
    ['a BOM and CRLF', Buffer.from(`\ufeff${clean.replaceAll('\n', '\r\n')}`)],
    ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
    ['comments', Buffer.from(`// mine\n${clean.replace('{', '{ /* a pet */')}`)],
  ])('reads the same with %s', (_, bytes) => {
    expect(readBbmodel({ name: 'pet.fmmodel', bytes })).toEqual(readText(clean));
  });

  it('is read with a warning if its format is newer', () => {
    expect(read({ meta: { format_version: '6.1' } }).findings[0]?.message).toContain('format 6.1');
  });

  it.each([
    [() => readText(''), /line 1: the file is empty/],
    [() => readText(clean.slice(0, 200)), /line \d+.*not valid JSON/],
    [() => readText('{"asset":{}}'), /line 1.*elements: expected the list of cubes/],
    [() => read({ elements: [cube({ to: [1, 'wide', 1] })] }), /column \d+: elements\.0\.to\.1: /],
    [
      () => read({ outliner: [bone('a', [bone('b', [], { origin: [1e30, 0, 0] })])] }),
      /outliner\.0\.children\.0\.origin\.0: /,
    ],
    [
      () => read({ textures: [{ name: 'a', source: 'data:image/png;base64,%' }] }),
      /texture "a": .*base64/,
    ],
    [() => animated([], { length: -1 }), /animations\.0\.length: /],
    [() => readText(nested(70)), /bone "": nested past the limit of 64/],
    [() => readText(nested(20_000)), /line 1.*nested past the limit/],
    [
      () => read({ outliner: range(10_001).map((index) => bone(`${index}`, [])) }),
      /bone "10000": .*10,000 bones/,
    ],
  ])('is refused with its place and cause: %#', (attempt, message) => {
    expect(attempt).toThrow(InputError);
    expect(attempt).toThrow(new RegExp(`^pet\\.bbmodel: .*${message.source}`));
  });

  it('is refused when it would bake without end', { timeout: 60_000 }, () => {
    const spins = range(40).map((index) =>
      key('rotation', index * 250, [index % 2 ? 1e6 : -1e6, 0, 0]),
    );
    expect(() => animated(spins, { length: 10_000 })).toThrow(
      /bone "arm", rotation: .*500,000 baked keys/,
    );
  });

  it('is refused when its Molang would run without end', { timeout: 60_000 }, () => {
    const heavy = key('position', 0, ['q.anim_time;'.repeat(800), 0, 0]);
    expect(() => animated([heavy], { length: 8000 })).toThrow(/position x at 0 s: .*Molang steps/);
  });

  it('still opens when playing every loop that has no length would pass its limits', () => {
    const heavy = key('rotation', 0, [`${'1;'.repeat(250)} return math.sin(q.anim_time * 6) * 9;`]);
    const animations = range(20).map((index) =>
      wave([heavy], { name: `${index}`, length: 0, loop: 'loop' }),
    );
    const lengths = read({ animations }).skeleton.animations.map(({ seconds }) => seconds);
    expect([lengths[0], lengths.at(-1)]).toEqual([60, 0]);
  });

  it('gives finite numbers or an InputError, whatever value is damaged', () => {
    const random = seededRandom(6);
    const junk = [null, -1, 0, 1e300, '', 'constructor', true, [], [[]], {}, [null], 0.5];
    const holders = (value: unknown): Record<string, unknown>[] =>
      typeof value === 'object' && value
        ? [value as Record<string, unknown>, ...Object.values(value).flatMap(holders)]
        : [];
    const pick = <Item>(items: Item[]): Item => at(items, drawBetween(random, 0, items.length - 1));
    for (let round = 0; round < 400; round++) {
      const file: unknown = JSON.parse(clean);
      const holder = pick(holders(file));
      holder[pick(Object.keys(holder))] = pick<unknown>(junk);
      let numbers: number[] = [];
      try {
        const { bounds, animations } = readText(JSON.stringify(file)).skeleton;
        numbers = [
          ...bounds.min,
          ...bounds.max,
          ...animations.flatMap(({ tracks }) => tracks.flatMap(({ values }) => [...values])),
        ];
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
      expect(numbers.every(Number.isFinite)).toBe(true);
    }
  });
});
