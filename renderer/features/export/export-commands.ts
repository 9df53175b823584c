import { kindOf, type Exporter } from '../../../targets/exporter.ts';
import { EXPORTERS } from '../../../targets/exporters.ts';
import { currentGraphs } from '../../scope/document.ts';
import { currentFile } from '../../scope/file.ts';
import type { Command } from '../../views/commands/command.ts';

export function canExport({ takes, isReady }: Exporter): boolean {
  const document = currentGraphs();
  return (
    currentFile() !== null && takes.includes(kindOf(document)) && (isReady?.(document) ?? true)
  );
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
      const { showExport } = await import('./run-export.tsx');
      const file = currentFile();
      return file !== null && showExport(file, exporter);
    },
  }));
}
