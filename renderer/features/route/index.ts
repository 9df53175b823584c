import { runPreview } from '../../scope/preview.ts';
import type { Feature } from '../../views/feature.ts';
import { RouteStrip } from './RouteStrip.tsx';

export const routeFeature: Feature = {
  panels: [{ tab: 'route', needs: 'controller', Panel: RouteStrip }],
  services: [{ needs: 'controller', start: runPreview }],
};
