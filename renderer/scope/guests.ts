import type { GuestSource } from '../../documents/guest.ts';
import { sandboxOf } from '../../documents/kinds.ts';
import { baseName } from '../../formats/file-names.ts';
import type { Scenario } from '../../runtime/behavior/model.ts';
import { can, currentDocument } from './document.ts';
import { currentFile } from './file.ts';
import { useFrames } from './frames.ts';
import { useModel } from './model.ts';
import { readIn, type Scope } from './scope.ts';
import { useTabs } from './tabs.ts';

/** The open documents that have a behavior, by the name under which a scenario invites them. */
export function invitableTabs(): Map<string, Scope> {
  const nameOf = (): string | null => {
    const file = currentFile();
    return file && sandboxOf(currentDocument())
      ? baseName((can('clips') && file.modelPath) || file.path)
      : null;
  };
  return new Map(
    useTabs.getState().tabs.flatMap((tab) => {
      const name = readIn(tab, nameOf);
      return name ? [[name, tab] as const] : [];
    }),
  );
}

/** Null for a guest whose file is not open. */
export function readGuests<Value>(
  { guests = [] }: Pick<Scenario, 'guests'>,
  read: () => Value,
): (Value | null)[] {
  const tabs = guests.length > 0 ? invitableTabs() : null;
  return guests.map(({ file }) => {
    const tab = tabs?.get(file);
    return tab ? readIn(tab, read) : null;
  });
}

export function guestSources(scenario: Pick<Scenario, 'guests'>): (GuestSource | null)[] {
  return readGuests(scenario, () => ({
    document: currentDocument(),
    files: useFrames.getState().files,
    skeleton: useModel.getState().model?.skeleton ?? null,
  }));
}
