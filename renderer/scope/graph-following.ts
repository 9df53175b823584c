import { liveStates, type ControllerDocument } from '../../engine/controller/document.ts';
import type { Scene } from '../../engine/controller/scene.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import { findAction } from '../../runtime/controller/model.ts';
import { currentController, currentGraphs, onGraphsChange } from './document.ts';
import {
  centreOn,
  knownPosition,
  neighbourhoodCentre,
  showStates,
  updateGraph,
  useGraphView,
} from './graph-view.ts';
import { litBy, pushAtTick, pushesOfNode } from './lighting.ts';
import { useMode } from './mode.ts';
import { usePlayback } from './playback.ts';
import { usePreview } from './preview.ts';
import { scoped } from './scope.ts';
import { useSelection } from './selection.ts';

/** What the lit routes were last worked out from. */
const lighting = scoped<{ cause: readonly unknown[]; scene?: Scene }>(() => ({ cause: [] }));

/** Lights the selected behavior state's routes, or else what is playing. */
function relight(): void {
  const { performance, tick } = usePlayback.getState();
  const { part } = useSelection.getState();
  const { behavior } = currentGraphs();
  const controller = currentController();
  const node = part?.kind === 'node' && behavior ? part.name : null;
  const playing =
    performance &&
    (useMode.getState().isLive ? pushAtTick(performance.timeline, tick) : performance.timeline);
  const cause = node ? [node, behavior, controller] : [performance, playing?.events[0]];
  if (sameItems(cause, lighting().cause)) return;
  lighting().cause = cause;

  const stretches =
    node && behavior
      ? pushesOfNode(behavior, node, controller, usePreview.getState().rule)
      : playing
        ? [playing]
        : [];
  const lit = litBy(stretches, controller);
  const { centre, positions } = useGraphView.getState();
  const isHidden = (state: number): boolean =>
    centre !== null && !positions.has(state) && state !== controller.wildcard;
  useGraphView.setState({ lit });
  const isNewRoute = lighting().scene !== usePreview.getState();
  if (playing) lighting().scene = usePreview.getState();
  // The view chases neither a living creature, nor the same route played again after an edit.
  if (!node && playing && isNewRoute && !useMode.getState().isLive && isHidden(playing.from))
    centreOn(playing.from);
  else updateGraph({}, [...lit.states].some(isHidden));
}

/** Keeps the animation graph in step with the document, the playhead and the selection. */
export function runGraph(): void {
  onGraphsChange((document, before) => {
    if (document.behavior !== before.behavior) relight();
    const centre = neighbourhoodCentre();
    if (centre !== null && !liveStates(document).includes(centre)) updateGraph({ centre: null });
    else
      updateGraph(
        {},
        liveStates(document).length > liveStates(before).length && isUnplaced(document),
      );
  });
  usePlayback.subscribe(({ performance, tick }, before) => {
    if (performance !== before.performance || (tick !== before.tick && useMode.getState().isLive))
      relight();
  });
  useSelection.subscribe(({ part }, before) => part !== before.part && relight());
  useSelection.subscribe(({ states, actions }) => {
    const { centre, positions } = useGraphView.getState();
    if (centre === null || states.length + actions.length !== 1) return;
    const action = findAction(currentController(), actions[0] ?? -1);
    const wanted = (action ? [action.from, action.to] : states).filter(
      (state) => state !== currentController().wildcard,
    );
    const [first] = wanted;
    if (first !== undefined && !wanted.some((state) => positions.has(state))) centreOn(first);
    showStates(wanted);
  });
}

function isUnplaced(document: ControllerDocument): boolean {
  return knownPosition(liveStates(document).at(-1) ?? 0) === undefined;
}
