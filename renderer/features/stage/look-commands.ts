import { pickPath } from '../../files/pick.tsx';
import { can } from '../../scope/document.ts';
import { changeLook, currentFigure, useLookState } from '../../scope/look.ts';
import { useView } from '../../scope/view.ts';
import type { Command } from '../../views/commands/command.ts';
import { saveFrame, saveRoute } from './save-pictures.ts';

async function chooseLnz(): Promise<void> {
  const chosen = await pickPath({
    mode: 'open',
    title: 'Choose an LNZ, or a breed that holds one',
    extensions: ['lnz', 'cat', 'dog'],
  });
  if (chosen) changeLook({ chosen, isPlain: false });
}

export function lookCommands(): Command[] {
  const { settings, look, files, variations } = useLookState.getState();
  const { isPlain, isYoung, variation } = settings;
  const hasPet = (): boolean => currentFigure() !== null;
  const commands: Command[] = [
    {
      id: 'look.choose',
      needs: 'frames',
      label: 'Choose LNZ…',
      startsGroup: true,
      isAvailable: hasPet,
      run: chooseLnz,
    },
    {
      id: 'look.plain',
      needs: 'frames',
      label: isPlain ? 'Show the Real Pet' : 'Show Plain Balls',
      isAvailable: () => look !== null,
      run: () => changeLook({ isPlain: !isPlain }),
    },
    {
      id: 'look.young',
      needs: 'frames',
      label: isYoung ? 'Show the Adult' : 'Show the Young',
      isAvailable: () => files.young.length > 0,
      run: () => changeLook({ isYoung: !isYoung, isPlain: false }),
    },
    {
      id: 'look.variation',
      needs: 'frames',
      label: 'Next Variation',
      isAvailable: () => variations > 1,
      run: () =>
        changeLook({ variation: variation < variations ? variation + 1 : 1, isPlain: false }),
    },
    {
      id: 'look.png',
      label: 'Save Frame as PNG…',
      startsGroup: true,
      isAvailable: () => hasPet() || can('clips'),
      run: saveFrame,
    },
    {
      id: 'look.gif',
      label: 'Save Route as GIF…',
      isAvailable: () => hasPet() || (can('clips') && useView.getState().workspace === 'graphs'),
      run: saveRoute,
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Preview' }));
}
