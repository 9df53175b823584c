import { hasScp } from '../../scope/file.ts';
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
      isAvailable: hasScp,
      run: () => saveSetting('sound', isMuted() ? 'on' : 'off'),
    },
  ];
}
