import { memoize } from '../../runtime/common/collections.ts';
import { findAction, type Action, type Controller } from '../../runtime/controller/model.ts';
import { visitSteps, type Script, type Step } from '../../runtime/controller/steps.ts';
import { effectiveController, type ControllerDocument } from './document.ts';

// All of this is inferred from the cat's scripts: a pet's nth `listen` block repeats until the other's nth `doneTalking`.

export const isListening = (step: Step): step is Extract<Step, { kind: 'ask' }> =>
  step.kind === 'ask' && step.question === 'listen';
export const isDoneTalking = (step: Step): boolean =>
  step.kind === 'verb' && step.verb.startsWith('doneTalking');

/** Role 0 speaks first, and role 1 listens first. */
export const takesTurns = ({ fields }: Action): boolean =>
  fields?.dialogRole === 0 || fields?.dialogRole === 1;

export const hasSameTurns = (one: Action, other: Action): boolean =>
  one.fields?.dialogTurns === other.fields?.dialogTurns;

/** Farther apart than this, two actions were not written for each other. */
const FARTHEST_PARTNER = 8;

/** Pairs the talkers off: those with as many turns first, and of those the nearest. Next-door numbers pair whatever their turns. */
const pairsOf = memoize((controller: Controller): ReadonlyMap<number, Action> => {
  const [speakers = [], listeners = []] = [0, 1].map((role) =>
    controller.actions.filter(({ fields }) => fields?.dialogRole === role),
  );
  const candidates = speakers.flatMap((speaker) =>
    listeners.flatMap((listener) => {
      const [apart, isEven] = [Math.abs(listener.id - speaker.id), hasSameTurns(speaker, listener)];
      // Pairs often follow each other, the speaker first, which settles a tie.
      const cost =
        (isEven ? 0 : FARTHEST_PARTNER + 1) + apart + (listener.id < speaker.id ? 0.5 : 0);
      return apart <= (isEven ? FARTHEST_PARTNER : 1) ? { speaker, listener, cost } : [];
    }),
  );
  const pairs = new Map<number, Action>();
  for (const { speaker, listener } of candidates.sort((one, other) => one.cost - other.cost))
    if (!pairs.has(speaker.id) && !pairs.has(listener.id))
      pairs.set(speaker.id, listener).set(listener.id, speaker);
  return pairs;
});

export function proposedPartner(controller: Controller, { id }: Action): Action | undefined {
  return pairsOf(controller).get(id);
}

/** The user's choice for either of the two comes before the proposal. */
export function partnerOf(document: ControllerDocument, id: number): Action | undefined {
  const controller = effectiveController(document);
  const action = findAction(controller, id);
  if (!action || !takesTurns(action)) return undefined;
  const labels = { ...document.parent?.labels.actions, ...document.labels.actions };
  const chosen =
    labels[id]?.partner ??
    Number(Object.keys(labels).find((other) => labels[Number(other)]?.partner === id));
  return findAction(controller, chosen) ?? proposedPartner(controller, action);
}

/** For each of a script's `listen` blocks, how often it has been done talking by then; and how often it is in all. */
function turnsOf({ steps }: Script): { listens: number[]; dones: number } {
  const turns = { listens: [] as number[], dones: 0 };
  visitSteps(steps, (step) => {
    if (isListening(step)) turns.listens.push(turns.dones);
    else if (isDoneTalking(step)) turns.dones++;
  });
  return turns;
}

/** For each pet, which of its `listen` blocks never ends, or null if it gets through. */
export function stallsOf(one: Script, other: Script): [number | null, number | null] {
  const [first, second] = [turnsOf(one), turnsOf(other)];
  let [ours, theirs] = [0, 0];
  const goesOn = (
    at: number,
    own: typeof first,
    partner: typeof first,
    partnerAt: number,
  ): boolean => at < own.listens.length && at < (partner.listens[partnerAt] ?? partner.dones);
  for (;;) {
    if (goesOn(ours, first, second, theirs)) ours++;
    else if (goesOn(theirs, second, first, ours)) theirs++;
    else
      return [
        ours < first.listens.length ? ours : null,
        theirs < second.listens.length ? theirs : null,
      ];
  }
}
