import type { Behavior } from '../../runtime/behavior/model.ts';

/** The two ends of the transition with this index, by their states' numbers. Null is any state. */
const SHAPES = {
  ring: (index: number, size: number) => [index, (index + 1) % size],
  hub: (index: number) => (index % 2 === 0 ? [0, index] : [index, 0]),
  scattered: (index: number, size: number) => [index, (index * 7919 + 13) % size],
  'any state': (index: number) => [null, index],
};

export const MACHINE_SHAPES = Object.keys(SHAPES);

/** A machine with as many transitions as states. They stand in a grid, or else all on one spot. */
export function largeMachine(shape: string, size: number, hasPositions = true): Behavior {
  const columns = Math.ceil(Math.sqrt(size));
  const states = Array.from({ length: size }, (_, index) => ({
    name: `State ${index}`,
    position: hasPositions ? [(index % columns) * 260, Math.floor(index / columns) * 120] : [0, 0],
    pushes: [],
  }));
  const transitions = states.map((_, index) => {
    const [from, to] = SHAPES[shape](index, size).map((end) => states[end]?.name ?? null);
    return { from, to, if: `done and time > ${index}` };
  });
  const brain = { kind: 'machine', states, transitions, anyPosition: [-240, 0] };
  return { variables: {}, scenarios: [], brain };
}
