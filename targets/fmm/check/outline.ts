import {
  moduleNameOf,
  type Control,
  type MemoryType,
  type ModuleSource,
  type PetModule,
} from '../simulation/module.ts';
import type { SettingValue } from '../simulation/settings.ts';

/** What a module declares, as plain data. One that does not load declares nothing. */
export interface ModuleOutline {
  name: string;
  file: string;
  isStandIn: boolean;
  loads: boolean;
  /** The start of its leading comment. */
  summary: string;
  /** With their defaults. */
  settings: [string, SettingValue][];
  /** By the names that the module uses. */
  memories: [string, MemoryType][];
  /** Ids. */
  dependencies: string[];
  behaviors: {
    id: string;
    priority: number;
    probeInterval: number;
    controls: Control[];
    line: number;
  }[];
  sensors: { id: string; interval: number; line: number }[];
}

const LONGEST_SUMMARY = 200;

export function shortMemoryName(name: string): string {
  return name.replace(/^fmm:/, '');
}

/** As many whole sentences of the first paragraph as fit, leaving out a stand-in's label. */
function summaryOf({ text, isStandIn }: ModuleSource): string {
  const block = /^\s*--\[(=*)\[([^]*?)\]\1\]/.exec(text)?.[2];
  const comment = block ?? /^\s*((?:[ \t]*--.*\r?\n?)+)/.exec(text)?.[1] ?? '';
  const sentences = comment
    .replace(/^[ \t]*-{2,}/gm, '')
    .split(/\n\s*\n/)
    .map((paragraph) =>
      paragraph
        .replace(/\s+/g, ' ')
        .trim()
        .split(/(?<=[.!?]) /)
        .filter((sentence) => sentence && !(isStandIn && /stand-in/i.test(sentence))),
    )
    .find((paragraph) => paragraph.length > 0);
  let summary = sentences?.[0] ?? '';
  for (const sentence of sentences?.slice(1) ?? []) {
    if (summary.length + sentence.length >= LONGEST_SUMMARY) break;
    summary += ` ${sentence}`;
  }
  return summary;
}

export function outlineOf(source: ModuleSource, module: PetModule | null): ModuleOutline {
  return {
    name: moduleNameOf(source.name),
    file: source.name,
    isStandIn: source.isStandIn ?? false,
    loads: module !== null,
    summary: summaryOf(source),
    settings: [...(module?.settings ?? [])],
    memories: [...(module?.memories ?? [])].map(([name, type]) => [shortMemoryName(name), type]),
    dependencies: [...(module?.dependencies ?? [])],
    behaviors: (module?.behaviors ?? []).map(({ id, priority, probeInterval, controls, line }) => ({
      id,
      priority,
      probeInterval,
      controls: [...controls],
      line,
    })),
    sensors: (module?.sensors ?? []).map(({ id, interval, line }) => ({ id, interval, line })),
  };
}
