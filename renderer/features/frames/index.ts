import { runDescriptions } from '../../scope/descriptions.ts';
import type { Feature } from '../../views/feature.ts';
import { FrameBrowser } from './FrameBrowser.tsx';

export const framesFeature: Feature = {
  panels: [{ tab: 'frames', needs: 'frames', Panel: FrameBrowser }],
  services: [{ needs: 'frames', start: runDescriptions }],
};
