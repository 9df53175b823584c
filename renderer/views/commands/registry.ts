import { can } from '../../scope/document.ts';
import { currentFile } from '../../scope/file.ts';
import { attempt } from '../../scope/notices.ts';
import { commitField } from '../../ui/commit-field.ts';
import type { Command } from './command.ts';

let sources: readonly (() => Command[])[] = [];

/** A source is a function, since a list such as the recent files changes. */
export function registerCommands(...added: (() => Command[])[]): void {
  sources = [...sources, ...added];
}

export function allCommands(): Command[] {
  return sources.flatMap((source) => source());
}

export function findCommand(id: string): Command | undefined {
  return allCommands().find((command) => command.id === id);
}

export function isAvailable(command: Command): boolean {
  if (command.needs && !can(command.needs)) return false;
  return command.isAvailable?.() ?? currentFile() !== null;
}

export function runCommand(id: string): void {
  // This comes first, since a command's record is made from the document as it then is.
  commitField();
  const command = findCommand(id);
  if (command && isAvailable(command)) void attempt(command.run, command.sharesErrorsWith ?? id);
}
