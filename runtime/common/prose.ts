import { closest, distance } from 'fastest-levenshtein';

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  const digits = String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${digits} ${amount === 1 ? singular : plural}`;
}

/** "a, b and c", or "a, b and 5 more" past `most` items. */
export function listOf(items: readonly (string | number)[], most = 6): string {
  const shown =
    items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}`;
}

/** Undefined if none is near. */
export function nearestWord(typed: string, known: readonly string[]): string | undefined {
  if (known.length === 0 || typed.length > 100) return undefined;
  const lower = typed.toLowerCase();
  // Exporters put the armature's name in front of a clip's, or stop doing so.
  const bare = (word: string): string => word.toLowerCase().replace(/^.*\|/, '');
  const respelt = known.find((word) => word !== typed && bare(word) === bare(lower));
  const nearest = closest(typed, known);
  return (
    respelt ?? (distance(typed, nearest) <= Math.max(2, typed.length / 3) ? nearest : undefined)
  );
}

/** A sentence that suggests the nearest known word, or nothing if none is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const nearest = nearestWord(typed, known);
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}

/** At most `most` characters, the last an ellipsis if any were dropped. */
export function shortened(text: string, most: number): string {
  const characters = [...text];
  return characters.length > most
    ? `${characters
        .slice(0, most - 1)
        .join('')
        .trimEnd()}…`
    : text;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
