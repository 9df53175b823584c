import type { Feature } from '../../views/feature.ts';
import { TimelinePanel } from './TimelinePanel.tsx';
import { previewCommands } from './preview-commands.ts';

export const timelineFeature: Feature = {
  commands: [previewCommands],
  panels: [{ tab: 'timeline', needs: 'controller', Panel: TimelinePanel }],
};
