import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from 'fast-png';
import { GifReader } from 'omggif';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';

const BHD = SAMPLE.replace(/scp$/, 'bhd');

async function rendered(name: string, ...args: string[]) {
  const out = join(temporaryFolder(), name);
  const { code, json } = await segueJson('render', ...args, '--out', out);
  expect(code).toBe(0);
  return { json, bytes: readFileSync(out) };
}

it('saves a frame as a PNG that is clear around the pet', async () => {
  const { json, bytes } = await rendered('a.png', BHD, '--frame', '0', '--size', '120');
  const { width, height, data } = decode(bytes);
  expect(json).toMatchObject({ frames: 1, lnz: SAMPLE.replace(/scp$/, 'lnz'), notes: [] });
  expect([width, height, data[3], data[(60 * 120 + 60) * 4 + 3]]).toEqual([120, 120, 0, 255]);
});

it('draws another picture for each choice of look', async () => {
  const pictures = new Set<string>();
  for (const choice of [[], ['--plain'], ['--young'], ['--variation', '2'], ['--yaw', '-30']])
    pictures.add(
      (await rendered('a.png', SAMPLE, '--frame', '0', ...choice)).bytes.toString('hex'),
    );
  expect(pictures.size).toBe(5);
});

it('saves a route as a looping GIF in which the pet moves and never touches the edge', async () => {
  const route = ['--from', 'running', '--push', 'look around', '--size', '100'];
  const { json, bytes } = await rendered('a.GIF', SAMPLE, ...route);
  const gif = new GifReader(bytes);
  const pictures = Array.from({ length: gif.numFrames() }, (_, frame) => {
    const pixels = new Uint8Array(100 * 100 * 4);
    gif.decodeAndBlitFrameRGBA(frame, pixels);
    return new Uint32Array(pixels.buffer);
  });
  expect(json).toMatchObject({ frames: gif.numFrames() });
  expect([gif.loopCount(), gif.frameInfo(1).delay]).toEqual([0, 5]);
  expect(new Set(pictures.map(String)).size).toBeGreaterThan(20);
  const isEdge = (_: number, at: number) => at < 100 || at >= 9900 || (at + 1) % 100 < 2;
  expect(new Set(pictures.flatMap((picture) => [...picture.filter(isEdge)])).size).toBe(1);
});

it('draws plain balls beside an unusable LNZ, and says why', async () => {
  const folder = copyOfSample();
  writeFileSync(join(folder, 'mouse.lnz'), '[Species]\n1');
  const { json } = await rendered('a.png', join(folder, 'mouse.scp'), '--frame', '0');
  expect(json).toMatchObject({
    lnz: null,
    notes: [expect.stringMatching(/line 2: this is a cat/)],
  });
});

it.each([
  [[SAMPLE], 'give --frame N, or both --from STATE and --push ACTION'],
  [[SAMPLE, '--frame', '9999'], '--frame: there is no frame 9999; its frames go from 0 to'],
  [[BHD, '--from', '1', '--push', '1'], 'a BHD holds no actions'],
  [[SAMPLE, '--frame', '0', '--lnz', 'lost.lnz'], 'lost.lnz: no such file or folder'],
  [[SAMPLE, '--frame', '0', '--variation', '4'], '--variation: it has 3 variations'],
  [[SAMPLE, '--frame', '0', '--out', 'a.jpg'], 'a.jpg: the name has to end in .png or .gif'],
])('refuses bad input (%#) and writes nothing', async (args, message) => {
  const out = join(temporaryFolder(), 'a.png');
  const { code, stderr } = await segue('render', '--out', out, ...args);
  expect([code, existsSync(out)]).toEqual([2, false]);
  expect(stderr).toContain(message);
});
