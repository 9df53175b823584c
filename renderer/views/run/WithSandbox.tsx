import type { ReactElement, ReactNode } from 'react';
import { useMode } from '../../scope/mode.ts';
import { PanelBoundary } from '../panels/PanelBoundary.tsx';
import { SandboxPanel, type Kit } from './SandboxPanel.tsx';

/** The sandbox is there only while a behavior runs, and leaves its room to the stage otherwise. */
export function WithSandbox({ kit, children }: { kit: Kit; children: ReactNode }): ReactElement {
  const isLive = useMode((mode) => mode.isLive);
  return (
    <div className="stage-and-sandbox">
      <PanelBoundary name="stage">{children}</PanelBoundary>
      {isLive && (
        <PanelBoundary name="sandbox">
          <SandboxPanel kit={kit} />
        </PanelBoundary>
      )}
    </div>
  );
}
