import fc from 'fast-check';
import { expect, it } from 'vitest';
import { namesOf } from '../../../engine/controller/names.ts';
import { SandboxWorld } from '../../../engine/sandbox/world.ts';
import { compileExpression } from '../../../runtime/behavior/conditions/compile.ts';
import {
  scopeOf,
  type Senses,
  type ValueType,
} from '../../../runtime/behavior/conditions/vocabulary.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { CUE, TINY, behaviorOf, machine } from '../../support/sandbox.ts';

const variables = { bites: 3, notice: true, order: 2, android: false };
const scope = scopeOf(behaviorOf(machine({ Rest: {}, 'Run away': {} }), variables), namesOf(TINY));
const compile = (text: string, type: ValueType = 'boolean') => compileExpression(text, type, scope);

function senses(): Senses {
  const world = new SandboxWorld(variables, seededRandom(1));
  world.set('creature', [0, 0]);
  world.set('threat', [3, 4]);
  world.set('food', [0.5, 0]);
  world.set('owner', [2, 0]);
  for (const [name, to] of Object.entries({
    night: true,
    hunger: 0.8,
    thirst: 0.4,
    fatigue: 0.2,
    fear: 0.1,
  }))
    world.set(name, to);
  return {
    world,
    random: seededRandom(1),
    clock: 9,
    time: 1.5,
    done: true,
    cues: new Set([CUE]),
    animationState: 2,
    active: ['Run away'],
  };
}

it.each([
  ['1 + 2 * 3', 7],
  ['(1 + 2) * 3', 9],
  ['8 - 2 - 1', 5],
  ['7 % 4 / 2', 1.5],
  ['-bites', -3],
  ['', 0],
  ['time', 1.5],
  ['clock', 9],
  ['hunger', 0.8],
  ['thirst', 0.4],
  ['fatigue', 0.2],
  ['fear', 0.1],
  ['distance(threat)', 5],
  ['distance(prey)', Infinity],
  ['distance(cursor)', 2],
  ['Distance(OWNER)', 2],
  ['false or true and false', false],
  ['true or true and false', true],
  ['not false and false', false],
  ['!rain && (night || rain)', true],
  ['bites = 3', true],
  ['bites == 4', false],
  ['night != rain', true],
  ['bites <= 3 and bites >= 3', true],
  ['bites < 3 or bites > 3', false],
  [' ', true],
  ['done', true],
  ['danger', true],
  ['night', true],
  ['rain', false],
  ['pickedUp', false],
  ['at(food)', true],
  ['at(owner)', false],
  ['at(prey)', false],
  ['present(threat)', true],
  ['present(herd)', false],
  ['event(gnawObject)', true],
  [`event(${CUE})`, true],
  ['event(land)', false],
  ['in("Run away")', true],
  ['in(Rest)', false],
  ["pose('sitting up')", true],
  ['pose(2)', true],
  ['pose(standing)', false],
  ['chance(100)', true],
  ['chance(0)', false],
  ['NIGHT And NOT PickedUP OR False', true],
  ['IN("run AWAY")', true],
  ['notice and order > 1 and not android', true],
  ['night\nand\tdone', true],
])('evaluates %j to %s', (text, value) => {
  const { fault, evaluate } = compile(text, typeof value === 'number' ? 'number' : 'boolean');
  expect([fault, evaluate(senses())]).toEqual([null, value]);
});

it.each([
  ['chance(30)', 0.3],
  ['about(2)', 1 / 40],
])('makes %s true at its rate', (text, rate) => {
  const [{ evaluate }, now] = [compile(text), senses()];
  const hits = Array.from({ length: 20_000 }).filter(() => evaluate(now)).length;
  expect(hits / 20_000 / rate).toBeCloseTo(1, 0.7);
});

it.each([
  ['done and «nihgt»', /no sense or variable "nihgt".*night/],
  ['danger or «dang»', /no sense or variable/],
  ['«chanse»(3)', /no function "chanse".*chance/],
  ['fatigue > 0 and «at»', /needs a value/],
  ['chance(1) or «chance»(1, 2)', /takes one value/],
  ['«chance»(night)', /needs a number/],
  ['at(«cheese»)', /no thing "cheese"/],
  ['night and at(«night»)', /no thing/],
  ['in("«Run awy»")', /no behavior state.*Run away/],
  ['event(«boom»)', /no cue/],
  ['pose(«flying»)', /no animation state/],
  ['time > 1 and night «>» 2', /needs a number/],
  ['order > 1 «or» hunger', /needs true or false/],
  ['done and night «AND» 3', /needs true or false/],
  ['notice and «not» hunger > 1', /brackets/],
  ['time >= 1 and night «=» 1', /needs true or false/],
  ['night «&» rain', /cannot be used/],
  ['night = «"yes"»', /not a number/],
  ['«hunger»', /condition needs true or false/],
  ['«night rain»', /Join/],
  ['night «#» rain', /Unexpected/],
  ['(nigh«t»', /Unclosed/],
])('places the fault in %s', (marked, message) => {
  const { fault, evaluate } = compile(marked.replace(/[«»]/g, ''));
  expect(fault).toMatchObject({ from: marked.indexOf('«'), to: marked.indexOf('»') - 1 });
  expect(fault?.message).toMatch(message);
  expect(evaluate(senses())).toBe(false);
});

it('explains itself with the values that it reads, drawing no random number', () => {
  const random = (): number => expect.unreachable();
  expect(
    compile('hunger > 0.5 and chance(5) and distance(prey) > 1').explain({ ...senses(), random }),
  ).toMatch(/\(hunger is 0\.8, distance\(prey\) is absent\)$/);
});

it.each([
  'constructor',
  'toString(1)',
  'night.length',
  'this',
  'null',
  '[1]',
  'done ? 1 : 2',
  'at(1)(2)',
  'at([,])',
  ';',
  '()',
  'not',
  '('.repeat(999),
  '1+'.repeat(9999),
])('refuses odd text %#', (text) => {
  expect(compile(text).fault).not.toBeNull();
});

it('never throws, and keeps a fault inside the text', () => {
  const piece = fc.constantFrom(
    ...'( ) [ ] , ; . ? : " \' \\ - ! = < 1 1e İ and not or at in( at( chance( night time food true'.split(
      ' ',
    ),
    ' ',
  );
  const texts = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(piece).map((pieces) => pieces.join('')),
  );
  const now = senses();
  fc.assert(
    fc.property(texts, fc.constantFrom<ValueType>('number', 'boolean'), (text, type) => {
      const { fault, evaluate, explain } = compile(text, type);
      const { from = 0, to = 0 } = fault ?? {};
      expect([
        typeof evaluate(now),
        typeof explain(now),
        from >= 0 && from <= to && to <= text.length,
      ]).toEqual([type, 'string', true]);
    }),
    { seed: 1, numRuns: 3000 },
  );
});
