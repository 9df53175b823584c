import { runSoundList } from '../../scope/sound-list.ts';
import type { Feature } from '../../views/feature.ts';
import { soundCommands } from './sound-commands.ts';
import { runSpeaker } from './speaker.ts';

export const soundFeature: Feature = {
  commands: [soundCommands],
  services: [
    { needs: 'frames', start: runSoundList },
    { needs: 'frames', start: runSpeaker },
  ],
};
