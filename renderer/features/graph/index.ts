import { runGraph } from '../../scope/graph-following.ts';
import type { Feature } from '../../views/feature.ts';

export const graphFeature: Feature = {
  services: [{ needs: 'controller', start: runGraph }],
};
