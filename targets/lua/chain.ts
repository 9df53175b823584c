import { luaString } from '../../formats/lua/quote.ts';
import { indented, localTable } from '../../formats/lua/table.ts';
import type { PriorityChains, Suggester } from '../../runtime/behavior/model.ts';
import { activeChain, entriesOf } from '../../runtime/behavior/nodes.ts';
import type { ModuleDraft } from './draft.ts';
import { expressionLua } from './expressions.ts';
import { identifier } from './identifier.ts';
import { moveField, pushedAction, resetField, returning, setField } from './node-fields.ts';

const EXPLANATION = [
  '-- Whenever there is nothing to do, these are asked from the top. The first whose `when` holds',
  '-- runs its `set`, and after `delay` seconds pushes its action. visit.time is the seconds since',
  '-- the last answer. To change the priorities, change the order.',
];

function suggesterLines(draft: ModuleDraft, entry: Suggester): string[] {
  const site = {
    kind: 'suggester',
    names: [entry.name],
    place: `the suggester ${entry.name}`,
    stem: identifier(entry.name, 'suggester'),
  };
  const when = expressionLua(draft, entry.if, 'boolean', site);
  const delay = expressionLua(draft, entry.delay, 'number', site, 'delay_seconds');
  const fields = [
    `name = ${luaString(entry.name)},`,
    ...returning('when = ', when, ','),
    ...(delay === '0' ? [] : returning('delay = ', delay, ',')),
    ...resetField(draft, entry.if).map((field) => `${field},`),
    ...setField(draft, entry.sets, site),
    `push = ${pushedAction(draft, entry.action, site)},`,
    ...moveField(draft, entry.movement, site),
  ];
  return ['{', ...indented(fields), '},'];
}

export function chainLines(draft: ModuleDraft, chains: PriorityChains): string[] {
  if (!activeChain(chains)) draft.errors.add(`There is no chain named "${chains.active}" to run.`);
  draft.memories.set('state', 'string').set('since', 'integer');
  draft.memories.set('waiting', 'boolean').set('starts_at', 'number');
  const { waitAction } = chains;
  const site = { kind: 'waiting', names: [], place: 'the waiting action', stem: 'waiting' };
  return [
    ...EXPLANATION,
    ...localTable(
      'CHAIN',
      entriesOf(chains).flatMap((entry) => suggesterLines(draft, entry)),
    ),
    '',
    '-- Plays while there is nothing else to, and gives way at once.',
    `local WHILE_WAITING = ${waitAction === undefined ? 'nil' : pushedAction(draft, waitAction, site)}`,
  ];
}
