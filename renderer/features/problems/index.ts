import { runAnalysis } from '../../scope/analysis.ts';
import type { Feature } from '../../views/feature.ts';
import { ProblemsBadge, ProblemsPanel } from './ProblemsPanel.tsx';

export const problemsFeature: Feature = {
  panels: [{ tab: 'problems', Panel: ProblemsPanel, Badge: ProblemsBadge }],
  services: [{ needs: 'controller', start: runAnalysis }],
};
