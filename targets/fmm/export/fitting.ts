import { GRAPH_PREFIX, loopFor } from '../../../engine/clips/clip-names.ts';
import type {
  BrainModel,
  MachineState,
  PushChoice,
  PushRule,
} from '../../../runtime/behavior/model.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { isBlockbenchSet } from '../simulation/graph-clips.ts';
import { roleOf } from '../simulation/pet-model.ts';
import type { Animations } from './animations.ts';
import type { Draft } from './draft.ts';
import { MOST_FADES, fadesOf } from './fades.ts';
import { identifier } from '../../lua/identifier.ts';
import { ModelPlan } from './model-plan.ts';

/** False only where the graph is sure to push another action as soon as one ends. */
function mayWait(brain: BrainModel): boolean {
  if (brain.kind !== 'machine') return brain.kind !== 'chain' || brain.waitAction === undefined;
  const isSure = ({ if: condition = '', weight = 1 }: PushChoice): boolean =>
    condition.trim() === '' && weight > 0;
  const pushesOn = (state: MachineState, moment: PushRule['when']): boolean =>
    state.pushes.some(({ when, choices }) => when === moment && choices.some(isSure));
  const leavesWhenDone = ({ name }: MachineState): boolean =>
    brain.transitions.some(
      ({ from, if: condition }) => from === name && condition.trim() === 'done',
    );
  return brain.states.some(
    (state) =>
      !state.global &&
      !pushesOn(state, 'idle') &&
      !(pushesOn(state, 'enter') && leavesWhenDone(state)),
  );
}

function planFor(draft: Draft, set: ClipSet, { showings, outlastsClip }: Animations): ModelPlan {
  const all = [...showings.keys()];
  const { fades, isComplete } = fadesOf(set, all, draft.controller.wildcard);
  const plan = new ModelPlan(set, {
    showings: all,
    fades: [...fades.values()].flatMap((byKey) => [...byKey.values()]),
    mayHold: outlastsClip || mayWait(draft.behavior.brain),
    mayCopy: draft.mayCopyModel,
  });
  for (const [showing, step] of showings) {
    const named = [...(fades.get(showing) ?? [])].flatMap(([key, fade]) => {
      const name = plan.nameOf(fade);
      return name === undefined ? [] : [[key, name] as const];
    });
    if (named.length > 0) step.after = Object.fromEntries(named);
  }
  for (const fault of plan.faults)
    draft.notes.add(plan.changes ? `${fault} The copy of the model corrects this.` : fault);
  if (plan.changes)
    draft.notes.add(
      'The species wears a corrected copy of the model. If it has variants or babies of other models, check it for what those lack.',
    );
  const { keepsOwnerFirst, locomotion } = draft.options;
  if (keepsOwnerFirst && locomotion === 'GROUNDED' && !loopFor(set, 'walk'))
    draft.notes.add('The model has no walk, so the pet glides while it follows its owner.');
  if (plan.changes && !isComplete)
    draft.notes.add(
      `The graph has over ${MOST_FADES} joins that need a fade. At the others, the pet cuts.`,
    );
  return plan;
}

/** Once every step is known, settles what the module asks the plugin for, and whether the model needs a corrected copy. */
export function fitToModel(draft: Draft, animations: Animations): void {
  const { clips } = draft.options;
  const plan = clips && isBlockbenchSet(clips) ? planFor(draft, clips, animations) : null;
  draft.modelChanges = plan?.changes ?? null;
  for (const [key, animation] of animations.byName) {
    const passage = animations.passages.get(key);
    const name = (passage && plan?.nameOf(passage)) ?? key;
    const role = roleOf(name);
    // Whoever makes the model can give an attack a name that is never dropped. Death has to have one.
    const isRenamed = role === 'death' || (role === 'attack' && !plan);
    const asked = isRenamed ? GRAPH_PREFIX + identifier(name, 'clip') : name;
    animations.byName.set(key, {
      ...animation,
      as: asked === key ? undefined : asked,
      held: passage && plan?.heldNameOf(passage),
      is_base: role === 'base' || undefined,
    });
  }
}
