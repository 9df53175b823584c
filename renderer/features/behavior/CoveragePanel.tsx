import type { ReactElement } from 'react';
import { liveStates } from '../../../engine/controller/document.ts';
import { nodesOf } from '../../../runtime/behavior/nodes.ts';
import { isOrdinaryState } from '../../../runtime/controller/model.ts';
import { useController, useGraphs } from '../../scope/document.ts';
import { selectNode } from '../../scope/selection.ts';
import { ActionRef, StateRef } from '../../views/pickers/references.tsx';
import { CoverageFrame, Tally } from '../../views/run/CoverageFrame.tsx';
import { RunNeeded } from '../../views/run/RunNeeded.tsx';

export function CoveragePanel(): ReactElement {
  const document = useGraphs();
  const controller = useController();
  if (!document.behavior)
    return <RunNeeded what="see what it plays over a long run, and what it never does" />;
  return (
    <CoverageFrame>
      {(coverage, share) => (
        <>
          <Tally
            title="Time in behavior states"
            keys={nodesOf(document.behavior).map(({ name }) => name)}
            counts={coverage.nodes}
            describe={share}
          >
            {(name) => (
              <button className="ref" onClick={() => selectNode(name)}>
                {name}
              </button>
            )}
          </Tally>
          <Tally
            title="Time in animation states"
            keys={liveStates(document).filter((state) => isOrdinaryState(controller, state))}
            counts={coverage.states}
            describe={share}
          >
            {(state) => <StateRef number={state} link />}
          </Tally>
          <Tally
            title="Plays of actions"
            keys={controller.actions.map(({ id }) => id)}
            counts={coverage.actions}
            describe={(amount) => `${amount}×`}
          >
            {(id) => <ActionRef number={id} link />}
          </Tally>
        </>
      )}
    </CoverageFrame>
  );
}
