import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';

/** Linux desktops pass files as URLs. One that names no local file is reported when it is opened. */
function pathOf(argument: string): string {
  try {
    return argument.startsWith('file://') ? fileURLToPath(argument) : argument;
  } catch {
    return argument;
  }
}

/** The files among a process's arguments, which also hold Chromium's switches. */
export function filesIn(argv: readonly string[], folder: string, isPackaged: boolean): string[] {
  return (
    argv
      .filter((argument) => !argument.startsWith('-'))
      // Unpackaged, the first argument after the executable is the app's own folder.
      .slice(isPackaged ? 1 : 2)
      .map((argument) => resolve(folder, pathOf(argument)))
  );
}

/** What a second instance hands to the first. Its arguments would arrive reordered and added to. */
export const handoverSchema = z.object({ files: z.array(z.string()) }).catch({ files: [] });
