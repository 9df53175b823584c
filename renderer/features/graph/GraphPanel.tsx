import { CirclePlus, Maximize, Sparkles } from 'lucide-react';
import type { ReactElement } from 'react';
import { useCan, useOfGraphs } from '../../scope/document.ts';
import { isBigGraph, toggleWholeGraph, useGraphView } from '../../scope/graph-view.ts';
import { useMode } from '../../scope/mode.ts';
import { preview } from '../../scope/preview.ts';
import { useView } from '../../scope/view.ts';
import { Segmented } from '../../ui/Segmented.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { EnlargeButton } from '../../views/panels/EnlargeButton.tsx';
import { AnimationGraph } from './AnimationGraph.tsx';
import { RouteBar } from './RouteBar.tsx';

function PageChoice(): ReactElement | null {
  const isBig = useOfGraphs((document) => isBigGraph(document));
  const centre = useGraphView((graph) => graph.centre);
  const page = useView(({ graphPage }) => graphPage);
  const near = {
    value: 'near',
    label: centre === null ? 'Around' : `Around ${centre}`,
    hint: 'Double-click a state to centre on it',
  } as const;
  const pictures = [
    { value: 'overview', label: 'Overview', hint: 'The states, by posture' },
    { value: 'gallery', label: 'Gallery', hint: 'Moving pictures, to find things and name them' },
  ] as const;
  const options = [
    ...(isBig ? [near] : []),
    { value: 'all', label: isBig ? 'All' : 'Graph' } as const,
    ...(useCan('frames') ? pictures : []),
  ];
  const shown = centre === null ? 'all' : 'near';
  if (options.length === 1) return null;
  return (
    <Segmented
      label="What to show"
      value={page === 'graph' ? shown : page}
      options={options}
      onChange={(chosen) => {
        const isGraph = chosen === 'all' || chosen === 'near';
        useView.setState({ graphPage: isGraph ? 'graph' : chosen });
        if (isGraph && chosen !== shown) toggleWholeGraph();
      }}
    />
  );
}

/** `pages` are what can stand in the graph's place. */
export function GraphPanel({
  pages,
}: {
  pages?: Record<'overview' | 'gallery', ReactElement>;
}): ReactElement {
  const hasModel = useCan('clips');
  const isEmpty = useOfGraphs((document) => hasModel && document.controller.stateCount === 0);
  const isLive = useMode((mode) => mode.isLive);
  const page = useView(({ graphPage }) => (pages ? graphPage : 'graph'));
  return (
    <section className="panel" aria-label="Animation graph">
      <div className="panel-bar">
        <h2 className="clip">Animation graph</h2>
        <span className="legend grow">
          {page === 'graph' && (
            <>
              <span>
                <i /> {hasModel ? 'on routes' : 'flagged'}
              </span>
              <span>
                <i className="is-dashed" /> {hasModel ? 'if pushed' : 'unflagged'}
              </span>
            </>
          )}
        </span>
        {pages && <PageChoice />}
        {isLive && pages && (
          <button className="button" onClick={() => preview({})}>
            Preview a route
          </button>
        )}
        {!pages ? null : hasModel ? (
          <CommandButton id="clips.build" icon={Sparkles} text="Build from clips" />
        ) : (
          <CommandButton id="edit.addMotion" icon={Sparkles} text="Add motion" />
        )}
        <CommandButton id="edit.addState" icon={CirclePlus} />
        <CommandButton id="view.fit" icon={Maximize} />
        <EnlargeButton graph="animation" />
      </div>
      {!isLive && !isEmpty && page === 'graph' && <RouteBar />}
      {page !== 'graph' ? (
        pages?.[page]
      ) : isEmpty ? (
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
