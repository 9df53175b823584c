import { memoize } from '../../engine/collections.ts';
import type { Action } from '../../engine/controller/model.ts';
import { ByteWriter, latin1Bytes } from '../binary.ts';
import { FIELD_DEFAULTS, FIELD_NAMES, type PoolLayout, type ScpFile } from './envelope.ts';
import { encodeScript } from './words.ts';

interface Pool {
  words: Int32Array;
  offsets: readonly number[];
}

const NO_STATE = 0xffffffff;

/**
 * Writes an SCP, deriving every count, length and offset. A hex-edited pool keeps its layout for
 * as long as the scripts still fit it exactly; after that the pool is packed in action order.
 */
export function writeScp({ controller, envelope }: ScpFile): Uint8Array {
  const runs = controller.actions.map(poolWords);
  const pool = (envelope.layout && refill(envelope.layout, runs)) ?? pack(runs);

  const out = new ByteWriter();
  out.bytes(latin1Bytes(`${envelope.banner}\0`));
  out.int32(controller.stateCount, controller.neutral ?? NO_STATE, controller.wildcard ?? NO_STATE);
  out.int32(envelope.headerUnknown, controller.actions.length);
  controller.actions.forEach((action, index) => {
    out.int32(action.id, action.scripts.length, action.from, action.to);
    for (const name of FIELD_NAMES) {
      const isUnsetFlag = name === 'transitionFlag' && !action.flagged;
      out.int16(isUnsetFlag ? 0 : (action.fields?.[name] ?? FIELD_DEFAULTS[name]));
    }
    out.int32(pool.offsets[index] ?? 0);
  });
  out.int32(pool.words.length);
  out.bytes(new Uint8Array(pool.words.buffer));
  out.bytes(latin1Bytes(envelope.trailer));
  return out.finish();
}

const poolWords = memoize((action: Action): number[] => {
  const run: number[] = [];
  for (const words of action.scripts.map(encodeScript)) {
    run.push(words.length + 1);
    for (const word of words) run.push(word);
  }
  return run;
});

function pack(runs: readonly number[][]): Pool {
  let length = 0;
  const offsets = runs.map((run) => (length += run.length) - run.length);
  const words = new Int32Array(length);
  runs.forEach((run, index) => words.set(run, offsets[index]));
  return { words, offsets };
}

/** Null if the scripts would now overlap with different words, or leave a hole. */
function refill(layout: PoolLayout, runs: readonly number[][]): Pool | null {
  if (layout.offsets.length !== runs.length) return null;
  const placed = runs.map((words, index) => ({ at: layout.offsets[index] ?? 0, words }));
  const pieces = [...placed, ...layout.dead]
    .filter((piece) => piece.words.length > 0)
    .sort((one, other) => one.at - other.at);

  const words: number[] = [];
  for (const piece of pieces) {
    if (piece.at > words.length) return null;
    for (const [index, word] of piece.words.entries()) {
      if ((words[piece.at + index] ??= word) !== word) return null;
    }
  }
  return { words: Int32Array.from(words), offsets: layout.offsets };
}
