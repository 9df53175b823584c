import type { Action } from '../../engine/controller/model.ts';
import { Names } from '../../engine/controller/names.ts';
import { FIELD_NAMES, NEW_ENVELOPE } from '../scp/envelope.ts';
import { TEXT_FORMAT, TEXT_VERSION, type ControllerText } from './controller-text.ts';
import { INDENT, printComment, printReference, printScriptLines } from './print-script.ts';
import { quoteName, quoteText } from './tokens.ts';

export function printAction(action: Action, names: Names, showsName = true): string[] {
  const name = showsName ? names.actions.uniqueNameOf(action.id) : undefined;
  const [from, to] = [action.from, action.to].map((state) => printReference(state, names.states));
  const heading = [
    'action',
    action.id,
    name && quoteName(name),
    'from',
    from,
    'to',
    to,
    action.flagged && 'flagged',
  ];
  return [
    heading.filter((part) => part !== undefined && part !== false).join(' '),
    ...FIELD_NAMES.flatMap((field) => {
      const value = action.fields?.[field];
      return value === undefined ? [] : [`${INDENT}${field} ${value}`];
    }),
    ...action.scripts.flatMap((script) => [
      `${INDENT}script`,
      ...printScriptLines(script, names, INDENT + INDENT),
    ]),
  ];
}

export function printController({
  controller,
  labels,
  envelope,
  comments,
}: ControllerText): string {
  const ids = new Set(controller.actions.map((action) => action.id));
  // A breed's project may name actions of its species, which this file does not declare.
  const ownActions = Object.entries(labels.actions).filter(([id]) => ids.has(Number(id)));
  const names = new Names({ ...labels, actions: Object.fromEntries(ownActions) });
  const lines: string[] = [];
  const unplaced = new Map(Object.entries(comments));
  const add = (key: string, ...text: string[]): void => {
    for (const line of [...(unplaced.get(key) ?? []).map(printComment), ...text]) lines.push(line);
    unplaced.delete(key);
  };
  const setting = (key: string, value: string | number): void => add(key, `${key} ${value}`);

  setting(TEXT_FORMAT, TEXT_VERSION);
  setting('states', controller.stateCount);
  if (controller.neutral !== null) setting('neutral', controller.neutral);
  if (controller.wildcard !== null) setting('wildcard', controller.wildcard);
  if (envelope.banner !== NEW_ENVELOPE.banner) setting('banner', quoteText(envelope.banner));
  if (envelope.trailer !== `${envelope.banner}\0`) setting('trailer', quoteText(envelope.trailer));
  if (envelope.headerUnknown !== 0) setting('headerUnknown', envelope.headerUnknown);
  if (envelope.layout) setting('poolOffsets', envelope.layout.offsets.join(' '));
  for (const { at, words } of envelope.layout?.dead ?? [])
    setting('deadWords', `${at} ${words.join(' ')}`);

  if (names.states.entries.size > 0) lines.push('');
  for (const state of names.states.entries.keys()) {
    const name = names.states.uniqueNameOf(state);
    if (name) add(`state ${state}`, `state ${state} ${quoteName(name)}`);
  }
  if (names.clips.size > 0) lines.push('');
  for (const [name, range] of names.clips)
    add(`clip ${name}`, `clip ${quoteName(name)} ${range.join('..')}`);

  for (const action of controller.actions) {
    lines.push('');
    add(`action ${action.id}`, ...printAction(action, names, ids.delete(action.id)));
  }
  // Comments above something that has since been deleted go to the end, with those that were there.
  if (unplaced.size > 0) lines.push('');
  for (const key of [...unplaced.keys()]) add(key);
  return `${lines.join('\n')}\n`;
}
