import { listOf } from '../../../runtime/common/prose.ts';
import type { GivenSetting, ModuleUse } from '../simulation/species.ts';
import {
  dataOf,
  describe,
  isNull,
  lastOfEachKey,
  plainOf,
  textOf,
  type Entry,
  type Tree,
  type Warn,
} from './tree.ts';

export function moduleName(written: string): string {
  return written.trim().toLowerCase();
}

function readSettings({ key, line, value }: Entry, warn: Warn): Map<string, GivenSetting> {
  if (value.kind === 'map')
    return new Map(
      [...lastOfEachKey(value.entries, warn)].map(([name, setting]) => [
        name,
        { value: plainOf(dataOf(setting.value)), line: setting.line },
      ]),
    );
  if (!isNull(value))
    warn(line, `"${key}" needs settings such as { speed: 0.1 }, but has ${describe(value)}.`);
  return new Map();
}

/** Undefined if the plugin skips the item. */
export function readModuleUse(item: Tree, warn: Warn): ModuleUse | undefined {
  const { line } = item;
  if (item.kind === 'scalar' && typeof item.value === 'string' && item.value.trim())
    return { name: moduleName(textOf(item)), settings: new Map(), line };
  const entries =
    item.kind === 'map' ? lastOfEachKey(item.entries, warn) : new Map<string, Entry>();
  const [first] = entries.values();
  if (first && entries.size === 1)
    return { name: moduleName(first.key), settings: readSettings(first, warn), line };
  warn(
    line,
    first
      ? `This item has the keys ${listOf([...entries.keys()])}, so it is skipped. Indent settings further than their module’s name, and give each module its own dash.`
      : `This item is ${describe(item)} and not a module’s name, so it is skipped.`,
  );
  return undefined;
}

export function readBehaviors(items: readonly Tree[], warn: Warn): ModuleUse[] {
  const uses = new Map<string, ModuleUse>();
  for (const item of items) {
    const use = readModuleUse(item, warn);
    const earlier = use && uses.get(use.name);
    if (earlier)
      warn(
        item.line,
        `"${use.name}" is already listed on line ${earlier.line}, and that one stays.`,
      );
    else if (use) uses.set(use.name, use);
  }
  return [...uses.values()];
}
