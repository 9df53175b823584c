import { useLayoutEffect, useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useView } from '../../scope/view.ts';

export const STAGE_GUEST = 'stage-guest';

/** Shows its children in place of the creature on the stage, for a panel that plays something of its own. */
export function OnStage({ children }: { children: ReactNode }): ReactNode {
  const [stage, setStage] = useState<HTMLElement | null>(null);
  const enlarged = useView((view) => view.enlarged);
  useLayoutEffect(() => setStage(document.getElementById(STAGE_GUEST)), [enlarged]);
  return stage && createPortal(children, stage);
}
