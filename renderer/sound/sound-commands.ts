import type { Command } from '../commands/command.ts';
import { hasScp } from '../files/file.ts';
import { saveSetting } from '../state/session.ts';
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
