import { saveSetting } from '../../scope/session.ts';
import type { Command } from '../../views/commands/command.ts';
import { isMuted } from './speaker.ts';

export function soundCommands(): Command[] {
  return [
    {
      id: 'sound.mute',
      label: isMuted() ? 'Unmute Sounds' : 'Mute Sounds',
      menu: 'Preview',
      startsGroup: true,
      needs: 'frames',
      run: () => saveSetting('sound', isMuted() ? 'on' : 'off'),
    },
  ];
}
