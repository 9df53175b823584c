import { expect, it } from 'vitest';
import { z } from 'zod';
import { readJson } from '../../formats/json.ts';
import { readLnz } from '../../formats/lnz/read.ts';
import { readProject } from '../../formats/project/project.ts';
import { Lines } from '../../formats/script/lines.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';
import { decodeText } from '../../formats/text.ts';
import { Animator } from '../../runtime/clips/animator.ts';
import { parseLua } from '../../targets/fmm/source/parse.ts';
import { Script } from '../../targets/fmm/source/script.ts';
import { setKey } from '../../targets/fmm/species/edit.ts';
import { readSpecies } from '../../targets/fmm/species/read.ts';
import { action, controllerOf, play } from '../support/controllers.ts';
import { Tiny } from '../support/gltf.ts';
import { textFile } from '../support/looks.ts';
import { animated, key } from './bbmodel/support.ts';

// The long inputs here would take hours if the work grew with the square of their length.

const json = (text: string) => readJson(textFile('x.json', text), z.unknown());

it('reads a long run of carriage returns', () => {
  expect(decodeText(textFile('x', `${'\r'.repeat(2_000_000)}a\r\r\n`))).toHaveLength(2_000_002);
});

it('splits a line of curly quotes that never close', () => {
  expect(new Lines('“ '.repeat(100_000)).firstWithTokens().tokens).toHaveLength(100_000);
});

it('counts the depth of JSON outside its strings and comments', () => {
  const brackets = '['.repeat(300);
  expect(json(`// ${brackets}\n/* ${brackets} */ ["\\"${brackets}"]`)).toEqual([`"${brackets}`]);
  expect(json('['.repeat(200) + ']'.repeat(200))).toHaveLength(1);
  expect(() => json(`["]]]", /* ]]] */ ${'['.repeat(200)}`)).toThrow('limit of 200');
});

it('stops at the first mistake in JSON, where wrong brackets would hide its depth', () => {
  expect(() => json('[},'.repeat(100_000))).toThrow('line 1, column 2: not valid JSON');
});

it('names the symbol that JSON does not have', () => {
  expect(() => json('[NaN]')).toThrow('not valid JSON: invalid symbol "NaN"');
});

it('refuses an object that has a "length" where a list or a name should be', () => {
  const authored = { stateCount: 1, actions: { length: {} } };
  const text = JSON.stringify({ format: 'segue-project', version: 2, authored });
  expect(() => readProject(textFile('x.json', text))).toThrow('authored.actions: Invalid input');
});

it('refuses YAML keys inside keys, whose quoting doubles at each level', () => {
  const text = `${'{'.repeat(70)}a${'}'.repeat(70)}: 1`;
  expect(readSpecies({ name: 'x.pet.yml', text }).problems[0].message).toContain(
    'where a key should',
  );
});

it('replaces a YAML value that is only a no-break space', () => {
  expect(setKey('scale: \u00a0 # Large\n', ['scale'], 2)).toBe('scale: 2 # Large\n');
});

it('refuses hours of Molang that depends on the time', () => {
  const keys = [key('scale', 0, ['q.anim_time', 1, 1])];
  expect(() => animated(keys, { length: 9999 })).toThrow('limit of 500,000 baked keys');
});

it('lists only so many warnings about a sidecar', () => {
  const text = `{"clips": {${'"walk": {},\n'.repeat(1000)}"walk": {}}}`;
  expect(readSidecar(textFile('x_clips.json', text)).findings).toHaveLength(200);
});

it('refuses an LNZ that is nothing but faults', () => {
  const file = textFile('x.lnz', `[Linez]\n${'#\n'.repeat(1001)}`);
  expect(() => readLnz(file)).toThrow('x.lnz: line 1002: this is not an LNZ');
});

it('reads Lua with a chain of fields longer than the stack', () => {
  const { chunk } = parseLua(`ai${'.a'.repeat(20_000)}() math.floor(1)`);
  expect(new Script(chunk).calls.map(({ path }) => path)).toEqual([null, 'math.floor']);
});

it('leaves no gaps among the plays where a layer outlasts a preview', () => {
  const controller = controllerOf(action(0, 1, 1, 'layer 1 900 2\nplay 1'), action(1, 1, 1));
  const { plays } = play(controller, 1, [0], { mostSeconds: 1 });
  expect(Array.from(plays, ({ index }) => index)).toEqual([...plays.keys()]);
  expect(plays.at(-1)).toMatchObject({ layer: null, caller: 0 });
});

it('cuts a preview sooner than a trace, where a loop takes no time', () => {
  const controller = controllerOf(action(0, 1, 1, 'loop 999\n  glue'));
  expect(play(controller, 1, [0], { mostSeconds: 1 }).cut?.message).toContain('200,000 steps');
});

it('fires the events of an all but instant loop once', async () => {
  const extras = { loop: true, events: { step: 0 } };
  const animator = new Animator(await new Tiny().slide('blink', 1e-30, extras).set());
  animator.play('blink');
  expect([animator.advance(1).length, animator.advance(1).length]).toEqual([1, 0]);
});

const MILLION_TRIANGLES = { attributes: { POSITION: 0 }, indices: 1 };
const onManyNodes = (primitives) =>
  new Tiny(Array(1000).fill({ mesh: 0 })).with((gltf) => {
    gltf.accessors.push({ componentType: 5126, type: 'VEC3', count: 3 });
    gltf.accessors.push({ componentType: 5125, type: 'SCALAR', count: 3_000_000 });
    gltf.meshes.push({ primitives });
  });

it.each([
  ['40,000,000 triangles', Array(41).fill(MILLION_TRIANGLES)],
  [
    '1,000,000 primitives, morph targets and joints',
    [{ attributes: {}, targets: Array(1000).fill({}) }],
  ],
])('refuses a mesh that is shown past the limit of %s', async (limit, primitives) => {
  await expect(onManyNodes(primitives).read()).rejects.toThrow(limit);
});

it('counts the triangles of a shared mesh once', async () => {
  expect((await onManyNodes([MILLION_TRIANGLES]).read()).surface.parts).toHaveLength(1000);
});
