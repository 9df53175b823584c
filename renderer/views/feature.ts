import type { Service } from '../scope/tabs.ts';
import type { Command } from './commands/command.ts';
import type { DockPanel } from './panels/dock.ts';

/** What a folder of `features/` adds to the editor. The shell registers it. */
export interface Feature {
  /** Functions, since a command's label and availability change. */
  commands?: readonly (() => Command[])[];
  panels?: readonly DockPanel[];
  services?: readonly Service[];
}
