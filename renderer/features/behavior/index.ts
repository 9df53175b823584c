import type { Feature } from '../../views/feature.ts';
import { CoveragePanel } from './CoveragePanel.tsx';
import { DebuggerPanel } from './DebuggerPanel.tsx';
import { behaviorCommands } from './behavior-commands.ts';

export const behaviorFeature: Feature = {
  commands: [behaviorCommands],
  panels: [
    { tab: 'debugger', needs: 'controller', Panel: DebuggerPanel },
    { tab: 'coverage', needs: 'controller', Panel: CoveragePanel },
  ],
};
