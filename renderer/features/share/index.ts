import { graphsAsOpened } from '../../scope/baseline.ts';
import { inThisScope } from '../../scope/scope.ts';
import type { Command } from '../../views/commands/command.ts';
import type { Feature } from '../../views/feature.ts';
import { runNameMemory } from './name-memory.ts';

function shareCommands(): Command[] {
  const commands = [
    {
      id: 'patch.export',
      label: 'Export Patch…',
      startsGroup: true,
      run: async () => (await inThisScope(import('./ExportPatch.tsx'))).showExportPatch(),
    },
    {
      id: 'patch.apply',
      label: 'Apply Patch…',
      run: async () => (await inThisScope(import('./ApplyPatch.tsx'))).showApplyPatch(false),
    },
    {
      id: 'patch.remove',
      label: 'Take Out Patch…',
      run: async () => (await inThisScope(import('./ApplyPatch.tsx'))).showApplyPatch(true),
    },
    {
      id: 'names.export',
      label: 'Export Names…',
      run: async () => (await inThisScope(import('./NamePacks.tsx'))).exportNames(),
    },
    {
      id: 'names.import',
      label: 'Import Names…',
      run: async () => (await inThisScope(import('./NamePacks.tsx'))).showImportNames(),
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Edit', needs: 'frames' }));
}

export const shareFeature: Feature = {
  commands: [shareCommands],
  services: [
    { needs: 'frames', start: runNameMemory },
    { needs: 'frames', start: () => void graphsAsOpened() },
  ],
};
