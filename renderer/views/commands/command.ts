import type { Capability } from '../../../documents/document.ts';

export const MENUS = [
  'File',
  'Edit',
  'View',
  'Preview',
  'Clips',
  'Behavior',
  'Pet',
  'Help',
] as const;

/** One thing that the user can do. The menus, the palette, buttons and keys all come from these. */
export interface Command {
  id: string;
  label: string;
  /** Without one, the command is only run by its id. */
  menu?: (typeof MENUS)[number];
  startsGroup?: boolean;
  /** "Mod" is Command on macOS and Ctrl elsewhere. */
  shortcut?: string;
  /** The browser turns the key into a clipboard event, which is handled instead. */
  isClipboardKey?: boolean;
  /** What the open document has to have. */
  needs?: Capability;
  /** By default a command needs an open document. */
  isAvailable?: () => boolean;
  /** The id of a command with the same purpose. When either succeeds, the errors of both go. */
  sharesErrorsWith?: string;
  /** Returns false if the user backed out. */
  run: () => unknown;
}

export const always = (): boolean => true;
