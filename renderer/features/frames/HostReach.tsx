import type { ReactElement } from 'react';
import { pushersOf } from '../../../engine/behavior/pushers.ts';
import { callersOf } from '../../../engine/controller/references.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { useController, useGraphs } from '../../scope/document.ts';
import { Abridged } from '../../ui/Abridged.tsx';
import { ActionRef } from '../../views/pickers/references.tsx';
import { MovingPose } from '../../views/poses/MovingPose.tsx';

const MOST_CALLERS = 4;

/** A trick is seen only as often as its host is played, so this says what plays the host. */
export function HostReach({ host }: { host: number }): ReactElement {
  const [{ behavior, labels }, controller] = [useGraphs(), useController()];
  const described = useDescriptions(({ actions }) => actions.get(host));
  const callers = callersOf(controller, host).filter((caller) => caller !== host);
  const pushers = pushersOf(behavior, controller, host).map(({ name }) => name);
  return (
    <div className="row" data-testid="host-reach">
      <MovingPose of={described} />
      <div className="grow">
        {pushers.length > 0 && <p>The behavior reaches it from {listOf(pushers)}.</p>}
        {callers.length > 0 && (
          <div className="row wrap refs">
            Called by
            <Abridged most={MOST_CALLERS}>
              {callers.map((caller) => (
                <ActionRef key={caller} number={caller} isBrief />
              ))}
            </Abridged>
          </div>
        )}
        {callers.length + pushers.length === 0 && (
          <p>
            {labels.actions[host]?.added
              ? 'Nothing reaches it. No script calls it, and the game does not know its number.'
              : 'No script calls it, so only the game’s own code can push it. Segue cannot tell when, or whether, it does.'}
          </p>
        )}
      </div>
    </div>
  );
}
