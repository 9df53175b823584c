import { expect, it } from 'vitest';
import { checkPet } from '../../../../targets/fmm/check/check-pet.ts';
import { GLOBALS } from '../../../../targets/fmm/check/names.ts';
import type { HostObject, LuaTable } from '../../../../targets/fmm/simulation/vm.ts';
import { PET_API, takesColon } from '../../../../targets/fmm/source/api.ts';
import { behavior, moduleOf, problemsIn, sensor } from '../check/harness.ts';
import { createVm } from '../vm/harness.ts';

const DEFINERS = ['ai.module', 'ai.behavior', 'ai.sensor'];

/** What a running module finds in a table. A function's name ends in "()". */
function offeredBy(table: string): string[] {
  const found = new Set<string>();
  const body = `local player = c.perception:nearest_player(99)
    if c.tick == 0 then
      for key in pairs(${table}) do print(key .. (type(${table}[key]) == 'function' and '()' or '')) end
    end`;
  const species = { name: 'a.pet.yml', text: 'behaviors: [mine]' };
  checkPet({ species, modules: [moduleOf('mine', sensor(body))] }, new Map(), (options) => {
    const vm = createVm({ ...options, print: (text) => found.add(text) });
    const call = vm.call.bind(vm);
    vm.call = (callback, values, most) => {
      // `pairs` passes over the properties that are nil just now.
      const pet = (values[0] as LuaTable).get('pet') as HostObject;
      if (table === 'c.pet')
        for (const key of pet.keys()) if (pet.get(key) === undefined) found.add(key);
      return call(callback, values, most);
    };
    return vm;
  });
  return [...found].sort();
}

it.each(Object.keys(PET_API).filter((owner) => !DEFINERS.includes(owner)))(
  '%s has what the runtime offers',
  (owner) => {
    const listed = PET_API[owner]?.map(({ name, parameters }) => name + (parameters ? '()' : ''));
    expect(listed?.sort()).toEqual(offeredBy(owner));
  },
);

it('knows the globals', () => {
  const offered = offeredBy('_G').map((name) => name.replace('()', ''));
  expect(GLOBALS.toSorted()).toEqual(offered.sort());
});

it('lists only fields that the loader reads', () => {
  const fields = (owner: string): string =>
    (PET_API[owner] ?? []).map(({ name }) => `${name} = false`).join(', ');
  const found = [
    fields('ai.module'),
    behavior(fields('ai.behavior')),
    `sensors = { ai.sensor { ${fields('ai.sensor')} } }`,
  ].flatMap((text) => problemsIn(text));
  expect(found.join()).not.toContain('unknown-field');
});

it('calls the context’s functions with a colon, and the libraries’ with a dot', () => {
  expect(['c.pet', 'player', 'math', 'ai'].map(takesColon)).toEqual([true, true, false, false]);
});
