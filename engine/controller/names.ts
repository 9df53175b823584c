import { memoize } from '../collections.ts';
import { NO_LABELS, type ControllerDocument, type FrameRange } from './document.ts';
import { CUES, FUDGERS } from './vocabulary.ts';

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
const FUDGER_NAMES = new NameTable(new Map(FUDGERS.entries()));

type Named = Readonly<Record<number, { readonly name?: string }>>;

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
  readonly fudgers = FUDGER_NAMES;
  readonly clips: ReadonlyMap<string, FrameRange>;

  constructor(
    own = NO_LABELS,
    inherited = NO_LABELS,
    /** In a script, `clip` then means one of the model's, and not a named frame range. */
    readonly hasModel = false,
  ) {
    this.states = tableOf(inherited.states, own.states);
    this.actions = tableOf(inherited.actions, own.actions);
    this.clips = new Map(Object.entries({ ...inherited.clips, ...own.clips }));
  }

  /** The first clip that is exactly this range. */
  clipOf([first, last]: FrameRange): string | undefined {
    return [...this.clips].find(([, range]) => range[0] === first && range[1] === last)?.[0];
  }

  /** For a sentence: "state 7 (running)". */
  state(state: number): string {
    return phrase('state', state, this.states);
  }

  action(id: number): string {
    return phrase('action', id, this.actions);
  }
}

/** A script printed with numbers alone stays readable whatever is renamed. */
export const NO_NAMES = new Names();

export const NO_NAMES_ON_MODEL = new Names(NO_LABELS, NO_LABELS, true);

function phrase(noun: string, number: number, table: NameTable): string {
  const name = table.nameOf(number);
  return name ? `${noun} ${number} (${name})` : `${noun} ${number}`;
}

const namesOver = memoize((inherited: typeof NO_LABELS) =>
  memoize((own: typeof NO_LABELS) => new Names(own, inherited)),
);

const namesOnModel = memoize((own: typeof NO_LABELS) => new Names(own, NO_LABELS, true));

/** A breed's own names, over those of its species. */
export function namesOf({ labels, parent, model }: ControllerDocument): Names {
  if (model) return namesOnModel(labels);
  return namesOver(parent?.labels ?? NO_LABELS)(labels);
}
