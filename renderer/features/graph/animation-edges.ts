import { originOf, type ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { pairKey } from '../../../engine/controller/route-reasons.ts';
import type { Moment } from '../../../engine/controller/timeline.ts';
import { linkLabel } from '../../../engine/graph/drawing.ts';
import type { Topology } from '../../../engine/graph/topology.ts';
import { memoize } from '../../../runtime/common/collections.ts';
import { shortened } from '../../../runtime/common/prose.ts';
import { findAction, type Action } from '../../../runtime/controller/model.ts';
import { currentController } from '../../scope/document.ts';
import type { Lit } from '../../scope/lighting.ts';
import { useMoment } from '../../scope/playback.ts';
import type { CanvasEdge } from '../../views/graph/draw-edges.ts';

const playingEdgeOf = memoize(({ span }: Moment): string | undefined => {
  const action = findAction(currentController(), span?.play.action ?? -1);
  return action && pairKey(action);
});

function useIsPlaying(edge: string): boolean {
  return useMoment((moment) => moment !== null && playingEdgeOf(moment) === edge);
}

interface EdgeView {
  document: ControllerDocument;
  topology: Topology;
  lit: Lit;
  shown: ReadonlyMap<number, unknown>;
  selection: { states: readonly number[]; actions: readonly number[] };
  /** Whether an edge is drawn in full, or faintly and with no label unless it is lit or selected. */
  isProminent: (edge: { from: number; to: number; actions: readonly Action[] }) => boolean;
}

/** Of parallel actions, the one that an edge stands for. */
export function frontAction(
  actions: readonly Action[],
  selected: readonly number[],
  lit: Lit,
): Action | undefined {
  return (
    actions.find(({ id }) => selected.includes(id)) ??
    actions.find(({ id, flagged }) => flagged && lit.actions.has(id)) ??
    actions.find(({ id }) => lit.actions.has(id)) ??
    actions.find(({ flagged }) => flagged) ??
    actions[0]
  );
}

export function animationEdges({
  document,
  topology,
  lit,
  shown,
  selection,
  isProminent,
}: EdgeView): CanvasEdge[] {
  const names = namesOf(document);
  const visible = [...topology.edges.values()].filter(
    ({ from, to }) => shown.has(from) && shown.has(to),
  );
  const links = visible.flatMap(({ from, to, actions }): CanvasEdge[] => {
    const front = frontAction(actions, selection.actions, lit);
    if (!front) return [];
    const isSelected = selection.actions.includes(front.id);
    const isLit = actions.some((action) => lit.actions.has(action.id));
    const isFaint = !isProminent({ from, to, actions });
    const isBreeds = actions.some((action) =>
      ['overridden', 'added'].includes(originOf(document, action.id)),
    );
    const more = actions.length > 1 ? ` ×${actions.length}` : '';
    const name = names.actions.nameOf(front.id);
    const numbered = [...(name && name.length <= 18 ? [`${front.id} ${name}`] : []), `${front.id}`];
    const texts = names.hasModel
      ? [24, 12].map((most) => shortened(linkLabel(front, names), most))
      : numbered;
    const labels = texts.map((text) => text + more);
    return [
      {
        id: pairKey({ from, to }),
        from: String(from),
        to: String(to),
        description: actions
          .map(
            (action) =>
              `${names.action(action.id)}${action.flagged && !names.hasModel ? ', flagged' : ''}`,
          )
          .join('\n'),
        labels: !isFaint || isLit || isSelected ? labels : [],
        className: [
          !actions.some(({ flagged }) => flagged) && 'is-dashed',
          isFaint && 'is-faint',
          isBreeds && 'is-breeds',
        ]
          .filter(Boolean)
          .join(' '),
        isSelected,
        isLit,
        isReconnectable: isSelected && selection.actions.length === 1,
        useIsActive: useIsPlaying,
      },
    ];
  });
  const jumps = lit.jumps.map((jump) => ({
    id: `jump ${pairKey(jump)}`,
    from: String(jump.from),
    to: String(jump.to),
    description: 'No route: the figure jumps',
    labels: ['no route', '!'],
    className: 'is-jump',
    isSelected: false,
    isLit: true,
    isReconnectable: false,
    useIsActive: useIsPlaying,
  }));
  return [...links, ...jumps];
}
