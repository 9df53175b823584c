import { NO_DESCRIPTIONS, fitOfText, type Description, type Descriptions } from './description.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import type { Action } from '../../runtime/controller/model.ts';
import type { NameTable, Names } from '../../runtime/controller/names.ts';
import {
  effectiveController,
  liveStates,
  type ControllerDocument,
} from '../controller/document.ts';
import { namesOf } from '../controller/names.ts';
import { framesShownBy, referencesOf } from '../controller/references.ts';

export interface SearchResult {
  states: readonly number[];
  actions: readonly Action[];
  /** The best match is a state. */
  statesFitBest: boolean;
}

type Filter = (
  action: Action,
  value: string,
  names: Names,
  rig: Rig,
  described?: Description,
) => boolean;

function matches(number: number, table: NameTable, value: string): boolean {
  if (/^\d+$/.test(value)) return number === Number(value);
  return table.nameOf(number)?.toLowerCase().includes(value) ?? false;
}

const FILTERS = new Map<string, Filter>(
  Object.entries({
    frame: (action, value, _, rig) => {
      // A range may run backwards, and may be copied from the editor with its dash.
      const ends = value
        .split(/\.\.|[-–]/)
        .filter(Boolean)
        .map(Number);
      const [low, high] = [Math.min(...ends), Math.max(...ends)];
      return framesShownBy(action, rig).some(([first, last]) => first <= high && low <= last);
    },
    clip: (action, value) =>
      [...referencesOf(action).clips].some((clip) => clip.toLowerCase().includes(value)),
    cue: (action, value, names) =>
      [...referencesOf(action).cues].some((cue) => matches(cue, names.cues, value)),
    sound: (action, value, _names, _rig, described) =>
      /^\d+$/.test(value)
        ? referencesOf(action).sounds.has(Number(value))
        : (described?.sounds.some((name) => name.toLowerCase().includes(value)) ?? false),
    verb: (action, value) =>
      [...referencesOf(action).verbs].some((verb) => verb.toLowerCase().includes(value)),
    calls: (action, value, names) =>
      referencesOf(action).calls.some((call) => matches(call.action, names.actions, value)),
    from: (action, value, names) => matches(action.from, names.states, value),
    to: (action, value, names) => matches(action.to, names.states, value),
  } satisfies Record<string, Filter>),
);

export const SEARCH_FILTERS = [...FILTERS.keys()];

const FILTER_PATTERN = new RegExp(`\\b(${SEARCH_FILTERS.join('|')}):\\s*(\\S*)`, 'g');

/** An exact number beats a name, a name a note, and anything that the user wrote beats a guess. */
const RANK = { number: 1000, wholeName: 100, name: 50, note: 20, startOfNumber: 10, step: 0.01 };

/**
 * Best first. Plain text finds numbers by their start; names, notes, cues and verbs by any part; and
 * descriptions by each of its words. Terms such as `frame:240` or `sound:lick` narrow the actions, and
 * all of them must hold. Without the creature's `rig`, a step such as `framesToEnd` is found only by
 * the frame that it starts on.
 */
export function searchDocument(
  document: ControllerDocument,
  query: string,
  rig: Rig = NO_RIG,
  descriptions: Descriptions = NO_DESCRIPTIONS,
): SearchResult {
  const names = namesOf(document);
  const terms = [...query.toLowerCase().matchAll(FILTER_PATTERN)].filter((term) => term[2]);
  const text = query.toLowerCase().replace(FILTER_PATTERN, '').trim();
  const sound = terms.find(([, filter]) => filter === 'sound')?.[2];
  const isNumber = /^\d+$/.test(text);
  const holds = (filter: string, action: Action, value: string): boolean =>
    FILTERS.get(filter)?.(action, value, names, rig, descriptions.actions.get(action.id)) ?? false;
  function scoreOf(kind: 'states' | 'actions', number: number): number {
    const described = descriptions[kind].get(number);
    if (text === '') return 1 + (described && sound ? fitOfText(described, sound) : 0);
    const name = names[kind].nameOf(number)?.toLowerCase() ?? '';
    const note =
      (document.labels[kind][number] ?? document.parent?.labels[kind][number])?.note ?? '';
    if (isNumber && String(number).startsWith(text))
      return String(number) === text ? RANK.number : RANK.startOfNumber;
    if (name.includes(text)) return name === text ? RANK.wholeName : RANK.name;
    if (note.toLowerCase().includes(text)) return RANK.note;
    return described && !isNumber ? fitOfText(described, text) : 0;
  }
  const namesStep = (action: Action): boolean =>
    !isNumber && text.length > 2 && (holds('cue', action, text) || holds('verb', action, text));
  const bestFirst = <Item>(items: readonly Item[], score: (item: Item) => number): Item[] =>
    items
      .map((item) => ({ item, score: score(item) }))
      .filter((one) => one.score > 0)
      .sort((one, other) => other.score - one.score)
      .map(({ item }) => item);

  const states = bestFirst(terms.length > 0 ? [] : liveStates(document), (state) =>
    scoreOf('states', state),
  );
  const scoreOfAction = (action: Action): number =>
    scoreOf('actions', action.id) || (namesStep(action) ? RANK.step : 0);
  const actions = bestFirst(
    effectiveController(document).actions.filter((action) =>
      terms.every(([, filter = '', value = '']) => holds(filter, action, value)),
    ),
    scoreOfAction,
  );
  const [[state], [action]] = [states, actions];
  return {
    states,
    actions,
    statesFitBest:
      state !== undefined && (!action || scoreOf('states', state) >= scoreOfAction(action)),
  };
}
