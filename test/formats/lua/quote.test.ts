import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { luaComment, luaKey, luaNumber, luaString } from '../../../formats/lua/quote.ts';
import { LuaController } from '../../support/lua-entity.ts';

let lua: LuaController;
beforeAll(async () => void (lua = await LuaController.open()));
afterAll(() => lua.close());

it('gives Lua the bytes of any text, as a string or a key', () => {
  const texts = fc.sample(fc.string({ unit: 'binary' }), { seed: 1, numRuns: 100 });
  for (const text of [...texts, '\x001', '"\\\n', 'nil', '1st', '[[', '\u2028']) {
    const key = `(next({ ${luaComment(text)}\n${luaKey(text)} = 1 }))`;
    for (const literal of [`(${luaString(text)})`, key])
      expect(lua.evaluate(`table.concat({ ${literal}:byte(1, -1) }, ",")`)).toBe(
        new TextEncoder().encode(text).join(),
      );
  }
});

it.each([0, -3, 0.1, 1 / 3, 1e-7, 1e21, Infinity, -Infinity, NaN])('reads %d back', (value) => {
  expect(lua.evaluate(luaNumber(value))).toBe(value);
});
