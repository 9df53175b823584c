import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NO_LOOK_FILES, loadLook } from '../../../formats/lnz/load.ts';
import { leadingNumbers, readLnz } from '../../../formats/lnz/read.ts';
import { SAMPLE, framesAt } from '../../support/creatures.ts';
import { drawn, framesOfBalls, loadText, lookOfText, textFile } from '../../support/looks.ts';

const frames = framesOfBalls([
  [40, 0, 0, 0],
  [20, 30, 0, 0],
]);
const TIDY = '[Ballz Info]\n15 244 0 1 -1 2 0 -1\n35 244 0 0 1 -4 0 -1\n[Move]\n1 -3 0.5 2\n';
const coloursOf = (text: string, variation: number) =>
  lookOfText(text, frames, variation).balls.map(({ coat }) => coat.colour);

describe('as people type it', () => {
  it.each([
    ['48,   3,-12,-258  55', [48, 3, -12, -258, 55]],
    ['9,\t60 0, 1, .3 -.5 +2 1E-2,', [9, 60, 0, 1, 0.3, -0.5, 2, 0.01]],
    ['120  normal pet scale 7', [120]],
    ['10, 0, eBall_chin, 4', [10, 0]],
    ['65zorient 3', [65]],
    ['5\u00a0\u22123 \u20134', [5, -3, -4]],
  ])('takes the leading numbers of %j', (text, numbers) => {
    expect(leadingNumbers(text)).toEqual(numbers);
  });

  it.each([
    ['Windows line ends', TIDY.replaceAll('\n', '\r\n')],
    ['a byte order mark and a title', `\ufeffMy pet\n${TIDY}`],
    ['comments and stray commas', TIDY.replaceAll('\n', ';note [Move] 1\n;\n , \n')],
    ['empty lines between sections', TIDY.replaceAll('[', '\n; about it\n\n[')],
    ['commas and indents', TIDY.replace(/(\d) /g, '$1,\t').replace(/^/gm, '  ')],
    ['sections that are not drawn', `[Thin/Fat]\n0 1 2\n${TIDY}[Sounds]\nx.txt\n`],
    ['a resource’s padding', `${TIDY}   \0\0\0\n`],
  ])('reads %s', (_, text) => {
    expect(lookOfText(text, frames)).toEqual(lookOfText(TIDY, frames));
  });

  it.each([
    ['between rows', '[Ballz Info]\n15\n\n; more\n \n35\n\n45', 3],
    ['under the heading', '[Ballz Info]\n\t\n15\n35', 2],
    ['between variations', '[Ballz Info]\n#1\n15\n##\n\n#1\n35\n##', 5],
  ])(
    'draws the rows after an empty line %s, and says once that the game may not',
    (_, text, line) => {
      const { look, faults } = loadText(text, frames);
      expect(look?.balls.map(({ coat }) => coat.colour)).toEqual([15, 35]);
      expect(faults).toEqual([expect.stringMatching(`^pet.lnz: line ${line}: .*empty line`)]);
    },
  );

  it('takes two values from two rows or from one', () => {
    for (const rows of ['128 pet 1\n64 ball', '128, 64'])
      expect(lookOfText(`[Default Scales]\n${rows}`, frames).build).toMatchObject({
        positionScale: 0.5,
        ballScale: 0.25,
      });
  });
});

describe('variations', () => {
  const text =
    '[Color Info Override]\n#3.A;rust\n0 63\n#2\n#1rust\n0 61\n##\n1 99\n#2\n1 72\n#1\n##\n[Ballz Info]\n10\n20';

  it.each([
    [1, [61, 99]],
    [2, [10, 72]],
    [3, [63, 72]],
  ])('picks block %i of each set, or the nearest below', (variation, colours) => {
    expect(coloursOf(text, variation)).toEqual(colours);
  });

  it('counts them', () => expect(loadText(text, frames).variations).toBe(3));
});

it('lets a section, even an empty one, replace its parent’s whole', () => {
  const parent = textFile('adult.lnz', `${TIDY}[Omissions]\n0`);
  const young = [textFile('young.lnz', '[Move]\n[Omissions]\n1'), parent];
  const files = { ...NO_LOOK_FILES, adult: [parent], young };
  const { look } = loadLook(files, frames, { isYoung: true, variation: 1 });
  expect(look?.moves).toEqual([]);
  expect(look?.balls).toMatchObject([
    { isOmitted: false, coat: { colour: 15 } },
    { isOmitted: true, coat: { colour: 35 } },
  ]);
});

describe('faults', () => {
  it.each([
    ['[Linez]\n;\n0 7', 'line 3: there is no ball 7; the balls go from 0 to 1'],
    ['[Linez]\nhead to tail', 'line 2: a row of [Linez] begins with 2 numbers, not "head to tail"'],
    ['[Ballz Info]\n300\n1', 'line 2: there is no colour 300; they go from 0 to 255'],
    ['[Ballz Info]\n30', 'line 2: [Ballz Info] has 1 row for 2 balls'],
    ['[Add Ball]\n2 0 0 0', 'line 2: ball 2 can only be added to an earlier ball, not to 2'],
    ['[Default Scales]\n0\n100', 'line 2: a scale is 1 or more, not 0'],
    ['[linez]', 'line 1: the game finds this section only if it is spelt [Linez]'],
    ['[Paint Balls]', 'line 1: [Paint Balls] is not a section. Did you mean [Paint Ballz]?'],
    ['[Move]\n[Move]', 'line 2: there is a [Move] above, so this one is skipped'],
    ['[Move]\n# ears', 'line 2: expected a variation such as #2, or ## to end them'],
    [
      '[Texture List]\n\\art\\my fur.bmp 1\n[Ballz Info]\n15 0 0 0 0 0 0 0\n15',
      'line 2: the texture my fur.bmp was not found, so its fur is flat',
    ],
  ])('in %j are named, and the rest is drawn', (text, fault) => {
    const { look, faults } = loadText(text, frames);
    expect(faults).toEqual([`pet.lnz: ${fault}`]);
    expect(look).not.toBeNull();
  });

  it.each([
    ['hello', 'this is not an LNZ: it has no [section]'],
    ['[Num Ballz]\n67', 'line 2: this creature has 67 balls, but the frames have 16'],
    ['[Species]\n2', "line 2: this is a dog, but the frames are a mouse's"],
  ])('in %j leave no look', (text, fault) => {
    expect(loadText(text, framesAt(SAMPLE))).toMatchObject({
      look: null,
      faults: [`pet.lnz: ${fault}`],
    });
  });

  it('cuts an endless section', () => {
    const lnz = readLnz(textFile('big.lnz', `[Linez]\n${'0 1\n'.repeat(10_005)}`));
    expect(lnz.sections.get('Linez')).toHaveLength(10_000);
    expect(lnz.faults).toEqual([expect.stringContaining('line 10002: a section may have')]);
  });

  it('never keep a look from being drawn, whatever the numbers', () => {
    const name = fc.constantFrom(
      ...['Add Ball', 'Ballz Info', 'Linez', 'Paint Ballz', 'Project Ball', 'Move', 'Eyes'],
      ...['Whiskers', 'Default Scales', 'Ball Size Override', 'Fuzz Override'],
    );
    const word = fc.constantFrom('0', '1', '1', '2', '-1', '.5', '255', '1e999', '-99999', 'x');
    const row = fc.array(word, { maxLength: 15, size: 'max' }).map((words) => words.join(' '));
    const section = fc.tuple(name, fc.array(row)).map(([one, rows]) => [`[${one}]`, ...rows]);
    fc.assert(
      fc.property(fc.array(section, { minLength: 1 }), (sections) => {
        const { look } = loadText(sections.flat().join('\n'), frames);
        expect(look && drawn(look, frames).pixels.length).toBe(10_000);
      }),
      { seed: 1, numRuns: 200 },
    );
  });
});
