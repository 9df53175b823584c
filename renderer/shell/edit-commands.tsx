import { liveStates } from '../../engine/controller/document.ts';
import { deletePart } from '../features/behavior/editing.ts';
import { deleteEvent, renameEvent, selectedEvent } from '../features/clips/events.ts';
import { showAddMotion } from '../features/frames/AddMotion.tsx';
import { useBench } from '../scope/bench.ts';
import { can, currentGraphs, redo, undo, useDocumentStore } from '../scope/document.ts';
import { currentFile } from '../scope/file.ts';
import { usePreview } from '../scope/preview.ts';
import { select, selectedCount, useSelection } from '../scope/selection.ts';
import {
  createAction,
  createState,
  deleteSelection,
  duplicateSelection,
  toggleFlag,
} from '../scope/structure.ts';
import { focusField, useView } from '../scope/view.ts';
import type { Command } from '../views/commands/command.ts';
import { canCopy, copyToClipboard, pasteFromClipboard } from './clipboard.ts';

const hasSelection = (): boolean => selectedCount() > 0;
const isOnGraphs = (): boolean =>
  currentFile() !== null && useView.getState().workspace === 'graphs';
const hasEvent = (): boolean => !isOnGraphs() && selectedEvent() !== undefined;
const hasAnySelection = (): boolean =>
  hasSelection() || useSelection.getState().part !== null || hasEvent();

function deselect(): void {
  select({});
  useBench.setState({ event: null });
}

function deleteWhatIsSelected(): unknown {
  if (hasEvent()) return deleteEvent();
  const { part } = useSelection.getState();
  return part ? deletePart(part) : deleteSelection();
}

/** From the first selected state to the second; with one selected, a loop on it. */
function addActionAtSelection(): void {
  const [from = usePreview.getState().from, to = from] = useSelection.getState().states;
  createAction(from, to);
}

export function editCommands(): Command[] {
  const { past, future } = useDocumentStore.getState();
  const commands: Command[] = [
    {
      id: 'edit.undo',
      label: `Undo ${past.at(-1)?.label ?? ''}`.trim(),
      shortcut: 'Mod+Z',
      isAvailable: () => past.length > 0,
      run: undo,
    },
    {
      id: 'edit.redo',
      label: `Redo ${future.at(-1)?.label ?? ''}`.trim(),
      shortcut: 'Mod+Shift+Z',
      isAvailable: () => future.length > 0,
      run: redo,
    },
    {
      id: 'edit.copy',
      label: 'Copy',
      startsGroup: true,
      shortcut: 'Mod+C',
      isClipboardKey: true,
      isAvailable: canCopy,
      run: copyToClipboard,
    },
    {
      id: 'edit.paste',
      // This and Select All stay in every document's menu, from which a text field on macOS gets their keys.
      isAvailable: () => can('controller'),
      label: 'Paste',
      shortcut: 'Mod+V',
      isClipboardKey: true,
      run: pasteFromClipboard,
    },
    {
      id: 'edit.duplicate',
      label: 'Duplicate',
      shortcut: 'Mod+D',
      isAvailable: hasSelection,
      run: duplicateSelection,
    },
    {
      id: 'edit.delete',
      needs: 'controller',
      label: 'Delete',
      shortcut: 'Delete',
      isAvailable: hasAnySelection,
      run: deleteWhatIsSelected,
    },
    {
      id: 'edit.selectAll',
      label: 'Select All States',
      shortcut: 'Mod+A',
      isAvailable: () => can('controller') && isOnGraphs(),
      run: () => select({ states: liveStates(currentGraphs()) }),
    },
    {
      id: 'edit.deselect',
      label: 'Deselect',
      shortcut: 'Escape',
      isAvailable: hasAnySelection,
      run: deselect,
    },
    {
      id: 'edit.addState',
      needs: 'controller',
      label: 'Add State',
      startsGroup: true,
      shortcut: 'N',
      isAvailable: isOnGraphs,
      run: () => createState(),
    },
    {
      id: 'edit.addAction',
      needs: 'controller',
      label: 'Add Action',
      shortcut: 'A',
      isAvailable: isOnGraphs,
      run: addActionAtSelection,
    },
    {
      id: 'edit.addMotion',
      label: 'Add Motion…',
      shortcut: 'M',
      needs: 'frames',
      run: () => showAddMotion(),
    },
    {
      id: 'edit.rename',
      label: 'Rename',
      shortcut: 'F2',
      isAvailable: () =>
        selectedCount() === 1 || useSelection.getState().part?.kind === 'node' || hasEvent(),
      run: () => (hasEvent() ? renameEvent() : focusField('inspector-name')),
    },
    {
      id: 'edit.flag',
      needs: 'frames',
      label: 'Toggle Transition Flag',
      shortcut: 'T',
      isAvailable: () => useSelection.getState().actions.length > 0,
      run: toggleFlag,
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Edit' }));
}
