import { isBlockbenchName } from '../../../formats/file-names.ts';
import type { Exporter } from '../../../targets/exporter.ts';
import { EXPORTERS } from '../../../targets/exporters.ts';
import { can, currentDocument, currentGraphs } from '../../scope/document.ts';
import { currentFile, useSaves, type OpenFile } from '../../scope/file.ts';
import { attempt } from '../../scope/notices.ts';
import { inThisScope } from '../../scope/scope.ts';
import type { Command } from '../../views/commands/command.ts';
import { lastExporters, storedChoice } from './remembered.ts';

function takesDocument({ takes }: Exporter): boolean {
  return currentFile() !== null && takes.includes(currentDocument().kind);
}

export function canExport(exporter: Exporter): boolean {
  const { isReady } = exporter;
  return takesDocument(exporter) && (!isReady || !can('controller') || isReady(currentGraphs()));
}

/** With none of its own to go by, a pet goes to its plugin, and any other creature where the last one went. */
function usualExporter(file: OpenFile): Exporter | undefined {
  const [own, any] = lastExporters(file);
  const isPet = can('modules') || isBlockbenchName(file.modelPath ?? '');
  const offered = EXPORTERS.filter(canExport);
  return [own, isPet && 'pet', any, 'clips']
    .map((wanted) => offered.find(({ id }) => id === wanted))
    .find(Boolean);
}

async function openDialog(choose: (file: OpenFile) => Exporter | undefined): Promise<boolean> {
  const { showExport } = await inThisScope(import('./run-export.tsx'));
  const file = currentFile();
  const exporter = file && choose(file);
  return exporter ? showExport(file, exporter) : false;
}

export function exportCommands(): Command[] {
  return [
    {
      id: 'file.export',
      label: 'Export…',
      menu: 'File',
      startsGroup: true,
      run: () => openDialog(usualExporter),
    },
    ...EXPORTERS.filter(takesDocument).map((exporter): Command => ({
      id: `export.${exporter.id}`,
      label: `Export ${exporter.title}…`,
      menu: 'File',
      ...(exporter.shortcut && { shortcut: exporter.shortcut }),
      isAvailable: () => canExport(exporter),
      run: () => openDialog(() => exporter),
    })),
  ];
}

/** Repeats each of the document's exports that was asked to follow its saves. */
export function runExportOnSave(): void {
  async function exportAll(): Promise<void> {
    const file = currentFile();
    const choices = file ? EXPORTERS.filter(canExport).map((one) => storedChoice(file, one)) : [];
    for (const choice of choices.filter(({ onSave }) => onSave)) {
      const { exportAgain } = await inThisScope(import('./run-export.tsx'));
      await inThisScope(attempt(() => exportAgain(choice), `export.${choice.exporter.id}`));
    }
  }
  useSaves.subscribe(() => void exportAll());
}
