import type { FrameRange } from './steps.ts';
import { CUES } from './vocabulary.ts';

/** Names and numbers, each found from the other. Lookups by name ignore letter case. */
export class NameTable {
  private readonly numbers = new Map<string, number>();

  constructor(readonly entries: ReadonlyMap<number, string>) {
    for (const [number, name] of entries) {
      if (!this.numbers.has(name.toLowerCase())) this.numbers.set(name.toLowerCase(), number);
    }
  }

  nameOf(number: number): string | undefined {
    return this.entries.get(number);
  }

  numberOf(name: string): number | undefined {
    return this.numbers.get(name.toLowerCase());
  }

  /** The name, only if it leads back to this number. */
  uniqueNameOf(number: number): string | undefined {
    const name = this.nameOf(number);
    return name !== undefined && this.numberOf(name) === number ? name : undefined;
  }
}

const CUE_NAMES = new NameTable(new Map(CUES.entries()));

type Named = Readonly<Record<number, { readonly name?: string }>>;

/** The names that a user has given. */
interface GivenNames {
  states: Named;
  actions: Named;
  clips: Readonly<Record<string, FrameRange>>;
}

const NOTHING_NAMED: GivenNames = { states: {}, actions: {}, clips: {} };

function tableOf(...layers: Named[]): NameTable {
  const entries = new Map<number, string>();
  for (const [number, { name }] of layers.flatMap((layer) => Object.entries(layer))) {
    if (name) entries.set(Number(number), name);
  }
  return new NameTable(entries);
}

export class Names {
  readonly states: NameTable;
  readonly actions: NameTable;
  readonly cues = CUE_NAMES;
  readonly clips: ReadonlyMap<string, FrameRange>;

  constructor(
    own = NOTHING_NAMED,
    inherited = NOTHING_NAMED,
    /** In a script, `clip` then means one of the model's, and not a named frame range. */
    readonly hasModel = false,
    /** By their keys, the shorter names under which a script shows a model's clips. */
    private readonly shortClips: ReadonlyMap<string, string> = new Map(),
  ) {
    this.states = tableOf(inherited.states, own.states);
    this.actions = tableOf(inherited.actions, own.actions);
    this.clips = new Map(Object.entries({ ...inherited.clips, ...own.clips }));
  }

  clipSpelling(key: string): string {
    return this.shortClips.get(key) ?? key;
  }

  clipKey(spelling: string): string {
    return [...this.shortClips].find(([, short]) => short === spelling)?.[0] ?? spelling;
  }

  /** The first clip that is exactly this range. */
  clipOf([first, last]: FrameRange): string | undefined {
    return [...this.clips].find(([, range]) => range[0] === first && range[1] === last)?.[0];
  }

  /** For a sentence: "state 7 (running)", or on a model, whose users go by names, `state "running"`. */
  state(state: number): string {
    return phrase('state', state, this.states, this.hasModel);
  }

  action(id: number): string {
    return phrase('action', id, this.actions, this.hasModel);
  }
}

function phrase(noun: string, number: number, table: NameTable, byName: boolean): string {
  const name = table.nameOf(number);
  if (name && byName) return `${noun} "${name}"`;
  return name ? `${noun} ${number} (${name})` : `${noun} ${number}`;
}
