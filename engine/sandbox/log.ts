import type { LogEntry, LogType } from '../../runtime/behavior/brain.ts';

/** How far back the debugger's log goes, with or without "Log everything". */
export const LOG_ROWS = 2000;

const DECISIONS = new Set<LogType>([
  'enter',
  'deed',
  'set',
  'error',
  'warning',
  'note',
  'effect',
  'print',
]);

/** True for what the log shows by default. The other entries are far more frequent. */
export function isDecision({ type, action }: LogEntry): boolean {
  // A Lua pet has no actions, so its animations are what it decides to show.
  return DECISIONS.has(type) || (type === 'animation' && action === undefined);
}

/** The latest entries, and the latest decisions too, so that the frequent entries do not push those out. */
export function trimmedLog(log: readonly LogEntry[]): LogEntry[] {
  const decisions = new Set(log.filter(isDecision).slice(-LOG_ROWS));
  return log.filter((entry, index) => index >= log.length - LOG_ROWS || decisions.has(entry));
}

export interface Breakpoints {
  /** Behavior states, by name. */
  nodes: readonly string[];
  actions: readonly number[];
}

export function hitsBreakpoint(
  { type, name, action }: LogEntry,
  { nodes, actions }: Breakpoints,
): boolean {
  return type === 'enter'
    ? nodes.includes(name)
    : type === 'animation' && actions.includes(action ?? -1);
}
