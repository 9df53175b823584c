import { EditError } from '../../../engine/errors.ts';
import type { SettingValue } from '../simulation/settings.ts';
import { moduleName, readModuleUse } from './behaviors.ts';
import { addItem, removeItem, removeKey, reorder, setValue, treeAt, treeIn } from './changes.ts';
import type { Data } from './layout.ts';
import type { Path } from './locate.ts';
import { parseYaml } from './parse.ts';
import { readSpecies } from './read.ts';
import { Source } from './source.ts';
import { dataOf, isNull, plainOf, textOf, type Tree } from './tree.ts';
import { readVariant, splitVariant } from './variants.ts';

// Every edit is text to text, and throws an EditError if the YAML cannot be read. Indexes count
// variants and modules as `readSpecies` gives them: without the items that the plugin skips.

/** The index of a variant, or null for the species itself. */
export type Owner = number | null;

interface Listed {
  tree: Tree;
  /** In the YAML list, skipped items included. */
  position: number;
}

const ignore = (): void => undefined;

function itemsOf(list: Tree | undefined): Listed[] {
  return list?.kind === 'list' ? list.items.map((tree, position) => ({ tree, position })) : [];
}

function variantsIn(top: Tree): Listed[] {
  return itemsOf(treeAt(top, ['variants'])).filter(({ tree }) =>
    readVariant(tree, { stem: '', locomotion: 'FLYING' }, ignore),
  );
}

function variantAt(text: string, index: number): Listed {
  const variant = variantsIn(new Source(text).top)[index];
  if (!variant) throw new EditError(`The species has no variant ${index + 1}.`);
  return variant;
}

function textFormOf(variant: Tree): Map<string, Data> {
  return new Map(Object.entries(splitVariant(textOf(variant))));
}

function modulesIn(text: string, list: Path): (Listed & { name: string })[] {
  return itemsOf(treeIn(text, list)).flatMap((item) => {
    const use = readModuleUse(item.tree, ignore);
    return use ? { ...item, name: use.name } : [];
  });
}

/** A last guard: an unusual layout must cost the user an edit, and never the file. */
function checked(edited: string): string {
  try {
    parseYaml(edited);
    return edited;
  } catch {
    throw new EditError(
      'This change does not fit the way the file is laid out. Make it in the text.',
    );
  }
}

/** Replacing what is there would throw away what the author wrote. */
function requireList(text: string, path: Path): void {
  const tree = treeIn(text, path);
  if (tree && tree.kind !== 'list' && !isNull(tree))
    throw new EditError(
      `Fix line ${tree.line} of the species file first: "${path.at(-1)}" needs a list, with "- " before each item.`,
    );
}

/** Looks up values as the file has them: undefined for a key that is absent or empty. */
export function valuesOf(text: string): (path: Path) => unknown {
  const { top } = new Source(text);
  const variants = variantsIn(top).map(({ tree }) => tree);
  return (path) => {
    const [first, index, key] = path;
    const variant = first === 'variants' && typeof index === 'number' ? variants[index] : undefined;
    if (variant?.kind === 'scalar' && path.length === 3)
      return textFormOf(variant).get(String(key));
    const found = treeAt(top, path.slice(0, 1));
    const isVariants = first === 'variants' && found?.kind === 'list';
    const tree = treeAt(isVariants ? { ...found, items: variants } : found, path.slice(1));
    return tree && (plainOf(dataOf(tree)) ?? undefined);
  };
}

/** Undefined removes the key, and a section that is left empty. */
export function setKey(text: string, path: Path, value: SettingValue | undefined): string {
  const [first, index, key] = path;
  if (
    first === 'variants' &&
    typeof index === 'number' &&
    typeof key === 'string' &&
    path.length === 3
  )
    return setVariantKey(text, index, key, value);
  return checked(value === undefined ? removeKey(text, path) : setValue(text, path, value));
}

/** The text with the owner's list ready for a change, and the path of that list. */
function openModules(text: string, owner: Owner): { opened: string; list: Path } {
  if (owner !== null) {
    const { tree, position } = variantAt(text, owner);
    const list = ['variants', position, 'behaviors'];
    requireList(text, list);
    const isText = tree.kind === 'scalar';
    return {
      opened: isText ? setValue(text, ['variants', position], textFormOf(tree)) : text,
      list,
    };
  }
  const list = ['behaviors'];
  requireList(text, list);
  const { usesDefaults, behaviors } = readSpecies({ name: '', text }).species;
  const names = behaviors.map(({ name }) => name);
  return { opened: usesDefaults ? setValue(text, list, names) : text, list };
}

/** At the end of the list, unless it is there already. */
export function addModule(text: string, owner: Owner, name: string): string {
  const wanted = moduleName(name);
  if (!wanted) throw new EditError('A module needs a name.');
  const { opened, list } = openModules(text, owner);
  if (modulesIn(opened, list).some((item) => item.name === wanted)) return opened;
  return checked(addItem(opened, list, wanted));
}

/** With its repeats. A species is left with `[]`, since no list at all means the defaults. */
export function removeModule(text: string, owner: Owner, name: string): string {
  const { opened, list } = openModules(text, owner);
  const items = modulesIn(opened, list).filter((item) => item.name === moduleName(name));
  if (items.length === 0) return text;
  if (owner !== null && items.length === itemsOf(treeIn(opened, list)).length)
    return checked(removeKey(opened, list));
  return checked(
    items.reduceRight((rest, { position }) => removeItem(rest, list, position), opened),
  );
}

/** An index past either end means that end. */
export function moveModule(text: string, owner: Owner, name: string, toIndex: number): string {
  const { opened, list } = openModules(text, owner);
  const all = modulesIn(opened, list);
  const running = all.filter((item) => all.find(({ name }) => name === item.name) === item);
  const moved = running.find((item) => item.name === moduleName(name));
  const target = running[Math.max(0, Math.min(toIndex, running.length - 1))];
  if (!moved || !target) throw new EditError(`The module ${name} is not in this list.`);
  // A repeat that it passes would run in its place.
  const passed = all.filter(
    (item) => item.name === moved.name && item !== moved && item.position < target.position,
  );
  const pruned = passed.reduceRight(
    (rest, { position }) => removeItem(rest, list, position),
    opened,
  );
  return checked(reorder(pruned, list, moved.position, target.position - passed.length));
}

/** Lists the module if a value needs it. An item with no settings left becomes a bare name. */
export function setSetting(
  text: string,
  owner: Owner,
  module: string,
  setting: string,
  value: SettingValue | undefined,
): string {
  const { opened, list } = openModules(
    value === undefined ? text : addModule(text, owner, module),
    owner,
  );
  const item = modulesIn(opened, list).find(({ name }) => name === moduleName(module));
  if (!item) return text;
  const path = [...list, item.position];
  const entry = item.tree.kind === 'map' ? item.tree.entries.at(-1) : undefined;
  if (value !== undefined)
    return checked(
      entry
        ? setValue(opened, [...path, entry.key, setting], value)
        : setValue(opened, path, new Map([[textOf(item.tree), new Map([[setting, value]])]])),
    );
  const names = entry?.value.kind === 'map' ? entry.value.entries.map(({ key }) => key) : [];
  if (!entry || !names.includes(setting)) return text;
  return checked(
    names.every((name) => name === setting)
      ? setValue(opened, path, entry.key)
      : removeKey(opened, [...path, entry.key, setting]),
  );
}

function requireModel(model: SettingValue | undefined): void {
  if (typeof model !== 'string' || !model.trim()) throw new EditError('A variant needs a model.');
}

/** As text, if that reads back as the same keys. */
function shortestForm(keys: ReadonlyMap<string, Data>): Data {
  const [model, weight] = [keys.get('model'), keys.get('weight')];
  if (typeof model !== 'string' || model.includes(':') || model !== model.trim()) return keys;
  if (keys.size === 1) return model;
  return keys.size === 2 && typeof weight === 'number' && Number.isFinite(weight)
    ? `${model}:${weight}`
    : keys;
}

export function addVariant(text: string, model: string): string {
  requireModel(model);
  requireList(text, ['variants']);
  return checked(addItem(text, ['variants'], shortestForm(new Map([['model', model]]))));
}

/** The last one takes `variants` with it. */
export function removeVariant(text: string, index: number): string {
  const { position } = variantAt(text, index);
  const isOnly = itemsOf(treeIn(text, ['variants'])).length === 1;
  return checked(isOnly ? removeKey(text, ['variants']) : removeItem(text, ['variants'], position));
}

/** A variant that is written as `model:weight` stays so for as long as it can. */
export function setVariantKey(
  text: string,
  index: number,
  key: string,
  value: SettingValue | undefined,
): string {
  if (key === 'model') requireModel(value);
  const { tree, position } = variantAt(text, index);
  const path = ['variants', position];
  if (tree.kind === 'map')
    return checked(
      value === undefined ? removeKey(text, [...path, key]) : setValue(text, [...path, key], value),
    );
  const keys = textFormOf(tree);
  if (keys.get(key) === value) return text;
  if (value === undefined) keys.delete(key);
  else keys.set(key, value);
  return checked(setValue(text, path, shortestForm(keys)));
}
