import { RUN_LIMITS } from '../runtime/common/limits.ts';

const MEGABYTE = 1024 * 1024;

export const LIMITS = {
  ...RUN_LIMITS,
  scpBytes: 64 * MEGABYTE,
  frameBytes: 512 * MEGABYTE,
  modelBytes: 512 * MEGABYTE,
  gameFileBytes: 512 * MEGABYTE,
  resources: 20_000,
  gameFolderFiles: 200_000,
  textBytes: 32 * MEGABYTE,
  /** Textures are embedded, so the file may be much larger than other text. */
  blockbenchBytes: 64 * MEGABYTE,
  /** Each costs far more memory than the two bytes that it can be written in. */
  jsonValues: 5_000_000,
  /** A model is read with no tree of places, so its numbers and names cost far less. */
  modelJsonValues: 40_000_000,
  /** For changes on disk, by one window. */
  watchedFiles: 400,
  states: 65_535,
  actions: 200_000,
  namedClips: 65_535,
  /** In the scripts of one text or project. A part takes about 100 bytes of memory, and a few of text. */
  scriptParts: 2_000_000,
  /** For a run that is cut after a set time too, which the editor waits for. */
  previewSteps: 200_000,
  /** In one run. The animal kit holds no more. */
  creatures: 128,
  /** A day. */
  simulatedTicks: 1_728_000,
} as const;

export function megabytes(bytes: number): string {
  return `${Math.ceil(bytes / MEGABYTE)} MB`;
}
