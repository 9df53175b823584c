import { expect, it } from 'vitest';
import { AnimalKit } from '../../runtime/animal-entry.ts';
import { brainFor } from '../../runtime/behavior/brains.ts';
import { compileExpression } from '../../runtime/behavior/conditions/compile.ts';
import { scopeWith } from '../../runtime/behavior/conditions/vocabulary.ts';
import { Names } from '../../runtime/controller/names.ts';
import { Creature } from '../../runtime/creature.ts';
import { action, controllerOf, link } from '../support/controllers.ts';

/** As little of a world as a game could give: a line, with no edge. */
function lineWorld() {
  return {
    creature: [0, 0],
    places: { food: [3, 0] },
    values: { hunger: 0 },
    set(name, to) {
      this.values = { ...this.values, [name]: to };
    },
    follow({ speed }) {
      this.creature = [this.creature[0] + speed / 20, 0];
    },
    moveAt() {},
  };
}

it('plays a creature in a world that is not the sandbox', () => {
  const pushing = (id) => [{ when: 'idle', choices: [{ action: id }] }];
  const brain = brainFor({
    kind: 'machine',
    states: [
      { name: 'Wait', pushes: pushing(1) },
      { name: 'Go', pushes: pushing(3), movement: { kind: 'goTo', thing: 'food', speed: 2 } },
      { name: 'Eat', pushes: pushing(1) },
    ],
    transitions: [
      { from: 'Wait', to: 'Go', if: 'hunger > 0.5' },
      { from: 'Go', to: 'Eat', if: 'at(food)' },
    ],
  });
  const controller = controllerOf(
    action(1, 2, 2, 'frames 0..3'),
    link(2, 2, 3, 'frames 4..7'),
    action(3, 3, 3, 'frames 8..11'),
    link(4, 3, 2, 'frames 12..15'),
  );
  const world = lineWorld();
  const compile = (text, type) =>
    compileExpression(text, type, scopeWith({}, brain.stateNames, new Names()));
  const setup = { compile, controller, state: 2, brain, variables: {}, rule: 'flagged', seed: 1 };
  const creature = new Creature(setup, world);
  const log = [];
  while (creature.tick < 80) {
    if (creature.tick === 10) creature.set('hunger', 1);
    log.push(...creature.step().log);
  }
  const named = (wanted) => log.filter(({ type }) => type === wanted).map(({ name }) => name);
  expect(named('enter')).toEqual(['Wait', 'Go', 'Eat']);
  expect([...new Set(named('animation'))]).toEqual(['1', '2', '3', '4']);
  expect(named('error')).toEqual([]);
  expect(world.creature[0]).toBeCloseTo(2.45, 0);
});

it('has the animal kit', () => {
  expect(new AnimalKit().request('default', { op: 'status' })).toMatchObject({ mode: 'idle' });
});
