import { newPetFromModel, openPluginFolder } from '../pets/opening.ts';
import { currentPet } from '../pets/state.ts';
import { useSelection } from '../state/selection.ts';
import { always, type Command } from './command.ts';

async function showNewModule(original: string | null): Promise<void> {
  await (await import('../pets/NewModule.tsx')).showNewModule(original);
}

export function petCommands(): Command[] {
  const { part } = useSelection.getState();
  const module = part?.kind === 'module' ? part.name : null;
  const commands: Command[] = [
    { id: 'pet.new', label: 'New Pet from Model…', isAvailable: always, run: newPetFromModel },
    { id: 'pet.folder', label: 'Open Plugin Folder…', isAvailable: always, run: openPluginFolder },
    {
      id: 'pet.newModule',
      label: 'New Module…',
      startsGroup: true,
      isAvailable: () => currentPet() !== null,
      run: () => showNewModule(null),
    },
    {
      id: 'pet.copyModule',
      label: 'New Module from a Copy…',
      isAvailable: () => module !== null,
      run: () => showNewModule(module),
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Pet' }));
}
