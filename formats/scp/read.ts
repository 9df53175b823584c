import { LIMITS, megabytes } from '../../engine/limits.ts';
import { fitted, getOrCreate } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import type { Action } from '../../runtime/controller/model.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import { errorAt, latin1Text, requireBytes, streamOf, type SourceFile } from '../binary.ts';
import {
  FIELD_DEFAULTS,
  FIELD_NAMES,
  LONGEST_BANNER,
  SIGNATURE,
  type PoolLayout,
  type ScpFile,
} from './envelope.ts';
import { Scp, type ActionRecord } from './scp.ksy';
import { ScriptDecoder } from './words.ts';

const HEADER_BYTES = 20;
const ACTION_BYTES = 32;

/** Reads an SCP. Faults that the editor can show and mend, such as a bad state, are let through. */
export function readScp(file: SourceFile): ScpFile {
  const scp = readHeader(file);
  const pool = new PoolReader(file, scp);
  const actions = scp.actions.map((record, index) =>
    toAction(record, pool.scriptsOf(record, scp.ofsActions + index * ACTION_BYTES)),
  );
  const layout = pool.unusualLayout();
  return {
    controller: {
      stateCount: scp.numStates,
      neutral: scp.neutralState,
      wildcard: scp.wildcardState,
      actions,
    },
    envelope: {
      banner: latin1Text(scp.banner),
      headerUnknown: scp.unknown,
      trailer: latin1Text(scp.trailer),
      ...(layout && { layout }),
    },
  };
}

/** The offset of the header, once the banner is known to be an SCP's. */
function checkBanner(file: SourceFile): number {
  const start = latin1Text(file.bytes.subarray(0, LONGEST_BANNER + 1));
  const banner = start.split('\0', 1)[0] ?? '';
  if (/\(c\) 1995/i.test(banner)) {
    throw errorAt(
      file,
      0,
      'this is the 16-bit layout of Dogz 1 and Catz 1, which Segue does not read',
    );
  }
  if (!start.startsWith(SIGNATURE) && !SIGNATURE.startsWith(start)) {
    const advice = start.startsWith('MZ')
      ? 'It is a program or game file; extract its SCP first'
      : 'It is damaged, or another kind of file';
    throw errorAt(file, 0, `an SCP starts with ${SIGNATURE}, and this does not. ${advice}`);
  }
  if (banner.length > LONGEST_BANNER) throw errorAt(file, banner.length, 'the banner has no end');
  requireBytes(file, 0, banner.length + 1, 'the banner');
  return banner.length + 1;
}

function readHeader(file: SourceFile): Scp {
  const size = file.bytes.length;
  if (size > LIMITS.scpBytes) {
    throw errorAt(file, LIMITS.scpBytes, `an SCP may be at most ${megabytes(LIMITS.scpBytes)}`);
  }
  const header = checkBanner(file);
  requireBytes(file, header, HEADER_BYTES, 'the header');
  const scp = new Scp(streamOf(file));

  const checkLimit = (offset: number, amount: number, limit: number, noun: string): void => {
    if (amount <= limit) return;
    const reason = `the header gives ${count(amount, noun)}; the limit is ${count(limit, noun)}`;
    throw errorAt(file, offset, reason);
  };
  const checkFits = (offset: number, claim: string, end: number): void => {
    if (end <= size) return;
    const reason = `${claim} would run to byte ${end}, but the file ends at byte ${size}`;
    throw errorAt(file, offset, `${reason}: it is cut short, or this count is wrong`);
  };
  checkLimit(header, scp.numStates, LIMITS.states, 'state');
  checkLimit(header + 16, scp.numActions, LIMITS.actions, 'action');
  checkFits(header + 16, count(scp.numActions, 'action'), scp.ofsPool);
  checkFits(scp.ofsPool - 4, count(scp.numPool, 'script word'), scp.ofsPool + scp.numPool * 4);
  return scp;
}

function toAction(record: ActionRecord, scripts: Script[]): Action {
  const { id, fromState: from, toState: to } = record;
  const flagged = record.transitionFlag !== 0;
  let fields: Record<string, number> | undefined;
  for (const name of FIELD_NAMES)
    if (record[name] !== FIELD_DEFAULTS[name] && (flagged || name !== 'transitionFlag'))
      (fields ??= {})[name] = record[name];
  return fields ? { id, from, to, flagged, scripts, fields } : { id, from, to, flagged, scripts };
}

class PoolReader {
  /** By their starts. Scripts can be shared only in a pool that is not packed. */
  private readonly shared = new Map<number, Script>();
  private readonly starts: number[] = [];
  private readonly pool: Int32Array;
  private readonly decoder: ScriptDecoder;
  /** What is being read, for errors. */
  private action = 0;
  private script = 0;
  private wordsRead = 0;
  private isPacked = true;

  constructor(
    private readonly file: SourceFile,
    private readonly scp: Scp,
  ) {
    // The copy is aligned. Node and browsers run little-endian, like the file.
    this.pool = new Int32Array(new Uint8Array(scp.pool).buffer);
    this.decoder = new ScriptDecoder(this.pool, (word, reason) => this.refuse(word, reason));
  }

  private get poolSize(): string {
    return `the pool has ${count(this.pool.length, 'word')}`;
  }

  private refuse(word: number, reason: string): never {
    const where = `action ${this.action}, script ${this.script}`;
    throw errorAt(this.file, this.scp.ofsPool + word * 4, `${where}: ${reason}`);
  }

  scriptsOf({ id, firstScript, numScripts }: ActionRecord, recordOffset: number): Script[] {
    const { pool } = this;
    this.action = id;
    this.isPacked &&= firstScript === this.wordsRead;
    if (numScripts > 0 && firstScript >= pool.length) {
      const reason = `action ${id} starts at word ${firstScript}, but ${this.poolSize}`;
      throw errorAt(this.file, recordOffset + 28, reason);
    }

    const scripts: Script[] = [];
    for (let at = firstScript; scripts.length < numScripts;) {
      const length = pool[at];
      this.script = scripts.length;
      if (length === undefined || numScripts > pool.length) {
        const claim = `action ${id} claims ${count(numScripts, 'script')}`;
        throw errorAt(this.file, recordOffset + 4, `${claim}, more than the pool holds`);
      }
      if (length < 1 || at + length > pool.length)
        this.refuse(at, `a length of ${length} does not fit at word ${at}; ${this.poolSize}`);
      // Sharing lets a small file stand for an enormous controller.
      this.wordsRead += length;
      if (this.wordsRead * 4 > LIMITS.scpBytes) {
        const limit = megabytes(LIMITS.scpBytes);
        this.refuse(at, `shared scripts add up to more than the limit of ${limit}`);
      }
      scripts.push(
        this.isPacked ? this.scriptAt(at) : getOrCreate(this.shared, at, () => this.scriptAt(at)),
      );
      at += length;
    }
    return fitted(scripts);
  }

  private scriptAt(at: number): Script {
    this.starts.push(at);
    return this.decoder.decode(at + 1, at + (this.pool[at] ?? 0));
  }

  /** Null for a pool in action order with no gaps, which the writer makes by itself. */
  unusualLayout(): PoolLayout | null {
    const [{ pool }, { actions }] = [this, this.scp];
    if (this.isPacked && this.wordsRead === pool.length) return null;
    const used = new Uint8Array(pool.length);
    for (const at of this.starts) used.fill(1, at, at + (pool[at] ?? 0));
    const dead: { at: number; words: number[] }[] = [];
    for (let at = used.indexOf(0); at >= 0;) {
      const nextUsed = used.indexOf(1, at);
      const end = nextUsed < 0 ? pool.length : nextUsed;
      dead.push({ at, words: [...pool.subarray(at, end)] });
      at = used.indexOf(0, end);
    }
    return { offsets: actions.map((record) => record.firstScript), dead };
  }
}
