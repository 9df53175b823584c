import { isMap, isSeq, type Alias, type ParsedNode, type YAMLMap } from 'yaml';
import { writeInline } from './layout.ts';
import { isMergeKey } from './parse.ts';
import { Source, type Collection, type SourcePair } from './source.ts';
import { addPair, removeMember, splice } from './splice.ts';
import { dataOf, type Tree } from './tree.ts';

export type Path = readonly (string | number)[];

/** As far along a path as the text goes. */
export interface Spot {
  source: Source;
  /** Null in a file with no keys. */
  holder: Collection | null;
  /** Of the holder's member that the path leads to, or -1 if it lacks one. */
  index: number;
  /** The steps past that member, or past the holder if it lacks one. */
  rest: Path;
  /** Outside any list, where Bukkit splits keys at their dots. */
  isSection: boolean;
}

/** To `extend` a node leaves what is inside it alone. */
export type Purpose = 'extend' | 'replace' | 'remove';

export function contains({ range }: ParsedNode, inner: ParsedNode): boolean {
  return range[0] <= inner.range[0] && inner.range[1] <= range[1];
}

/** Puts copies in place of the aliases that are picked. Undefined if none is. */
export function writeOutAliases(
  source: Source,
  picks: (alias: Alias.Parsed, target: ParsedNode) => boolean,
): string | undefined {
  const copies = [...source.yaml.aliases]
    .filter(([alias, target]) => picks(alias, target))
    .map(([alias]) => ({
      start: alias.range[0],
      end: alias.range[1],
      text: writeInline(dataOf(source.treeOf(alias))),
    }));
  return copies.length > 0 ? splice(source.text, copies) : undefined;
}

function entriesOf(tree: Tree): (Tree & { kind: 'map' })['entries'] {
  return tree.kind === 'map'
    ? tree.entries
    : tree.kind === 'list'
      ? tree.items.flatMap(entriesOf)
      : [];
}

/**
 * One step towards a map that has the wanted key as its own. A copy overrides a merged key, but to
 * remove one, the merge must give way to copies of all.
 */
function unmerge(
  source: Source,
  map: YAMLMap.Parsed,
  isWanted: (key: string) => boolean,
  purpose: Purpose,
): string | undefined {
  const index = map.items.findIndex(
    ({ key, value }) =>
      isMergeKey(key) && value && entriesOf(source.treeOf(value)).some(({ key }) => isWanted(key)),
  );
  const merge = map.items[index]?.value;
  if (!merge) return undefined;
  const own = new Set(map.items.map((pair) => source.keyOf(pair)));
  const missing = entriesOf(source.treeOf(map)).findLast(
    ({ key }) => !own.has(key) && (purpose === 'remove' || isWanted(key)),
  );
  if (missing) return addPair(source, map, missing.key, dataOf(missing.value));
  if (purpose !== 'remove') return undefined;
  return (
    writeOutAliases(source, (_, target) => contains(merge, target)) ??
    removeMember(source, map, index)
  );
}

/** The spot, or a text of the same meaning in which the way there is shared with fewer places. */
function walk(source: Source, path: Path, purpose: Purpose): Spot | string {
  let holder: Collection | null = source.yaml.root;
  let rest = path;
  let isSection = true;
  while (holder) {
    const stepsOf = (key: string): string[] => (isSection ? key.split('.') : [key]);
    // Removing a section also removes the dotted keys that are in it.
    const isWanted = (key: string): boolean =>
      stepsOf(key).every((step, at) =>
        at < rest.length ? rest[at] === step : purpose === 'remove',
      );
    let index: number;
    let node: ParsedNode | null | undefined;
    let pair: SourcePair | undefined;
    if (isMap(holder)) {
      const unmerged = unmerge(source, holder, isWanted, purpose);
      if (unmerged !== undefined) return unmerged;
      index = holder.items.findLastIndex(
        (one) => !isMergeKey(one.key) && isWanted(source.keyOf(one)),
      );
      pair = holder.items[index];
      node = pair?.value;
    } else {
      index = Number(rest[0]);
      node = holder.items[index];
      isSection = false;
    }
    if (!pair && !node) return { source, holder, index: -1, rest, isSection };
    rest = rest.slice(pair ? stepsOf(source.keyOf(pair)).length : 1);

    const [step] = rest;
    const goesOn = typeof step === 'number' ? isSeq(node) : step !== undefined && isMap(node);
    const lost =
      goesOn || purpose === 'extend' ? [] : [node, purpose === 'remove' ? pair?.key : null];
    const unshared = writeOutAliases(
      source,
      (alias, target) =>
        alias === node || target === node || lost.some((part) => part && contains(part, target)),
    );
    if (unshared !== undefined) return unshared;
    if (!goesOn || !(isMap(node) || isSeq(node))) return { source, holder, index, rest, isSection };
    holder = node;
  }
  return { source, holder, index: -1, rest, isSection };
}

/** Finds a place that can be changed alone: the spot's text may have aliases written out. */
export function locate(text: string, path: Path, purpose: Purpose): Spot {
  let found: Spot | string = text;
  while (typeof found === 'string') found = walk(new Source(found), path, purpose);
  return found;
}

export function nodeAt({ holder, index }: Spot): ParsedNode | null {
  return (isMap(holder) ? holder.items[index]?.value : holder?.items[index]) ?? null;
}
