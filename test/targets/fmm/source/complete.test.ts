import { describe, expect, it } from 'vitest';
import { completionsAt, helpAt } from '../../../../targets/fmm/source/complete.ts';
import { blankModule } from '../../../../targets/fmm/source/copy.ts';

const KNOWN = { animations: ['idle', "it's"], bones: ['lamp'] };
const HEAD = `return ai.module { settings = { radius = 3, blocks = { 'a' } },
  memories = { nap_to = 'position', ['nap-n'] = 'integer' }, behaviors = { ai.behavior { id = 'a', `;
const IN_TICK = `${HEAD}tick = function(me) `;

/** The bar marks the cursor. */
function at(marked: string): [text: string, offset: number] {
  return [marked.replace('|', ''), marked.indexOf('|')];
}

function labels(marked: string): string[] | undefined {
  return completionsAt(...at(marked), KNOWN)?.options.map(({ label }) => label);
}

describe('completionsAt', () => {
  it.each([
    ['me.|', 'pet', 'night'],
    ['if me.pet.ni| then', 'night', 'steer_to'],
    ['me.pet:|', 'steer_to', 'night'],
    ['me.pet.species.|', 'hover_height', 'night'],
    ['local pet = me.pet\npet:st|', 'stop', 'staying'],
    ['local a, s = me.pet, me.settings\nprint(s.|', 'radius', 'night'],
    ['local p = me.perception:nearest_player(8)\np:|', 'get_eye_location', 'uuid'],
    ['do local me = 1 end me.|', 'pet', 'night'],
    ['ai.controls.|', 'move', 'module'],
    ['math.|', 'floor', 'type'],
    ['ret|', 'return', 'priority'],
    ['end, |', 'can_start', 'tick'],
  ])('%s', (typed, offered, withheld) => {
    expect(labels(IN_TICK + typed)).toContain(offered);
    expect(labels(IN_TICK + typed)).not.toContain(withheld);
  });

  it.each([
    ['me.settings.|', ['radius', 'blocks']],
    ["me.memory:get('|", ['nap_to', 'nap-n']],
    ['me.memory:set("na|", 1)', ['nap_to', 'nap-n']],
    ["me.pet:play_animation('|\nend", KNOWN.animations],
    ["me.pet:play_animation '|'", KNOWN.animations],
    ["me.pet:set_glow(math.max(1, 2), '|')", KNOWN.bones],
    ["me.pet:set_glow(1, 'lamp', '|')", KNOWN.animations],
  ])('%s', (typed, offered) => expect(labels(IN_TICK + typed)).toEqual(offered));

  it.each([
    '-- me.|',
    'print("me.|',
    "me.memory:set('nap_to', '|",
    "me.memory:get('a'|",
    'other.|',
    'constructor.|',
    'local me = {} me.|',
    'x = 1.|',
  ])('offers nothing at %s', (typed) => expect(labels(IN_TICK + typed)).toBeUndefined());

  it('knows the context in a helper above the module', () => {
    expect(labels(`local function go(x) x.|\nend ${HEAD} tick = go }`)).toContain('pet');
    expect(labels(`local function go(c) c.settings.|\nend ${HEAD}`)).toContain('radius');
  });

  it('says what to replace, and with what', () => {
    expect(completionsAt(...at('c.pet.ni|'), KNOWN)?.from).toBe(6);
    const quoted = completionsAt(...at("c.pet:play_animation('i|"), KNOWN);
    expect(quoted).toMatchObject({ from: 22, options: [{}, { apply: "it\\'s" }] });
    expect(completionsAt(...at('ai.sensor({ se|'), KNOWN)?.options.at(-1)?.apply).toBe(
      'sense = function(c)',
    );
  });

  it('takes a file cut off anywhere', () => {
    const { text } = blankModule('nap');
    for (let end = 0; end <= text.length; end += 17) {
      expect(completionsAt(text.slice(0, end), end, KNOWN)?.from ?? 0).toBeLessThanOrEqual(end);
      expect(helpAt(text.slice(end), 5)?.from ?? 0).toBeLessThanOrEqual(5);
    }
  });
});

describe('helpAt', () => {
  it.each([
    ['me.pet:ste|er_to(', 'c.pet:steer_to(point, cruise) → boolean'],
    ['me.pet.an|chor', 'c.pet.anchor: point or nil'],
    ['me.settings.ra|dius', 'c.settings.radius = 3'],
    ["me.memory:get('nap|_to')", 'nap_to: position'],
    ['end, prio|rity = 1', 'priority: number'],
    ['me.pet.no|thing', undefined],
    ['-- me.pet.an|chor', undefined],
  ])('%s', (typed, signature) => expect(helpAt(...at(IN_TICK + typed))?.signature).toBe(signature));

  it('spans the name', () => {
    expect(helpAt(...at('c.pet.ni|ght'))).toMatchObject({ from: 6, to: 11 });
  });
});
