import assert from 'node:assert/strict';
import { USUAL_VIEWPOINT } from '../../../engine/ballz/camera.ts';
import { portrait } from '../../../engine/ballz/film.ts';
import type { FrameSet } from '../../../engine/ballz/frames.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import { readFrames } from '../../../formats/ballz/read.ts';
import type { SourceFile } from '../../../formats/binary.ts';
import { readPalette } from '../../../formats/bmp/palette.ts';
import { readBmp } from '../../../formats/bmp/read.ts';
import { NO_LOOK_FILES, loadLook } from '../../../formats/lnz/load.ts';
import { scpPathsNamedIn } from '../../../formats/pe/named-files.ts';
import { withFileNames } from '../../../formats/pe/names.ts';
import { readResources } from '../../../formats/pe/resources.ts';
import { replaceResource } from '../../../formats/pe/rewrite.ts';
import { readSoundList, soundNamesOf } from '../../../formats/sound/list.ts';
import { readAdpcmWav } from '../../../formats/sound/wav.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { writeBmp } from '../../../samples/mouse/source/write-bmp.ts';
import { writeFrames } from '../../../samples/mouse/source/write-frames.ts';
import { ENCODINGS, wavOf } from '../../support/sounds.ts';
import { mutateBytes } from '../mutations/bytes.ts';
import { mutateText } from '../mutations/text.ts';
import { lotOf, readBack, repositoryFile, sample, texts, type Target } from '../target.ts';

const named = (bytes: Uint8Array): SourceFile => ({ name: 'seed', bytes });
const noise = (length: number): number[] => Array.from({ length }, (_, at) => (at * 37) % 251);

const mouse = readFrames({
  bhd: named(sample('mouse/mouse.bhd')),
  bdts: [named(sample('mouse/mouse0.bdt'))],
}).frames;
const resized = { ...mouse.frame(1), sizeChanges: [{ ball: 1, change: 5 }] };
const tiny = writeFrames({ ...mouse, standingFrame: 0, animations: [[mouse.frame(0), resized]] });
const fur = repositoryFile('samples/mouse/mousefur.bmp');
const FRAMING = { ...USUAL_VIEWPOINT, width: 24, height: 24 };

function draw(frames: FrameSet, lnz: SourceFile, textures: SourceFile[] = []): boolean {
  const files = { ...NO_LOOK_FILES, adult: [lnz], textures };
  const { look } = loadLook(files, frames, { isYoung: false, variation: 2 });
  const view = viewOfFrame(frames, 1);
  if (look && view) portrait({ frames, look }, view, FRAMING);
  return look !== null;
}

function runFrames(bhd: SourceFile, bdt: SourceFile): boolean {
  const { frames, faults } = readFrames({ bhd, bdts: [bdt] });
  viewOfFrame(frames, frames.standingFrame);
  draw(frames, named(Buffer.from('[Linez]\n0 1')));
  return faults.size === 0;
}

const bitmap = writeBmp({
  width: 5,
  height: 3,
  pixels: Uint8Array.from(noise(15)),
  palette: [1, 2],
});
const packedBitmap = Buffer.concat([
  bitmap.subarray(0, 62),
  Uint8Array.of(3, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 2, 1, 1, 1, 1, 0, 1),
]).fill(1, 30, 31);

// prettier-ignore
const LNZ_WORDS = [
  '\n[Add Ball]\n', '\n[Paint Ballz]\n', '\n[Move]\n', '\n[Project Ball]\n', '\n[Eyes]\n', '\n[Linez]\n',
  '\n[Omissions]\n', '\n[Whiskers]\n', '\n[Texture List]\n', '\n[Ball Size Override]\n',
  '\n[Default Scales]\n', '\n[Head Enlargement]\n', '\n[Leg Extension]\n', '\n[Fuzz Override]\n',
  '\n#1\n', '\n#2\n', '\n##\n', '-1', ';', 'mousefur.bmp',
];

export const BINARY_TARGETS: Record<string, Target> = {
  bhd: {
    seeds: [tiny.bhd],
    mutate: mutateBytes,
    run: (file) => runFrames(file, named(tiny.bdts[0])),
  },
  bdt: { seeds: tiny.bdts, mutate: mutateBytes, run: (file) => runFrames(named(tiny.bhd), file) },
  lnz: {
    seeds: ['mouse/mouse.lnz', 'mouse/mousepup.lnz', 'dormouse/source/dormouse.lnz'].map(sample),
    mutate: mutateText(LNZ_WORDS),
    run: (file) => draw(mouse, file, [fur]),
  },
  bmp: {
    seeds: [bitmap, packedBitmap],
    mutate: mutateBytes,
    run(file) {
      const read = readBmp(file);
      assert.deepEqual(
        readBack(() => readBmp(named(writeBmp(read)))),
        read,
      );
    },
  },
  palette: {
    seeds: [
      bitmap,
      Buffer.concat([Buffer.from('RIFF....PAL data........'), Buffer.from(noise(1024))]),
      ...texts(`JASC-PAL\r\n0100\r\n256\r\n${'1 2 3\r\n'.repeat(256)}`),
    ],
    mutate: (bytes, dice) => (dice.oneIn(4) ? mutateText(['256']) : mutateBytes)(bytes, dice),
    run: (file) => assert.ok(readPalette(file).every((colour) => colour >= 0 && colour < 2 ** 24)),
  },
  pe: {
    seeds: [
      createContainer(
        [
          { type: 'SCP', name: 'HV', bytes: Uint8Array.from(noise(40)) },
          { type: 'LNZ', name: 'HV', bytes: Uint8Array.from(noise(9)) },
          { type: 10, name: 1003, bytes: new Uint8Array(8) },
        ],
        ['\\ptzfiles\\mouse\\mouse.scp'],
      ),
    ],
    // Nearly all of the file is padding, so a change is made within one stretch that holds something.
    mutate(bytes, dice) {
      if (dice.oneIn(10)) return mutateBytes(bytes, dice);
      const start = dice.pick([0, 0x2000]);
      const changed = Buffer.from(bytes);
      const stretch = changed.subarray(start, start + 0x200);
      mutateBytes(stretch, dice).copy(stretch);
      return changed;
    },
    run(file) {
      const [first] = withFileNames(readResources(file));
      const lot = lotOf(file) % 8;
      if (lot === 0) scpPathsNamedIn(file);
      else if (first && lot < 4) replaceResource(file, first, new Uint8Array(lot === 1 ? 8 : 4200));
    },
  },
  wav: {
    seeds: [ENCODINGS.ima, ENCODINGS.ms].flatMap((encoding) => [
      wavOf(encoding, noise(40), { blockBytes: 16, length: 50 }),
      wavOf(encoding, noise(48), { blockBytes: 24, channels: 2 }),
    ]),
    mutate: mutateBytes,
    run(file) {
      for (const samples of readAdpcmWav(file)?.channels ?? [])
        assert.ok(samples.every((level) => Math.abs(level) <= 1));
    },
  },
  'sound-list': {
    seeds: texts(
      'Sounds root path = \\ptzfiles\\mouse\r\nsqueak.wav\r\nnone\r\n\\art\\a b.wav\r\n',
    ),
    mutate: mutateText(['none.wav', '=', '/']),
    run: (file) => soundNamesOf(readSoundList(file)),
  },
};
