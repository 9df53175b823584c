import type { Controller } from '../../runtime/controller/model.ts';

/** Where a hex-edited file keeps its scripts, when that is not simply one after another. */
export interface PoolLayout {
  /** For each action in file order, the word offset of its first script. */
  offsets: readonly number[];
  /** Runs of words that no action uses. */
  dead: readonly { at: number; words: readonly number[] }[];
}

/** All that an SCP holds besides its controller. Text is Latin-1, one character a byte. */
export interface ScpEnvelope {
  banner: string;
  headerUnknown: number;
  trailer: string;
  layout?: PoolLayout;
}

export interface ScpFile {
  controller: Controller;
  envelope: ScpEnvelope;
}

export const SIGNATURE = 'PFM_[V2.001]';

/** In characters, without its terminator. */
export const LONGEST_BANNER = 1023;

const NEW_BANNER = `${SIGNATURE} Animation controller written with Segue.`.padEnd(61);

export const NEW_ENVELOPE: ScpEnvelope = {
  banner: NEW_BANNER,
  headerUnknown: 0,
  trailer: `${NEW_BANNER}\0`,
};

/** The 16-bit words of an action record, in order, with the values that a new action takes. */
export const FIELD_DEFAULTS = {
  unknown16: 0xffff,
  unknown18: 0,
  /** What is written for a flagged action. Only a hex edit makes it anything but 1. */
  transitionFlag: 1,
  dialogRole: 3,
  dialogTurns: 0xffff,
  unknown26: 0,
} as const;

export type FieldName = keyof typeof FIELD_DEFAULTS;

export const FIELD_NAMES = Object.keys(FIELD_DEFAULTS) as FieldName[];
