import { LIMITS } from '../../../engine/limits.ts';
import { warnOfRepeat, type Entry, type Tree, type Warn } from './tree.ts';

interface Section {
  line: number;
  members: Map<string, Section | Entry>;
}

function fill(section: Section, entries: readonly Entry[], path: string[], warn?: Warn): void {
  for (const { key, line, value } of entries) {
    const steps = key.split('.', LIMITS.textDepth);
    let holder = section;
    for (const [index, step] of steps.entries()) {
      const earlier = holder.members.get(step);
      const isLast = index === steps.length - 1;
      if (!isLast && earlier && 'members' in earlier) {
        holder = earlier;
        continue;
      }
      if (earlier && warn)
        warnOfRepeat([...path, ...steps.slice(0, index + 1)].join('.'), earlier.line, line, warn);
      if (isLast && value.kind !== 'map') {
        holder.members.set(step, { key: step, line, value });
      } else {
        const inner: Section = { line, members: new Map() };
        holder.members.set(step, inner);
        holder = inner;
      }
    }
    if (value.kind === 'map') fill(holder, value.entries, [...path, ...steps], warn);
  }
}

function treeOf({ line, members }: Section): Tree {
  const entries = [...members].map(([key, member]) =>
    'members' in member ? { key, line: member.line, value: treeOf(member) } : member,
  );
  return { kind: 'map', line, entries };
}

/**
 * The file as Bukkit holds it. A dotted key goes into its section, and a section that is written
 * out replaces all that earlier lines put there. Neither applies inside a list.
 */
export function nestSections(entries: readonly Entry[], warn?: Warn): Tree {
  const top: Section = { line: 1, members: new Map() };
  fill(top, entries, [], warn);
  return treeOf(top);
}

export function entryAt(tree: Tree, [step, ...rest]: readonly string[]): Entry | undefined {
  const entry = tree.kind === 'map' ? tree.entries.findLast(({ key }) => key === step) : undefined;
  return entry && rest.length > 0 ? entryAt(entry.value, rest) : entry;
}
