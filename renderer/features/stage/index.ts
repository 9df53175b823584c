import { runLook } from '../../scope/look.ts';
import type { Feature } from '../../views/feature.ts';
import { runPainting } from '../../views/stage/model/painting.ts';
import { lookCommands } from './look-commands.ts';

export const stageFeature: Feature = {
  commands: [lookCommands],
  services: [{ start: runPainting }, { needs: 'frames', start: runLook }],
};
