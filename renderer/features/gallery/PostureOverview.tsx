import { ChevronLeft } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { liveStates } from '../../../engine/controller/document.ts';
import { postureGroups, type PostureGroup } from '../../../engine/describe/groups.ts';
import { count } from '../../../runtime/common/prose.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { useController, useGraphs } from '../../scope/document.ts';
import { centreOn, isBigGraph } from '../../scope/graph-view.ts';
import { select, useSelection } from '../../scope/selection.ts';
import { useView } from '../../scope/view.ts';
import { StateRef } from '../../views/pickers/references.tsx';
import { StateThumbnail } from '../../views/poses/StateThumbnail.tsx';
import { useGallery } from './gallery-state.ts';
import './gallery.css';

const MOST_AROUND = 8;
/** In percent of the picture, from its middle. */
const RING = { across: 39, down: 36 };

function Group({ group: { posture, states, leadsTo } }: { group: PostureGroup }): ReactElement {
  const [hub = 0, ...others] = states;
  const around = others.slice(0, MOST_AROUND).map((state, index, { length }) => {
    const angle = (2 * Math.PI * index) / length;
    return {
      state,
      left: `${50 + RING.across * Math.cos(angle)}%`,
      top: `${50 + RING.down * Math.sin(angle)}%`,
    };
  });
  return (
    <button
      className="posture-group"
      aria-label={`Open ${posture}`}
      onClick={() => useGallery.setState({ opened: posture })}
    >
      <span className="row">
        <strong className="grow">{posture}</strong>
        <span className="muted">
          {count(states.length, 'state')}, around {hub}
        </span>
      </span>
      <span className="posture-ring">
        {around.map(({ state, ...place }) => (
          <span key={state} style={place}>
            <StateThumbnail state={state} />
          </span>
        ))}
        <span className="is-hub">
          <StateThumbnail state={hub} />
        </span>
      </span>
      <span className="muted clip" title="How many links lead to each other posture">
        {leadsTo.length > 0
          ? `→ ${leadsTo.map(([other, links]) => `${other} ${links}`).join(', ')}`
          : 'no way out'}
      </span>
    </button>
  );
}

function PoseNode({ state, isHub = false }: { state: number; isHub?: boolean }): ReactElement {
  const isSelected = useSelection(({ states }) => states.includes(state));
  const document = useGraphs();
  return (
    <button
      className={isHub ? 'pose-node is-hub' : 'pose-node'}
      aria-pressed={isSelected}
      onClick={() => select({ states: [state] })}
      onDoubleClick={() => {
        useView.setState({ graphPage: 'graph' });
        if (isBigGraph(document)) centreOn(state);
      }}
    >
      <StateThumbnail state={state} />
      <StateRef number={state} isBrief />
    </button>
  );
}

export function PostureOverview(): ReactElement {
  const [controller, live] = [useController(), liveStates(useGraphs())];
  const described = useDescriptions(({ states }) => states);
  const groups = useMemo(
    () =>
      postureGroups(
        controller,
        live.flatMap((state) => described.get(state) ?? []),
      ),
    [controller, live, described],
  );
  const posture = useGallery(({ opened }) => opened);
  const opened = groups.find((group) => group.posture === posture);
  if (!opened)
    return (
      <div className="scroll posture-groups" role="group" aria-label="Overview">
        {groups.map((group) => (
          <Group key={group.posture} group={group} />
        ))}
        <p className="guess">Postures are guessed from the frames. Click a group to open it.</p>
      </div>
    );
  return (
    <div className="gallery" role="group" aria-label="Overview">
      <div className="row gallery-bar">
        <button className="button" onClick={() => useGallery.setState({ opened: null })}>
          <ChevronLeft /> All postures
        </button>
        <strong>{opened.posture}</strong>
        <span className="muted clip">
          Each state stands with its nearest hub. Double-click one to see its links.
        </span>
      </div>
      <div className="scroll">
        {opened.clusters.map(({ hub, members }) => (
          <div key={hub} className="pose-cluster">
            {hub === null ? (
              <span className="pose-node is-hub muted">Not linked to these</span>
            ) : (
              <PoseNode state={hub} isHub />
            )}
            <div className="row wrap">
              {members.map((state) => (
                <PoseNode key={state} state={state} />
              ))}
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}
