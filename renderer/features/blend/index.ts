import type { Feature } from '../../views/feature.ts';
import { BlendPanel } from './BlendPanel.tsx';

export const blendFeature: Feature = {
  panels: [{ tab: 'blend', needs: 'clips', Panel: BlendPanel }],
};
