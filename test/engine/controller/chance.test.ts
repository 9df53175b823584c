import { describe, expect, it } from 'vitest';
import { chanceOfPlaying, describeChance } from '../../../engine/controller/chance.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { action, container, controllerOf, link, play, played } from '../../support/controllers.ts';
import { CAT, SAMPLE, documentAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';

const chance = (controller: Controller, from: number, push: number, target: number) =>
  chanceOfPlaying(routerFor(controller, 'flagged'), from, push, target);

describe('the chance of playing action 1', () => {
  it.each([
    [['play 1'], 1],
    [['frame 1'], 0],
    [['play 1', 'frame 1', 'frame 2', 'frame 3'], 0.25],
    [['chance 30\n  play 1'], 0.3],
    [['chance 30\n  nothing\nelse\n  play 1'], 0.7],
    [['loop 2\n  chance 50\n    play 1'], 0.75],
    [['loop 999\n  chance 50\n    play 1'], 1],
    [['play 1 0..3'], 0.75],
    [['play 1..2'], 0.5],
    [['layer 1 1 0'], 1],
    [['routeTo 1'], 0],
    [['if 38 1\n  nothing\nelse\n  play 1'], 0],
    [['play 0', 'play 1'], 0.5],
    [['endPos\nplay 1'], 0],
    [['chance 40\n  endPos\nplay 1'], 0.6],
    [['loop 999\n  frame 1\nplay 1'], 0],
  ])('from the scripts %j is %d', (texts, expected) => {
    const controller = controllerOf(container(0, ...texts), action(1, 1, 1), action(2, 1, 1));
    expect(chance(controller, 1, 0, 1)).toBeCloseTo(expected, 6);
  });

  it('as a hop depends on where earlier calls left the creature', () => {
    const controller = controllerOf(
      container(0, 'chance 20\n  play 2\nplay 3'),
      link(1, 2, 1),
      link(2, 1, 2),
      action(3, 1, 1),
    );
    expect([chance(controller, 1, 0, 1), chance(controller, 2, 0, 1)]).toEqual([0.2, 1]);
  });
});

function expectAgreementWithSampling(controller: Controller, from: number, push: number): void {
  const runs = 600;
  const counts = new Map<number, number>();
  for (let seed = 0; seed < runs; seed++) {
    for (const id of new Set(played(play(controller, from, [push], { seed }))))
      counts.set(id, (counts.get(id) ?? 0) + 1);
  }
  expect(counts.size).toBeGreaterThan(5);
  for (const [id, amount] of counts) {
    expect(
      Math.abs(chance(controller, from, push, id) - amount / runs),
      `action ${id}`,
    ).toBeLessThan(0.07);
  }
}

it('agrees with sampling on the sample', () => {
  expectAgreementWithSampling(documentAt(SAMPLE).controller, 7, 43);
});

it.skipIf(!hasRealData)('agrees with sampling on the cat’s most varied container', () => {
  const { controller } = documentAt(CAT);
  const [widest] = controller.actions
    .filter(({ from }) => from === controller.wildcard)
    .sort((one, other) => other.scripts.length - one.scripts.length);
  expectAgreementWithSampling(controller, 130, widest?.id ?? 0);
});

it.each([
  [0, 'never'],
  [1, 'always'],
  [0.5, '50%'],
  [1 / 7, '14.3% (about 1 in 7)'],
  [0.99999, 'over 99.9%'],
  [0.0001, 'under 0.1% (about 1 in 10000)'],
])('describes %d as %s', (value, text) => {
  expect(describeChance(value)).toBe(text);
});
