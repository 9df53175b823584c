import type { Behavior } from '../../runtime/behavior/model.ts';
import type { Point } from '../../runtime/behavior/world.ts';
import { describeSeconds } from '../../runtime/clips/clip-set.ts';
import { shortened } from '../../runtime/common/prose.ts';
import { isSpecialState, type Action } from '../../runtime/controller/model.ts';
import type { Names } from '../../runtime/controller/names.ts';
import {
  effectiveController,
  liveStates,
  type ControllerDocument,
} from '../controller/document.ts';
import { namesOf, shortName } from '../controller/names.ts';
import { referencesOf } from '../controller/references.ts';
import { ANY_STATE, behaviorNodeSize, diagramOf, nodeText } from './diagram.ts';
import type { GraphEdge } from './draw-edges.ts';
import type { Box } from './geometry.ts';
import { MODEL_ROOMINESS, layOut } from './layout.ts';
import { roleOfState, showsAnyState, topologyOf } from './topology.ts';

export interface DrawingNode extends Box {
  id: string;
  text: string;
  /** Smaller text beside the first, and on a line below it. */
  tag?: string | undefined;
  detail?: string | undefined;
  /** All that it says, with nothing shortened. */
  description: string;
  isDashed: boolean;
}

export interface DrawingEdge extends GraphEdge {
  description: string;
  isDashed: boolean;
}

/** A graph as a still picture, in no format yet. */
export interface Drawing {
  kind: 'animation' | 'behavior';
  nodes: DrawingNode[];
  edges: DrawingEdge[];
}

const STATE = { height: 34, narrowest: 56, padding: 24, longestName: 20 };
const CHARACTER_WIDTH = { text: 7.6, small: 6.2 };

/** Every state that the graph shows: where the user put it, or else where the editor would. */
export function statePositions(document: ControllerDocument): Map<number, Point> {
  const { labels, parent, model } = document;
  const controller = effectiveController(document);
  const nodes = liveStates(document).filter(
    (state) => state !== controller.wildcard || showsAnyState(controller),
  );
  const fixed = new Map(
    nodes.flatMap((state) => {
      const position = labels.states[state]?.position ?? parent?.labels.states[state]?.position;
      return position ? [[state, position] as const] : [];
    }),
  );
  if (fixed.size === nodes.length) return fixed;
  // A faulty action can lead to a state that does not exist.
  const known = new Set(nodes);
  const links = [...topologyOf(controller).edges.values()]
    .filter(({ from, to }) => known.has(from) && known.has(to))
    .map(({ from, to }) => [from, to] as const);
  const placed = layOut({ nodes, links, fixed, roominess: model ? MODEL_ROOMINESS : 1 });
  return new Map([...fixed, ...placed]);
}

/** On a model's graph, whose arrow shows the two states already: the action's name, or for a plain cross-fade its length. */
export function linkLabel(action: Action, names: Names): string {
  const [step, another] = action.scripts.flatMap(({ steps }) => steps);
  const isFade =
    step?.kind === 'crossfade' ||
    (step?.kind === 'clip' && step.seconds !== undefined && step.seconds === step.options.fade);
  if (isFade && !another) return describeSeconds(step.seconds ?? 0);
  const [clip] = referencesOf(action).clips;
  return shortened(
    names.actions.nameOf(action.id) ?? (clip ? shortName({ key: clip }) : 'empty'),
    24,
  );
}

function actionLabels(actions: readonly Action[], names: Names): string[] {
  const front = actions.find(({ flagged }) => flagged) ?? actions[0];
  if (!front) return [];
  const more = actions.length > 1 ? ` ×${actions.length}` : '';
  const name = names.actions.nameOf(front.id);
  if (names.hasModel) return [linkLabel(front, names) + more];
  return [...(name ? [`${front.id} ${shortened(name, 24)}${more}`] : []), `${front.id}${more}`];
}

/** The states that have a position, and the links between them. */
export function animationDrawing(
  document: ControllerDocument,
  positions: ReadonlyMap<number, Point> = statePositions(document),
): Drawing {
  const [controller, names] = [effectiveController(document), namesOf(document)];
  const { edges, loops } = topologyOf(controller);
  const nodes = [...positions].map(([state, [x, y]]): DrawingNode => {
    const name = shortened(
      names.states.nameOf(state) ?? roleOfState(controller, state) ?? '',
      STATE.longestName,
    );
    const text = names.hasModel && name ? name : `${state} ${name}`.trimEnd();
    const own = loops.get(state) ?? [];
    const tag = own.length > 0 ? `↻${own.length}` : undefined;
    const width =
      STATE.padding +
      text.length * CHARACTER_WIDTH.text +
      (tag ? (tag.length + 1) * CHARACTER_WIDTH.small : 0);
    return {
      id: String(state),
      x,
      y,
      width: Math.max(STATE.narrowest, width),
      height: STATE.height,
      text,
      tag,
      description: [names.state(state), ...own.map(({ id }) => `loop: ${names.action(id)}`)].join(
        '\n',
      ),
      isDashed: isSpecialState(controller, state),
    };
  });
  return {
    kind: 'animation',
    nodes,
    edges: [...edges.values()]
      .filter(({ from, to }) => positions.has(from) && positions.has(to))
      .map(({ from, to, actions }) => ({
        from: String(from),
        to: String(to),
        labels: actionLabels(actions, names),
        description: actions
          .map(
            ({ id, flagged }) =>
              `${names.action(id)}${flagged && !names.hasModel ? ', flagged' : ''}`,
          )
          .join('\n'),
        isDashed: !actions.some(({ flagged }) => flagged),
      })),
  };
}

const CONDITION_LENGTHS = [28, 18, 10];
const BEHAVIOR_PADDING = 16;

export function behaviorDrawing(behavior: Behavior, names: Names): Drawing {
  const { brain } = behavior;
  const diagram = diagramOf(brain);
  const nodes = diagram.nodes.map((node): DrawingNode => {
    const shown = nodeText(node, behavior, names);
    const { name, tag, detail } = shown;
    const [x, y] = node.position;
    const box = { id: name, x, y, ...behaviorNodeSize(shown) };
    if (name === ANY_STATE)
      return { ...box, text: 'any state', description: 'any state', isDashed: true };
    const room = box.width - BEHAVIOR_PADDING;
    const roomForName = room - (tag ? (tag.length + 1) * CHARACTER_WIDTH.small : 0);
    return {
      ...box,
      text: shortened(name, Math.floor(roomForName / CHARACTER_WIDTH.text)),
      tag,
      detail: shortened(detail, Math.floor(room / CHARACTER_WIDTH.small)),
      description: `${name}\n${detail}`,
      isDashed: false,
    };
  });
  const edges = diagram.edges.map(({ from, to, label, transitions }): DrawingEdge => {
    const more = transitions.length > 1 ? ` ×${transitions.length}` : '';
    const others =
      brain.kind === 'machine'
        ? transitions.slice(1).map((index) => brain.transitions[index]?.if.trim() || 'at once')
        : [];
    return {
      from,
      to,
      labels: CONDITION_LENGTHS.map((most) => shortened(label, most) + more),
      description: [label, ...others].join('\n'),
      isDashed: transitions.length === 0,
    };
  });
  return { kind: 'behavior', nodes, edges };
}
