import { distance } from 'fastest-levenshtein';
import { SPECIES_KEYS } from './keys.ts';
import { describe, isNull, type Tree, type Warn } from './tree.ts';

const OBSOLETE_SECTIONS = ['campfire', 'rainBloom', 'glow', 'sting', 'dayPerch', 'drizzle'];

const KNOWN_PATHS: readonly (readonly string[])[] = [
  ...SPECIES_KEYS.map(({ path }) => path),
  ['behaviors'],
  ['variants'],
  ['wildSpawn', 'chance'],
  ['riding', 'surfaces'],
  ['riding', 'stepSounds'],
];

function keysIn(section: readonly string[]): string[] {
  return KNOWN_PATHS.filter((path) => section.every((step, index) => path[index] === step)).flatMap(
    (path) => path[section.length] ?? [],
  );
}

/** Stricter than `nearestWord`, since an unknown key may well be one of a newer release. */
function isSlipFor(typed: string, known: string): boolean {
  const [one, other] = [typed.toLowerCase().replace(/[-_\s]/g, ''), known.toLowerCase()];
  if (Math.abs(one.length - other.length) > 2) return false;
  const letters = (word: string): string => [...word].sort().join('');
  const allowed = other.length > 7 || letters(one) === letters(other) ? 2 : 1;
  return distance(one, other) <= allowed;
}

/** Reports the keys that the plugin passes over although the author surely meant something. */
export function checkStrayKeys(tree: Tree, warn: Warn, section: readonly string[] = []): void {
  if (tree.kind !== 'map') return;
  const known = keysIn(section);
  for (const { key, line, value } of tree.entries) {
    const path = [...section, key];
    const name = `"${path.join('.')}"`;
    if (known.includes(key)) {
      if (keysIn(path).length === 0 || isNull(value)) continue;
      if (value.kind === 'map') checkStrayKeys(value, warn, path);
      else warn(line, `${name} needs keys below it but is ${describe(value)}, so it is ignored.`);
    } else if (section.length === 0 && OBSOLETE_SECTIONS.includes(key)) {
      warn(line, `${name} no longer does anything. List its module under "behaviors" instead.`);
    } else if (key.startsWith('\u00a0')) {
      warn(line, 'No-break spaces indent this key, so it is not in its section. Use plain ones.');
    } else if (known.some((other) => key.startsWith(`${other}:`))) {
      warn(line, `${name} is read as one key. Put a space after the colon.`);
    } else {
      const [meant] = known
        .filter((other) => isSlipFor(key, other))
        .sort((one, other) => distance(key, one) - distance(key, other));
      if (meant) warn(line, `${name} means nothing to the plugin. Did you mean "${meant}"?`);
    }
  }
}
