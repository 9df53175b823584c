import { luaString } from '../../../formats/lua/quote.ts';
import { SENSES } from '../../../runtime/behavior/conditions/vocabulary.ts';
import type { Assignment } from '../../../runtime/behavior/model.ts';
import { entriesOf } from '../../../runtime/behavior/nodes.ts';
import { luaIndex, type Site } from '../../lua/draft.ts';
import { identifier } from '../../lua/identifier.ts';
import type { Draft } from './draft.ts';

const SENSED: Readonly<Record<string, string>> = {
  night: 'c.pet.night',
  rain: 'c.pet.raining',
};

/** A graph's switch of one of these names is the pet's own. */
const PET_SWITCHES = ['staying', 'wild', 'baby', 'migrating'];

/** Gives a memory to each variable that the graph changes. The others only need a setting. */
export function declareVariables(draft: Draft): void {
  const { brain, variables } = draft.behavior;
  const setters: readonly { sets?: readonly Assignment[] | undefined }[] =
    brain.kind === 'machine' ? brain.states : brain.kind === 'chain' ? entriesOf(brain) : [];
  const assigned = new Set(setters.flatMap(({ sets = [] }) => sets.map((set) => set.variable)));
  for (const [name, first] of Object.entries(variables)) {
    if (!assigned.has(name)) continue;
    const stem = identifier(name, 'variable');
    const meaning = { kind: 'variable', names: [name] };
    draft.variables.set(name, {
      memory: draft.ids.claim('memory', `${draft.name}_var_${stem}`, meaning),
      setting: draft.addSetting(meaning, `first_${stem}`, first, {
        help: `What the variable ${name} starts as`,
      }),
      type: typeof first === 'number' ? 'number' : 'boolean',
    });
  }
}

function senseLua(draft: Draft, name: string, isNumber: boolean, { place }: Site): string {
  const sensed = SENSED[name];
  if (sensed) return sensed;
  const value = isNumber ? 0 : false;
  const setting = draft.wordSetting(name, 'sense', value, 'A pet cannot sense this');
  draft.notes.add(
    `a pet cannot sense ${name}, so that is the setting ${setting}, which stays ${value}.`,
    place,
  );
  return luaIndex('c.settings', setting);
}

function variableLua(draft: Draft, name: string, { place }: Site): string {
  const { variables, scenarios } = draft.behavior;
  const [kept, first = false] = [draft.variables.get(name), variables[name]];
  if (kept) return `c.memory:get(${luaString(kept.memory)})`;
  if (typeof first === 'boolean' && PET_SWITCHES.includes(name)) return `c.pet.${name}`;
  if (scenarios.some(({ changes }) => changes.some(({ set }) => set === name)))
    draft.notes.add(
      `only a scenario changes ${name}, so that is a setting, which stays ${first}.`,
      place,
    );
  const setting = draft.wordSetting(name, 'variable', first, `The variable ${name}`);
  return luaIndex('c.settings', setting);
}

/** The Lua that reads a sense or a variable. */
export function wordLua(draft: Draft, name: string, site: Site): string {
  const sense = SENSES.find((word) => word.name === name);
  return sense
    ? senseLua(draft, name, sense.type === 'number', site)
    : variableLua(draft, name, site);
}
