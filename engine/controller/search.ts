import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import type { Action } from '../../runtime/controller/model.ts';
import type { NameTable, Names } from '../../runtime/controller/names.ts';
import { effectiveController, liveStates, type ControllerDocument } from './document.ts';
import { namesOf } from './names.ts';
import { framesShownBy, referencesOf } from './references.ts';

export interface SearchResult {
  states: readonly number[];
  actions: readonly Action[];
}

type Filter = (action: Action, value: string, names: Names, rig: Rig) => boolean;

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
    sound: (action, value) => referencesOf(action).sounds.has(Number(value)),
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

/**
 * Plain text finds numbers by their start, and names, notes, cues and verbs by any part. Terms such
 * as `frame:240` or `cue:grab` narrow the actions, and all of them must hold. Without the
 * creature's `rig`, a step such as `framesToEnd` is found only by the frame that it starts on.
 */
export function searchDocument(
  document: ControllerDocument,
  query: string,
  rig: Rig = NO_RIG,
): SearchResult {
  const names = namesOf(document);
  const terms = [...query.toLowerCase().matchAll(FILTER_PATTERN)].filter((term) => term[2]);
  const text = query.toLowerCase().replace(FILTER_PATTERN, '').trim();
  const isNumber = /^\d+$/.test(text);
  const holds = (filter: string, action: Action, value: string): boolean =>
    FILTERS.get(filter)?.(action, value, names, rig) ?? false;
  const hasText = (number: number, table: NameTable, note = ''): boolean =>
    text === '' ||
    (isNumber && String(number).startsWith(text)) ||
    `${table.nameOf(number) ?? ''}\n${note}`.toLowerCase().includes(text);

  return {
    states: (terms.length > 0 ? [] : liveStates(document)).filter((state) =>
      hasText(state, names.states, document.labels.states[state]?.note),
    ),
    actions: effectiveController(document).actions.filter(
      (action) =>
        terms.every(([, filter = '', value = '']) => holds(filter, action, value)) &&
        (hasText(action.id, names.actions, document.labels.actions[action.id]?.note) ||
          (!isNumber &&
            text.length > 2 &&
            (holds('cue', action, text) || holds('verb', action, text)))),
    ),
  };
}
