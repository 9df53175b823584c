import type { Feature } from '../../views/feature.ts';
import { HistoryPanel } from './HistoryPanel.tsx';

export const historyFeature: Feature = {
  panels: [{ tab: 'history', needs: 'controller', Panel: HistoryPanel }],
};
