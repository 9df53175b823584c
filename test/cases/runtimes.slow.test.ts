import { afterAll, describe, expect, it } from 'vitest';
import { worldRandom } from '../../runtime/behavior/flat-world.ts';
import { Animator } from '../../runtime/clips/animator.ts';
import { seededRandom } from '../../runtime/common/random.ts';
import { controllerModule } from '../../targets/celestial/controller-module.ts';
import { shipped } from '../support/game.ts';
import { LuaController } from '../support/lua-entity.ts';
import { clipsOf, differences, editorLog, inOrder, modelOf, storedCases } from './cases.ts';
import { playedInThree } from './in-three.ts';
import { recordCases } from './record.ts';

if (process.env.SEGUE_RECORD_CASES) await recordCases();

const lua = await LuaController.open();
afterAll(() => lua.close());

/** In Celestial's module, on an entity that plays the calls as the editor's clip runtime does. */
function playedInLua({ document, seed, ticks, calls }, set) {
  const { text, whole, notes } = controllerModule('model.glb', document, set, 'flagged');
  const [animator, log] = [new Animator(whole), []];
  let tick = -1;
  lua.create(text, undefined, {
    random: seededRandom(seed ^ 0x5bd1e995),
    streams: { behavior: seededRandom(seed), world: worldRandom(seed) },
    listener: (kind, name) => log.push(`${tick} ${kind} ${name}`),
    clipOn: (layer) => animator.clipOn(layer),
    record(method, [first, options]) {
      if (method !== 'anim_play') return;
      expect(animator.play(first, options)).toBe(true);
      if (tick >= 0) log.push(`${tick} clip ${first}`);
    },
  });
  for (tick = 0; tick < ticks; tick++) {
    const due = calls.filter(([at]) => at === tick);
    for (const [, , name, value] of due.filter(([, call]) => call === 'set')) {
      if (typeof value === 'object') lua.call('set_place', name, ...(value ?? []));
      else lua.invoke('set', name, value);
    }
    lua.invoke('update');
    lua.call('move');
    for (const [, call, name] of due.filter(([, call]) => call !== 'set')) {
      if (call === 'cut in') lua.invoke('interrupt');
      lua.invoke('push', name);
    }
    animator.advance(0.05);
  }
  return { log: inOrder(log), notes: notes.join() };
}

describe.each(storedCases().map((one) => [one.name, one]))('the case "%s"', (_, one) => {
  it('is what the editor plays', async () => {
    expect(editorLog(one, await clipsOf(one))).toEqual(one.log);
  });

  it('plays the same in three.js', async () => {
    const creature = await shipped(modelOf(one), () => one.document);
    expect(differences((await playedInThree(creature, one)).log, one.log).join()).toBe('');
  });

  it('plays the same in Celestial’s Lua, but for what its notes say', async () => {
    const { log, notes } = playedInLua(one, await clipsOf(one));
    const isOtherwise = /cannot blend|is baked/.test(notes);
    // A step that does not wait changes the time of all that follows it.
    const until = notes.includes('does not wait')
      ? parseInt(one.log.find((line) => line.endsWith('action Move to Sit')))
      : Infinity;
    const compared = (line) =>
      parseInt(line) < until && !(isOtherwise && /^\d+ (clip|event)/.test(line));
    expect(differences(log.filter(compared), one.log.filter(compared)).join()).toBe('');
    expect(log.filter(compared).length).toBeGreaterThan(3);
  });
});
