import { runBench } from '../../scope/bench.ts';
import type { Feature } from '../../views/feature.ts';
import { EventTimeline } from './EventTimeline.tsx';
import { MixerPanel } from './MixerPanel.tsx';
import { clipCommands } from './clip-commands.ts';
import { runWorkspace } from './workspace.ts';

export const clipsFeature: Feature = {
  commands: [clipCommands],
  panels: [
    { tab: 'events', needs: 'clips', Panel: EventTimeline },
    { tab: 'mixer', needs: 'clips', Panel: MixerPanel },
  ],
  services: [
    { needs: 'clips', start: runBench },
    { needs: 'clips', start: runWorkspace },
  ],
};
