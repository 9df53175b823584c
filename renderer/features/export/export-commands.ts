import type { Exporter } from '../../../targets/exporter.ts';
import { EXPORTERS } from '../../../targets/exporters.ts';
import { can, currentDocument, currentGraphs } from '../../scope/document.ts';
import { currentFile } from '../../scope/file.ts';
import { inThisScope } from '../../scope/scope.ts';
import type { Command } from '../../views/commands/command.ts';

export function canExport({ takes, isReady }: Exporter): boolean {
  const isTaken = currentFile() !== null && takes.includes(currentDocument().kind);
  return isTaken && (!isReady || !can('controller') || isReady(currentGraphs()));
}

export function exportCommands(): Command[] {
  return EXPORTERS.map((exporter, index) => ({
    id: `export.${exporter.id}`,
    label: `Export ${exporter.title}…`,
    menu: 'File',
    startsGroup: index === 0,
    ...(exporter.shortcut && { shortcut: exporter.shortcut }),
    isAvailable: () => canExport(exporter),
    async run() {
      const { showExport } = await inThisScope(import('./run-export.tsx'));
      const file = currentFile();
      return file !== null && showExport(file, exporter);
    },
  }));
}
