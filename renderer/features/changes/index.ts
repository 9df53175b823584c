import type { Feature } from '../../views/feature.ts';
import { ChangesPanel } from './ChangesPanel.tsx';

export const changesFeature: Feature = {
  panels: [{ tab: 'changes', needs: 'controller', Panel: ChangesPanel }],
};
