import { mapExpressions } from '../../engine/behavior/expressions.ts';
import { joinTableOf } from '../../engine/clips/frame-pairs.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { referencesOf } from '../../engine/controller/references.ts';
import { hubState } from '../../engine/controller/suggestions.ts';
import { compileExpression } from '../../runtime/behavior/conditions/compile.ts';
import type { Formula } from '../../runtime/behavior/conditions/formula.ts';
import { scopeOf } from '../../runtime/behavior/conditions/vocabulary.ts';
import { isElse } from '../../runtime/behavior/machine.ts';
import type { BrainModel } from '../../runtime/behavior/model.ts';
import { entriesOf } from '../../runtime/behavior/nodes.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import type { JoinTarget } from '../../runtime/clips/joining.ts';
import { ordinaryStates, returnsToLoop, type Controller } from '../../runtime/controller/model.ts';
import {
  inputsOf,
  isLooping,
  loopOfState,
  playableOf,
  type Playable,
} from '../../runtime/controller/playable.ts';
import { routerFor, type Rule } from '../../runtime/controller/routes.ts';
import { visitSteps } from '../../runtime/controller/steps.ts';
import {
  CREATURE_FORMAT,
  CREATURE_VERSION,
  type CreatureFile,
} from '../../runtime/game/creature-file.ts';

/** Whatever a step may enter by a table: each clip of a step that matches or waits, and each loop that an interruption returns to. */
function joinTargetsOf(controller: Controller, set: ClipSet): JoinTarget[] {
  const targets = new Map<string, JoinTarget>();
  function add(step: Playable | undefined, start: number | undefined): void {
    for (const clip of step ? (step.blend?.points.map((point) => point.clip) ?? [step.clip]) : []) {
      const target = { clip, loops: step !== undefined && isLooping(step, set), start };
      targets.set(JSON.stringify(target), target);
    }
  }
  const returns = controller.actions.some((action) => returnsToLoop(controller, action));
  for (const { scripts, to } of controller.actions) {
    for (const { steps } of scripts) {
      visitSteps(steps, (step) => {
        if (
          step.kind !== 'crossfade' &&
          step.kind !== 'blend' &&
          (step.kind !== 'clip' || step.point)
        )
          return;
        const states = to === controller.wildcard ? ordinaryStates(controller) : [to];
        const played =
          step.kind === 'crossfade'
            ? states.map((state) => loopOfState(controller, state, set))
            : [playableOf(step, set)];
        const { match, within, exit } = step.joining ?? {};
        for (const one of played) {
          if (match ?? (returns && one && isLooping(one, set))) add(one, undefined);
          if (!match && (within ?? exit) !== undefined)
            add(
              one,
              (step.kind === 'crossfade' ? step.start : undefined) ?? one?.options.start ?? 0,
            );
        }
      });
    }
  }
  return [...targets.values()];
}

/** A faulty text counts as false or 0, as it does in the editor. */
function formulasOf(document: ControllerDocument, set: ClipSet): CreatureFile['formulas'] {
  const { behavior } = document;
  const formulas = new Map<string, Formula>();
  if (!behavior) return {};
  const scope = scopeOf(behavior, namesOf(document), set);
  mapExpressions(behavior, (text, { type }) => {
    if (text.trim() && !isElse(text))
      formulas.set(text, compileExpression(text, type, scope).formula);
    return text;
  });
  return Object.fromEntries(formulas);
}

/** Of several chains only one runs, so a runtime gets that one, with all that it inherits. */
function flattened(brain: BrainModel): BrainModel {
  return brain.kind === 'chain'
    ? { ...brain, chains: [{ name: brain.active, entries: entriesOf(brain) }] }
    : brain;
}

/** `animationOf` gives the index of a clip's keys in the model that is exported. */
export function creatureFileOf(
  document: ControllerDocument,
  set: ClipSet,
  rule: Rule,
  model: string,
  animationOf: (clip: Clip) => number,
): CreatureFile {
  const { controller, behavior } = document;
  const { states, actions } = namesOf(document);
  const played = [
    ...new Set(controller.actions.flatMap((action) => [...referencesOf(action).clips])),
  ];
  return {
    format: CREATURE_FORMAT,
    version: CREATURE_VERSION,
    model,
    nodes: set.skeleton.nodes.map(
      ({ name, parent, translation, rotation, scale, isJoint, morphs }) => ({
        name,
        parent,
        translation,
        rotation,
        scale,
        isJoint,
        morphs,
      }),
    ),
    bounds: set.skeleton.bounds,
    rootBone: set.skeleton.nodes[set.root]?.name,
    entity: set.entity,
    clips: set.clips.map((clip) => ({
      name: clip.key,
      animation: animationOf(clip),
      seconds: clip.seconds,
      loop: clip.loop,
      turn: clip.animation.turn,
      events: clip.events.map(({ name, time }) => ({ name, time })),
    })),
    controller,
    rule,
    routes: Object.fromEntries(
      routerFor(controller, rule)
        .allRoutes()
        .map(({ from, to, actions: hops }) => [`${from} ${to}`, hops]),
    ),
    inputs: inputsOf(controller),
    start: controller.neutral ?? hubState(controller),
    stateNames: Object.fromEntries(states.entries),
    actionNames: Object.fromEntries(actions.entries),
    joins: joinTargetsOf(controller, set).flatMap((target) =>
      played.flatMap((from) => {
        const table = joinTableOf(set, from, target);
        return table ? { from, ...target, ...table } : [];
      }),
    ),
    variables: behavior?.variables ?? {},
    triggers: behavior?.triggers ?? [],
    brain: behavior ? flattened(behavior.brain) : null,
    formulas: formulasOf(document, set),
  };
}
