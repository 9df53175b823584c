import type { Feature } from '../../views/feature.ts';
import { helpCommands } from './help-commands.tsx';

export const helpFeature: Feature = {
  commands: [helpCommands],
};
