import { describe, expect, it } from 'vitest';
import { ballzRig } from '../../../engine/ballz/pose.ts';
import {
  MOUSE_BEHAVIOR,
  looksLikeMouse,
  withMouseTemplate,
} from '../../../engine/behavior/templates/mouse.ts';
import { starterBehavior } from '../../../engine/behavior/templates/starters.ts';
import { checkDocument } from '../../../engine/checks/check.ts';
import { NO_LABELS } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import type { Change } from '../../../runtime/behavior/model.ts';
import { CAT, MOUSE, SAMPLE, documentAt, framesAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { Run, TINY, changes, setupOf } from '../../support/sandbox.ts';

const PUSHES = {
  InMouseHole: [],
  Explore: [],
  Flee: [10],
  WaitInHole: [28],
  MightComeOut: [22],
  Locomote: [1, 30],
  SniffingInterest: [7],
  LookAround: [29, 32, 43],
  Dangling: [4],
  PostDangling: [],
  PlayDead: [33],
};

describe.for([
  ['sample', SAMPLE],
  ['real', MOUSE],
] as const)('the %s mouse', ([, path]) => {
  const test = it.skipIf(path === MOUSE && !hasRealData);
  const live = (ticks: number, timed: readonly Change[]) =>
    new Run({
      ...setupOf(MOUSE_BEHAVIOR, timed),
      document: documentAt(path),
      rig: ballzRig(framesAt(path)),
    }).to(ticks);

  test('is offered the template, which has no problems', () => {
    const document = documentAt(path);
    expect(looksLikeMouse(document.controller)).toBe(true);
    expect(
      checkDocument(withMouseTemplate(document), 'flagged', null).filter(({ place }) => place.part),
    ).toEqual([]);
  });

  test('reaches all eleven states and pushes what the game does', () => {
    const result = live(20_000, MOUSE_BEHAVIOR.scenarios[0]?.changes ?? []);
    expect(result.named('error')).toEqual([]);
    expect(new Set(result.named('enter'))).toEqual(new Set(Object.keys(PUSHES)));
    expect(
      new Set(result.all('action').map(({ why, action }) => `${why?.split(':')[0]} ${action}`)),
    ).toEqual(
      new Set(Object.entries(PUSHES).flatMap(([name, ids]) => ids.map((id) => `by ${name} ${id}`))),
    );
  });

  test('runs with 30 while it holds cheese', () => {
    const pushed = live(1000, changes([0, 'holdingCheese', true]))
      .all('action')
      .filter(({ why }) => why?.startsWith('by Locomote'));
    expect(new Set(pushed.map(({ action }) => action))).toEqual(new Set([30]));
  });

  test('flees into its hole, and stays while the threat is near', () => {
    const result = live(800, changes([200, 'creature', [-8, 2]], [200, 'threat', [-7, 2]]));
    expect(result.timed('enter')).toContain('Flee@200');
    expect([result.brain?.report().active, result.player.state]).toEqual([
      ['InMouseHole', 'WaitInHole'],
      3,
    ]);
  });

  test('dangles whenever it is picked up, and explores once put down', () => {
    for (let tick = 1; tick < 500; tick += 23) {
      const result = live(
        tick + 32,
        changes([tick, 'pickedUp', true], [tick + 30, 'pickedUp', false]),
      );
      expect(result.timed('enter').slice(-4)).toEqual([
        `Dangling@${tick}`,
        `PostDangling@${tick + 30}`,
        `Explore@${tick + 31}`,
        `Locomote@${tick + 31}`,
      ]);
      expect(result.named('error')).toEqual([]);
    }
  });

  test.each(['machine', 'chain', 'needs'] as const)('runs the starter %s', (kind) => {
    const document = documentAt(path);
    const result = new Run({ ...setupOf(starterBehavior(document, kind)), document }).to(3000);
    expect(result.named('error')).toEqual([]);
    expect(new Set(result.named('action')).size).toBeGreaterThan(1);
  });
});

it('is not offered for another controller', () => {
  expect(looksLikeMouse(TINY.controller)).toBe(false);
});

it.skipIf(!hasRealData)('is not offered for the cat', () => {
  expect(looksLikeMouse(documentAt(CAT).controller)).toBe(false);
});

it('names the states, keeping the names that the user gave', () => {
  const labels = { ...NO_LABELS, states: { 7: { name: 'scurrying' }, 4: { name: 'Standing' } } };
  const { states } = namesOf(withMouseTemplate({ ...documentAt(SAMPLE), labels }));
  expect([1, 3, 4, 7, 9].map((state) => states.nameOf(state))).toEqual([
    'dangling',
    'in hole',
    'Standing',
    'scurrying',
    undefined,
  ]);
});
