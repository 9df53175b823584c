import { EditError } from '../../engine/errors.ts';
import { LIMITS, megabytes } from '../../engine/limits.ts';
import { memoize } from '../../runtime/common/collections.ts';
import type { Action } from '../../runtime/controller/model.ts';
import { ByteWriter, latin1Bytes } from '../binary.ts';
import { FIELD_DEFAULTS, FIELD_NAMES, type PoolLayout, type ScpFile } from './envelope.ts';
import { writeWords } from './words.ts';

interface Pool {
  /** The pool's words, in pieces that follow each other. */
  pieces: readonly Int32Array[];
  offsets: readonly number[];
}

const NO_STATE = 0xffffffff;

/**
 * Writes an SCP, deriving every count, length and offset. A hex-edited pool keeps its layout for
 * as long as the scripts still fit it exactly; after that the pool is packed in action order.
 */
export function writeScp({ controller, envelope }: ScpFile): Uint8Array {
  let wordCount = 0;
  const runs = controller.actions.map((action) => {
    const run = poolWords(action);
    checkWordCount((wordCount += run.length));
    return run;
  });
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
  out.int32(pool.pieces.reduce((sum, { length }) => sum + length, 0));
  for (const { buffer } of pool.pieces) out.bytes(new Uint8Array(buffer));
  out.bytes(latin1Bytes(envelope.trailer));
  return out.finish();
}

/** A hold repeats all the words of its frame, so a short text can stand for any number of them. */
function checkWordCount(words: number): void {
  if (words * 4 > LIMITS.scpBytes)
    throw new EditError(
      `The scripts add up to more than the limit of ${megabytes(LIMITS.scpBytes)} for an SCP.`,
    );
}

/** Each script's length, and then its words. They are counted first, so that nothing has to grow. */
const poolWords = memoize(({ scripts }: Action): Int32Array => {
  let length = scripts.length;
  for (const script of scripts) writeWords(script, () => checkWordCount(++length));
  const run = new Int32Array(length);
  let next = 0;
  for (const script of scripts) {
    const start = next++;
    writeWords(script, (word) => (run[next++] = word));
    run[start] = next - start;
  }
  return run;
});

function pack(runs: readonly Int32Array[]): Pool {
  let length = 0;
  return { pieces: runs, offsets: runs.map((run) => (length += run.length) - run.length) };
}

/** Null if the scripts would now overlap with different words, or leave a hole. */
function refill(layout: PoolLayout, runs: readonly Int32Array[]): Pool | null {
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
  return { pieces: [Int32Array.from(words)], offsets: layout.offsets };
}
