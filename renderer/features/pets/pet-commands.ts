import { moduleNameOf } from '../../../targets/fmm/simulation/module.ts';
import { currentPet } from '../../scope/pet.ts';
import { inThisScope } from '../../scope/scope.ts';
import { useSelection } from '../../scope/selection.ts';
import { always, type Command } from '../../views/commands/command.ts';
import { newPetFromModel, openPluginFolder } from './opening.ts';

async function showNewModule(original: string | null, isRenaming = false): Promise<void> {
  await (await inThisScope(import('./NewModule.tsx'))).showNewModule(original, isRenaming);
}

export function petCommands(): Command[] {
  const { part } = useSelection.getState();
  const module = part?.kind === 'module' ? part.name : null;
  const isOwn = (): boolean =>
    currentPet()?.modules.some(({ name }) => moduleNameOf(name) === module) ?? false;
  const commands: Command[] = [
    { id: 'pet.new', label: 'New Pet from Model…', isAvailable: always, run: newPetFromModel },
    { id: 'pet.folder', label: 'Open Plugin Folder…', isAvailable: always, run: openPluginFolder },
    {
      id: 'pet.newModule',
      label: 'New Module…',
      startsGroup: true,
      needs: 'modules',
      run: () => showNewModule(null),
    },
    {
      id: 'pet.copyModule',
      label: 'New Module from a Copy…',
      needs: 'modules',
      isAvailable: () => module !== null,
      run: () => showNewModule(module),
    },
    {
      id: 'pet.renameModule',
      label: 'Rename Module…',
      needs: 'modules',
      isAvailable: isOwn,
      run: () => showNewModule(module, true),
    },
    {
      id: 'pet.deleteModule',
      label: 'Delete Module',
      needs: 'modules',
      isAvailable: isOwn,
      run: async () => (await inThisScope(import('./NewModule.tsx'))).deleteModule(module ?? ''),
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Pet' }));
}
