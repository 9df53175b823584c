import type { Machine, PushRule } from '../../runtime/behavior/model.ts';

export const [COLUMN, ROW] = [300, 150];
/** With no faster gait, it hurries by walking this many times as fast. */
export const HURRY = 2.5;

/** The actions that a proposed behavior pushes. */
export interface Repertoire {
  idle: number;
  /** Those that go straight ahead, slowest first, with their speeds in model units a second. */
  gaits: { name: string; action: number; speed: number }[];
  /** For each use that has a clip. */
  uses: Partial<Record<string, number | undefined>>;
  /** Gestures that it can make where it stands. */
  fidgets: number[];
  attacks: number[];
  hits: number[];
  deaths: number[];
  /** The variables that its blends read, besides the speed. */
  inputs: readonly string[];
  /** Sandbox units to a model unit. */
  scale: number;
}

/** What a creature does when nothing happens to it, and the ways back into that after a reaction. */
export interface Life extends Pick<Machine, 'states' | 'transitions'> {
  returns: readonly { name: string; when: string }[];
}

export function onEntry(actions: readonly number[]): PushRule {
  return { when: 'enter', interrupt: true, choices: actions.map((action) => ({ action })) };
}

export function short(value: number): number {
  return Number(value.toPrecision(3));
}
