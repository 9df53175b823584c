import { clamp } from '../../runtime/common/collections.ts';

/** Decodes one block to 16-bit samples, a list for each channel. A file's last block may be short. */
export type BlockDecoder = (block: DataView, channels: number) => number[][];

const toSample = (value: number): number => clamp(value, -0x8000, 0x7fff);

// prettier-ignore
const IMA_STEPS = [
  7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73,
  80, 88, 97, 107, 118, 130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494,
  544, 598, 658, 724, 796, 876, 963, 1060, 1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499,
  2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132, 7845, 8630, 9493, 10442, 11487,
  12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
];
const IMA_STEP_CHANGES = [-1, -1, -1, -1, 2, 4, 6, 8];

/** A four-byte header for each channel, then the channels take turns of four bytes. */
export const decodeImaBlock: BlockDecoder = (block, channels) =>
  Array.from({ length: channels }, (_, channel) => {
    if (block.byteLength < channels * 4) return [];
    let sample = block.getInt16(channel * 4, true);
    let stepIndex = block.getUint8(channel * 4 + 2);
    const samples = [sample];
    for (let at = channels * 4; at < block.byteLength; at++) {
      if ((at >> 2) % channels !== channel) continue;
      for (const code of [block.getUint8(at) & 15, block.getUint8(at) >> 4]) {
        const step = IMA_STEPS[stepIndex] ?? 0;
        const change =
          (step >> 3) +
          (code & 4 ? step : 0) +
          (code & 2 ? step >> 1 : 0) +
          (code & 1 ? step >> 2 : 0);
        sample = toSample(code & 8 ? sample - change : sample + change);
        stepIndex = clamp(stepIndex + (IMA_STEP_CHANGES[code & 7] ?? 0), 0, IMA_STEPS.length - 1);
        samples.push(sample);
      }
    }
    return samples;
  });

/** The weights, in 256ths, of the last sample and the one before it. */
const MS_PREDICTORS = [
  [256, 0],
  [512, -256],
  [0, 0],
  [192, 64],
  [240, 0],
  [460, -208],
  [392, -232],
] as const;
const MS_ADAPTATION = [
  230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230,
];
const MS_STEP = { least: 16, most: 2 ** 21 };

/** Seven header bytes for each channel, field by field, then the channels take turns of half a byte. */
export const decodeMsBlock: BlockDecoder = (block, channels) =>
  Array.from({ length: channels }, (_, channel) => {
    if (block.byteLength < channels * 7) return [];
    const field = (index: number): number =>
      block.getInt16(channels * (1 + index * 2) + channel * 2, true);
    const [lastWeight, olderWeight] = MS_PREDICTORS[block.getUint8(channel)] ?? MS_PREDICTORS[0];
    let [step, last, older] = [field(0), field(1), field(2)];
    const samples = [older, last];
    for (let half = channels * 14 + channel; half < block.byteLength * 2; half += channels) {
      const code = (block.getUint8(half >> 1) >> (half % 2 === 0 ? 4 : 0)) & 15;
      const predicted = (last * lastWeight + older * olderWeight) >> 8;
      [older, last] = [last, toSample(predicted + (code < 8 ? code : code - 16) * step)];
      step = clamp(((MS_ADAPTATION[code] ?? 0) * step) >> 8, MS_STEP.least, MS_STEP.most);
      samples.push(last);
    }
    return samples;
  });
