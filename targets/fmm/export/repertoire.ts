import { loopFor } from '../../../engine/clips/clip-names.ts';
import { hubState } from '../../../engine/controller/suggestions.ts';
import type { LuaStep } from '../../../formats/lua/table.ts';
import { nodesOf } from '../../../runtime/behavior/nodes.ts';
import { ascending } from '../../../runtime/common/collections.ts';
import { findAction, returnsToLoop, type Action } from '../../../runtime/controller/model.ts';
import { loopOfState } from '../../../runtime/controller/playable.ts';
import { routerFor, type PairRoute } from '../../../runtime/controller/routes.ts';
import { Animations, type Animation } from './animations.ts';
import type { Draft } from './draft.ts';
import { fitToModel } from './fitting.ts';
import { PetSteps } from './steps.ts';

/** The part of a controller that a graph can reach, as a pet plays it. */
export interface Repertoire {
  /** In order of id, with their scripts. */
  actions: ReadonlyMap<Action, LuaStep[][]>;
  /** By state, what an interrupting action goes back to. */
  loops: ReadonlyMap<number, LuaStep>;
  routes: readonly PairRoute[];
  animations: ReadonlyMap<string, Animation>;
  /** The events that something raises, of those that conditions ask for. */
  raised: ReadonlySet<string>;
  /** Where the preview starts. */
  firstPose: number;
  /** The pose that the plugin's own idle shows. */
  standingPose: number;
  /** The one that its walk shows. */
  walkingPose: number;
}

function poseOfLoop({ controller, options }: Draft, name: 'idle' | 'walk'): number | undefined {
  const { actions, wildcard } = controller;
  const clip = options.clips && loopFor(options.clips, name);
  return actions.find(
    ({ from, to, scripts }) =>
      from === to &&
      from !== wildcard &&
      scripts.some(({ steps }) =>
        steps.some((step) => step.kind === 'clip' && step.clip === clip?.key),
      ),
  )?.from;
}

export function repertoireOf(draft: Draft): Repertoire {
  const { controller } = draft;
  const router = routerFor(controller, draft.options.rule);
  const animations = new Animations(draft);
  const converter = new PetSteps(draft, animations);
  const { called, targets } = converter;
  const firstPose = controller.neutral ?? hubState(controller);
  const standingPose = poseOfLoop(draft, 'idle') ?? firstPose;
  const poses = new Set([firstPose, standingPose]);
  const actions = new Map<Action, LuaStep[][]>();
  let routes: PairRoute[] = [];
  for (const id of nodesOf(draft.behavior).flatMap(({ routed }) => routed)) {
    called.add(id);
    targets.add(id);
  }

  // A hop can call other actions, and be cut short in a pose that needs routes of its own.
  for (let known = -1; known < called.size;) {
    for (const id of called) {
      const action = findAction(controller, id);
      if (!action || actions.has(action)) continue;
      actions.set(
        action,
        action.scripts.map(({ steps }) => converter.convert(steps, action)),
      );
      poses.add(action.from).add(action.to);
    }
    known = called.size;
    // The pet gets up before another behavior walks off with it.
    const goals = new Set([
      standingPose,
      ...[...targets].map((id) => findAction(controller, id)?.from),
    ]);
    routes = [...poses]
      .sort(ascending)
      .flatMap((from) => router.routesFrom(from).filter(({ to }) => goals.has(to)));
    for (const hop of routes.flatMap((route) => route.actions)) called.add(hop);
  }

  // A route can lead to an action that never plays, and then needs only its pose.
  for (const action of [...targets].map((id) => findAction(controller, id)))
    if (action && !actions.has(action)) actions.set(action, []);
  const returning = [...actions.keys()].find((action) => returnsToLoop(controller, action));
  const loops = new Map(
    [...poses].flatMap((state) => {
      const loop = returning && loopOfState(controller, state, draft.clips ?? undefined);
      return loop ? converter.convert([loop], returning).map((step) => [state, step] as const) : [];
    }),
  );
  fitToModel(draft, animations);
  const ofClips = [...animations.byName.values()].flatMap(({ events = [] }) => events);
  return {
    actions: new Map([...actions].sort(([one], [other]) => ascending(one.id, other.id))),
    loops,
    routes,
    animations: animations.byName,
    raised: new Set([...converter.raised, ...ofClips.map(({ name }) => name)]),
    firstPose,
    standingPose,
    walkingPose: poseOfLoop(draft, 'walk') ?? standingPose,
  };
}
