import type { Meaning } from '../../lua/draft.ts';
import { needsTransliteration } from '../../lua/identifier.ts';
import { tagged, unusedName } from './identifiers.ts';

/** Ids of different groups never meet, so they may be alike. */
type IdGroup = 'setting' | 'memory' | 'animation';

/** From the id that survives the most edits to the one that tells the most apart. */
export function candidatesFor(wanted: string, meaning: Meaning): string[] {
  const { kind, names, details = [], qualifier } = meaning;
  const qualified = qualifier ? `${wanted}_${qualifier}` : wanted;
  // Tuning a number in the editor should not rename its setting, so numbers count only at the last.
  const withoutNumbers = details.map((text) => text.replace(/\s+|\b\d[\d.]*/g, ''));
  const candidates = [
    // The untagged id stays free for a name in Latin letters, which may be added later.
    ...(names.some(needsTransliteration) ? [] : [wanted, qualified]),
    ...[wanted, qualified].map((id) =>
      tagged(id, [kind, ...names.map((name) => name.normalize()), ...withoutNumbers]),
    ),
    ...[wanted, qualified].map((id) => tagged(id, [kind, ...names, ...details])),
  ];
  return [...new Set(candidates)];
}

/**
 * Gives out the ids of one module. An id that two things want goes to neither: each gets a tag made
 * from its own meaning. Adding, removing or reordering things therefore never hands an id to another.
 */
export class IdRegistry {
  private readonly wanted = new Set<string>();
  private readonly given = new Set<string>();
  private readonly wantedTwice = new Set<string>();

  private constructor(private readonly withheld: ReadonlySet<string>) {}

  /** A clash shows only once every id has been asked for, so `write` runs again if there was one. */
  static withDistinctIds<Result>(write: (ids: IdRegistry) => Result): Result {
    const trial = new IdRegistry(new Set());
    const result = write(trial);
    return trial.wantedTwice.size === 0 ? result : write(new IdRegistry(trial.wantedTwice));
  }

  /** Each call gives a new id. */
  claim(group: IdGroup, wanted: string, meaning: Meaning): string {
    const keyOf = (id: string): string => `${group} ${id}`;
    const candidates = candidatesFor(wanted, meaning);
    for (const key of candidates.map(keyOf))
      (this.wanted.has(key) ? this.wantedTwice : this.wanted).add(key);
    const chosen = candidates.find((id) => !this.withheld.has(keyOf(id))) ?? candidates.at(-1);
    // Exact copies mean the same, so it does not matter which of them gets which number.
    const id = unusedName(chosen ?? wanted, (other) => this.given.has(keyOf(other)));
    this.given.add(keyOf(id));
    return id;
  }
}
