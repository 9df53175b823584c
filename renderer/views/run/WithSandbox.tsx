import type { ReactElement, ReactNode } from 'react';
import { useMode } from '../../scope/mode.ts';
import { useIsPet } from '../../scope/pet.ts';
import { PanelBoundary } from '../panels/PanelBoundary.tsx';
import { SandboxPanel } from './SandboxPanel.tsx';

/** The sandbox is there only while a behavior runs, and leaves its room to the stage otherwise. */
export function WithSandbox({ children }: { children: ReactNode }): ReactElement {
  const isLive = useMode((mode) => mode.isLive);
  const isPet = useIsPet();
  return (
    <div className="stage-and-sandbox">
      <PanelBoundary name="stage">{children}</PanelBoundary>
      {(isLive || isPet) && (
        <PanelBoundary name="sandbox">
          <SandboxPanel />
        </PanelBoundary>
      )}
    </div>
  );
}
