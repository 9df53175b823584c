import { CirclePlus, Maximize, Sparkles, Waypoints } from 'lucide-react';
import type { ReactElement } from 'react';
import { useCan, useOfGraphs } from '../../scope/document.ts';
import { isBigGraph, toggleOverview, useGraphView } from '../../scope/graph-view.ts';
import { useMode } from '../../scope/mode.ts';
import { preview } from '../../scope/preview.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { EnlargeButton } from '../../views/panels/EnlargeButton.tsx';
import { AnimationGraph } from './AnimationGraph.tsx';
import { RouteBar } from './RouteBar.tsx';

export function GraphPanel(): ReactElement {
  const isBig = useOfGraphs((document) => isBigGraph(document));
  const hasModel = useCan('clips');
  const isEmpty = useOfGraphs((document) => hasModel && document.controller.stateCount === 0);
  const isLive = useMode((mode) => mode.isLive);
  const centre = useGraphView((graph) => graph.centre);
  return (
    <section className="panel" aria-label="Animation graph">
      <div className="panel-bar">
        <h2>Animation graph</h2>
        <span className="legend grow clip">
          <i /> {hasModel ? 'on routes' : 'flagged'} <i className="is-dashed" />{' '}
          {hasModel ? 'only when pushed' : 'unflagged'}
        </span>
        {isBig && (
          <Segmented
            label="How much to show"
            value={centre === null ? 'all' : 'near'}
            options={[
              {
                value: 'near',
                label: centre === null ? 'Neighbourhood' : `Around ${centre}`,
                hint: 'Double-click a state to centre on it',
              },
              { value: 'all', label: 'Overview' },
            ]}
            onChange={toggleOverview}
          />
        )}
        {isLive && (
          <button className="button" onClick={() => preview({})}>
            Preview a route
          </button>
        )}
        {hasModel ? (
          <CommandButton id="clips.build" icon={Sparkles} text="Build from clips" />
        ) : (
          <CommandButton id="edit.addMotion" icon={Sparkles} text="Add motion" />
        )}
        <CommandButton id="edit.addState" icon={CirclePlus} />
        <CommandButton id="view.layout" icon={Waypoints} />
        <CommandButton id="view.fit" icon={Maximize} />
        <EnlargeButton graph="animation" />
      </div>
      {!isLive && !isEmpty && <RouteBar />}
      {isEmpty ? (
        <div className="empty">
          <p>
            A controller joins clips with routes and blends, so that a game can ask for “run” and
            get there from any state.
          </p>
          <div className="row">
            <CommandButton id="clips.build" icon={Sparkles} text="Build controller from clips" />
            <CommandButton id="edit.addState" icon={CirclePlus} text="Add a state" />
          </div>
        </div>
      ) : (
        <AnimationGraph />
      )}
    </section>
  );
}
