import type { Action } from '../../runtime/controller/model.ts';
import { Names } from '../../runtime/controller/names.ts';
import { FIELD_NAMES, NEW_ENVELOPE } from '../scp/envelope.ts';
import { TEXT_FORMAT, TEXT_VERSION, type ControllerText } from './controller-text.ts';
import { INDENT, addScriptLines, printComment, printReference } from './print-script.ts';
import { TextBuilder, type LineSink } from './text-builder.ts';
import { quoteName, quoteText } from './tokens.ts';

const SCRIPT_HEADING = `${INDENT}script`;
const SCRIPT_MARGIN = INDENT + INDENT;

function addActionLines(action: Action, names: Names, showsName: boolean, lines: LineSink): void {
  const name = showsName ? names.actions.uniqueNameOf(action.id) : undefined;
  const from = printReference(action.from, names.states);
  const to = printReference(action.to, names.states);
  const title = name ? `${action.id} ${quoteName(name)}` : action.id;
  lines.push(`action ${title} from ${from} to ${to}${action.flagged ? ' flagged' : ''}`);
  for (const field of action.fields ? FIELD_NAMES : []) {
    const value = action.fields?.[field];
    if (value !== undefined) lines.push(`${INDENT}${field} ${value}`);
  }
  action.scripts.forEach((script) => {
    lines.push(SCRIPT_HEADING);
    addScriptLines(script, names, SCRIPT_MARGIN, lines);
  });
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
  const lines = new TextBuilder();
  const unplaced = new Map(Object.entries(comments));
  const add = (key: string, text?: string): void => {
    unplaced.get(key)?.forEach((comment) => lines.push(printComment(comment)));
    unplaced.delete(key);
    if (text !== undefined) lines.push(text);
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
    add(`action ${action.id}`);
    addActionLines(action, names, ids.delete(action.id), lines);
  }
  // Comments above something that has since been deleted go to the end, with those that were there.
  if (unplaced.size > 0) lines.push('');
  for (const key of [...unplaced.keys()]) add(key);
  return lines.finish();
}
