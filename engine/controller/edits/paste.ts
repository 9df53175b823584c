import { getOrCreate } from '../../../runtime/common/collections.ts';
import {
  findAction,
  isSpecialState,
  isTerminal,
  type Action,
} from '../../../runtime/controller/model.ts';
import { mapSteps, type Operand, type Step } from '../../../runtime/controller/steps.ts';
import { effectiveController, liveStates, type ControllerDocument } from '../document.ts';
import { namesOf } from '../names.ts';
import { calleesOf, callersOf, possibleValues } from '../references.ts';
import { needsFlag, nextActionId, putAction } from './actions.ts';
import { freeName, labelAction } from './labels.ts';
import { addState, nextStateNumber, setTerminal, withWildcard } from './states.ts';

export interface Selection {
  readonly states: readonly number[];
  readonly actions: readonly number[];
}

interface Described {
  name?: string | undefined;
  note?: string | undefined;
}

/** Copied states and actions, with enough about what they refer to for another file to match it. */
export interface Clipping {
  /** Tells whether a paste is into the file that the copy came from. */
  source: string;
  states: (Described & { state: number; isTerminal?: boolean | undefined })[];
  actions: (Described & { action: Action })[];
  otherStates: {
    state: number;
    name?: string | undefined;
    role?: 'neutral' | 'wildcard' | undefined;
  }[];
  otherActions: { id: number; name?: string | undefined }[];
}

/** Actions that join two copied states, loops included, come along. */
export function copySelection(
  document: ControllerDocument,
  selection: Selection,
  source: string,
): Clipping {
  const controller = effectiveController(document);
  const names = namesOf(document);
  const states = new Set(selection.states.filter((state) => !isSpecialState(controller, state)));
  const chosen = new Set(selection.actions);
  const actions = controller.actions.filter(
    ({ id, from, to }) => chosen.has(id) || (states.has(from) && states.has(to)),
  );
  const copied = new Set(actions.map((action) => action.id));
  const roleOf = (state: number): 'neutral' | 'wildcard' | undefined =>
    (['neutral', 'wildcard'] as const).find((role) => controller[role] === state);
  return {
    source,
    states: [...states].map((state) => ({
      state,
      name: names.states.nameOf(state),
      note: document.labels.states[state]?.note,
      ...(isTerminal(controller, state) && { isTerminal: true }),
    })),
    actions: actions.map((action) => ({
      action,
      name: names.actions.nameOf(action.id),
      note: document.labels.actions[action.id]?.note,
    })),
    otherStates: [...new Set(actions.flatMap(({ from, to }) => [from, to]))]
      .filter((state) => !states.has(state))
      .map((state) => ({ state, name: names.states.nameOf(state), role: roleOf(state) })),
    otherActions: [...new Set(actions.flatMap(calleesOf))]
      .filter((id) => !copied.has(id))
      .map((id) => ({ id, name: names.actions.nameOf(id) })),
  };
}

export interface Pasted {
  document: ControllerDocument;
  selection: Selection;
  /** References that had to be guessed, for the user to look over. */
  notes: string[];
}

/**
 * Adds copies under new numbers, and points them at each other. In another file, whatever they
 * refer to outside the copy is matched by role, then by name, then by number.
 */
export function pasteClipping(
  before: ControllerDocument,
  clipping: Clipping,
  target: string,
): Pasted {
  const controller = effectiveController(before);
  const names = namesOf(before);
  const isForeign = clipping.source !== target;
  const notes: string[] = [];
  const newStates: number[] = [];
  let document = before;

  const createState = ({
    name,
    note,
    isTerminal: isEnd = false,
  }: Omit<Clipping['states'][number], 'state'>): number => {
    const state = nextStateNumber(document);
    document = addState(document, { name: name && freeName(name, namesOf(document).states), note });
    document = setTerminal(document, state, isEnd && names.hasModel);
    newStates.push(state);
    return state;
  };
  const stateMap = new Map(clipping.states.map((copy) => [copy.state, createState(copy)]));
  for (const { state, name, role } of clipping.otherStates) {
    if (role === 'wildcard' && names.hasModel) document = withWildcard(document).document;
    const match = role
      ? (names.hasModel ? document.controller : controller)[role]
      : isForeign && name
        ? names.states.numberOf(name)
        : null;
    const isUsable = liveStates(before).includes(state) && !isSpecialState(controller, state);
    stateMap.set(state, match ?? (isUsable ? state : createState({ name })));
    if (isForeign && isUsable && typeof match !== 'number')
      notes.push(`State ${state} was matched by number.`);
  }

  const actionMap = new Map<number, number>();
  for (const { id, name } of isForeign ? clipping.otherActions : []) {
    const match = name ? names.actions.numberOf(name) : undefined;
    if (match !== undefined) actionMap.set(id, match);
    else if (findAction(controller, id))
      notes.push(`Calls to action ${id} were matched by number.`);
    else notes.push(`The copy calls action ${id}, which this file lacks.`);
  }
  const stillCalled = new Set(clipping.otherActions.map(({ id }) => actionMap.get(id) ?? id));
  // In order of id, so that a range of actions is a range of their copies too.
  const copies = clipping.actions.toSorted((one, other) => one.action.id - other.action.id);
  let freeId = copies.length > 0 ? nextActionId(before) : 0;
  const newActions = copies.map(({ action }) =>
    getOrCreate(actionMap, action.id, () => {
      while (stillCalled.has(freeId) || callersOf(controller, freeId).length > 0) freeId++;
      return freeId++;
    }),
  );

  for (const { action, name, note } of copies) {
    const copy = {
      ...action,
      id: actionMap.get(action.id) ?? action.id,
      from: stateMap.get(action.from) ?? action.from,
      to: stateMap.get(action.to) ?? action.to,
      scripts: action.scripts.map((script) => ({
        ...script,
        steps: mapSteps(script.steps, (step) => redirectCalls(step, actionMap)),
      })),
    };
    document = putAction(document, {
      ...copy,
      flagged: action.flagged && needsFlag(document, copy),
    });
    const copyName = name && freeName(name, namesOf(document).actions);
    document = labelAction(document, copy.id, { name: copyName, note, added: true });
  }
  return { document, selection: { states: newStates, actions: newActions }, notes };
}

export function redirectCalls(step: Step, ids: ReadonlyMap<number, number>): Step {
  const shifted = (operand: Operand, by: number): Operand =>
    typeof operand === 'number'
      ? operand + by
      : { between: [shifted(operand.between[0], by), shifted(operand.between[1], by)] };
  // A range moves only as a whole: moving one end would take in unrelated actions.
  const redirect = (operand: Operand): Operand => {
    const [shift = 0, another] = new Set(
      possibleValues(operand).map((id) => (ids.get(id) ?? id) - id),
    );
    return another === undefined ? shifted(operand, shift) : operand;
  };
  if (!('action' in step)) return step;
  const redirected = { ...step, action: redirect(step.action) };
  return 'otherwise' in redirected
    ? { ...redirected, otherwise: redirect(redirected.otherwise) }
    : redirected;
}
