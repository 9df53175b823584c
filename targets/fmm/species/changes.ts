import { isMap, isSeq } from 'yaml';
import { EditError } from '../../../engine/errors.ts';
import { isList, writeInline, type Data } from './layout.ts';
import { contains, locate, nodeAt, writeOutAliases, type Path, type Spot } from './locate.ts';
import { entryAt } from './sections.ts';
import { Source } from './source.ts';
import {
  addPair,
  insertItem,
  moveItem,
  removeMember,
  replaceItem,
  replaceValue,
} from './splice.ts';
import { dataOf, type Tree } from './tree.ts';

// Changes by path, which know YAML and Bukkit but nothing of pets.

export function treeAt(tree: Tree | undefined, [step, ...rest]: Path): Tree | undefined {
  if (!tree || step === undefined) return tree;
  if (typeof step === 'string') return treeAt(entryAt(tree, [step])?.value, rest);
  return treeAt(tree.kind === 'list' ? tree.items[step] : undefined, rest);
}

export function treeIn(text: string, path: Path): Tree | undefined {
  return treeAt(new Source(text).top, path);
}

function nested(path: Path, data: Data): Data {
  return path.reduceRight<Data>((inner, step) => {
    if (typeof step === 'number') throw new EditError(`There is no item ${step + 1} to change.`);
    return new Map([[step, inner]]);
  }, data);
}

function replaceAt({ source, holder, index }: Spot, data: Data): string {
  if (isSeq(holder)) return replaceItem(source, holder, index, data);
  const pair = holder?.items[index];
  return holder && pair ? replaceValue(source, holder, pair, data) : source.text;
}

function addAt({ source, holder, rest, isSection }: Spot, data: Data): string {
  const [step] = rest;
  if (typeof step !== 'string' || isSeq(holder)) throw new EditError('There is no such item.');
  // A section written out below dotted keys would wipe them, so the new key is dotted too.
  const isDotted =
    isSection && holder?.items.some((pair) => source.keyOf(pair).startsWith(`${step}.`));
  return isDotted
    ? addPair(source, holder, rest.join('.'), data)
    : addPair(source, holder, step, nested(rest.slice(1), data));
}

/** Item by item, so that those that stay keep their comments. */
function updateList(text: string, path: Path, had: string[], wanted: readonly Data[]): string {
  const written = wanted.map(writeInline);
  let result = text;
  for (const [index, item] of wanted.entries()) {
    const here = writeInline(item);
    const isStillWanted = (): boolean => written.includes(had[index] ?? '', index);
    while (had.includes(here, index) && !isStillWanted()) {
      result = removeItem(result, path, index);
      had.splice(index, 1);
    }
    if (had[index] === here) continue;
    const replaces = index < had.length && !isStillWanted();
    result = replaces
      ? setValue(result, [...path, index], item)
      : addItem(result, path, item, index);
    had.splice(index, Number(replaces), here);
  }
  for (let index = had.length - 1; index >= wanted.length; index--)
    result = removeItem(result, path, index);
  return result;
}

export function setValue(text: string, path: Path, data: Data): string {
  const old = treeIn(text, path);
  if (old && writeInline(dataOf(old)) === writeInline(data)) return text;
  if (old?.kind === 'list' && old.items.length > 0 && isList(data) && data.length > 0)
    return updateList(text, path, old.items.map(dataOf).map(writeInline), data);
  const spot = locate(text, path, 'replace');
  return spot.index < 0 ? addAt(spot, data) : replaceAt(spot, nested(spot.rest, data));
}

/** With its repeats, which would take its place, and with each section that it leaves empty. */
export function removeKey(text: string, path: Path): string {
  if (!treeIn(text, path)) return text;
  const above = path.slice(0, -1);
  const section = treeIn(text, above);
  const isAlone =
    section?.kind === 'map' && section.entries.every(({ key }) => key === path.at(-1));
  if (isAlone && typeof above.at(-1) === 'string') return removeKey(text, above);

  const { source, holder, index } = locate(text, path, 'remove');
  if (!isMap(holder) || index < 0) throw new EditError(`Remove ${path.join('.')} in the text.`);
  const staysAMap = holder.items.length > 1 || holder === source.yaml.root;
  const { range } = holder;
  const removed = staysAMap
    ? removeMember(source, holder, index)
    : emptied(source, range[0], source.endOf(holder));
  return removeKey(removed, path);
}

function emptied({ text }: Source, start: number, end: number): string {
  return `${text.slice(0, start)}{}${text.slice(end)}`;
}

/** At the end, unless an index is given. Starts the list if there is none. */
export function addItem(text: string, path: Path, item: Data, index?: number): string {
  const old = treeIn(text, path);
  if (old?.kind !== 'list' || old.items.length === 0) return setValue(text, path, [item]);
  const spot = locate(text, path, 'extend');
  const list = nodeAt(spot);
  return isSeq(list) ? insertItem(spot.source, list, index ?? list.items.length, item) : text;
}

/** The last item leaves `[]`. */
export function removeItem(text: string, path: Path, index: number): string {
  const old = treeIn(text, path);
  if (old?.kind === 'list' && old.items.length === 1) return setValue(text, path, []);
  const { source, holder } = locate(text, [...path, index], 'replace');
  return isSeq(holder) ? removeMember(source, holder, index) : text;
}

export function reorder(text: string, path: Path, from: number, to: number): string {
  if (from === to) return text;
  const spot = locate(text, path, 'extend');
  const list = nodeAt(spot);
  const moved = isSeq(list) && list.items[from];
  if (!moved) return text;
  // An alias must not end up above its anchor.
  const freed = writeOutAliases(
    spot.source,
    (alias, target) =>
      contains(list, alias) &&
      contains(list, target) &&
      contains(moved, alias) !== contains(moved, target),
  );
  return freed === undefined
    ? moveItem(spot.source, list, from, to)
    : reorder(freed, path, from, to);
}
