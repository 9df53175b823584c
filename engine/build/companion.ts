import type { MachineState, Transition } from '../../runtime/behavior/model.ts';
import type { Movement } from '../../runtime/behavior/world.ts';
import { COLUMN, HURRY, ROW, onEntry, short, type Life, type Repertoire } from './repertoire.ts';

/** In the sandbox's units from its owner: it stops this near, sets off this far, and runs past the last. */
const [NEAR, FAR, BEHIND] = [2.5, 4.5, 7];
/** Going to its owner this slowly turns it, and takes it nowhere to speak of. */
const TURNING = 0.02;

const ownerBeyond = (distance: number): string =>
  `present(owner) and distance(owner) > ${distance}`;

/** Keeps up with its owner, and between times does one thing or another. `about` makes every wait uneven. */
export function companionLife({
  idle,
  gaits,
  scale,
  uses: { rest, sleep, greet },
  fidgets,
}: Repertoire): Life {
  const [walk = { action: idle, speed: 1 / scale }] = gaits;
  const run = gaits.length > 1 ? (gaits.at(-1) ?? walk) : { ...walk, speed: HURRY * walk.speed };
  const toOwner = (speed: number): Movement => ({
    kind: 'goTo',
    thing: 'owner',
    speed: short(speed * scale),
  });
  const states: MachineState[] = [];
  const transitions: Transition[] = [];
  function add(
    name: string,
    [column, row]: [number, number],
    action: number | readonly number[],
    movement?: Movement,
  ): void {
    const pushes: MachineState['pushes'] =
      typeof action === 'number'
        ? [onEntry([action]), { when: 'idle', choices: [{ action }] }]
        : [onEntry(action)];
    states.push({
      name,
      position: [column * 0.75 * COLUMN, row * 0.6 * ROW],
      pushes,
      ...(movement && { movement }),
    });
  }
  function link(from: string, to: string, condition: string): void {
    if ([from, to].every((name) => states.some((state) => state.name === name)))
      transitions.push({ from, to, if: condition });
  }

  // Three close rows can still be read in a small window.
  add('Stay', [0, 0], idle);
  add('Follow', [0, -1], walk.action, toOwner(walk.speed));
  add('Catch up', [1, -1], run.action, toOwner(run.speed));
  if (greet !== undefined) add('Greet', [1, 0], [greet]);
  add('Look', [1, 1], idle, toOwner(TURNING / scale));
  add('Potter', [0, 1], walk.action, { kind: 'wander', speed: short(walk.speed * scale) });
  if (fidgets.length > 0) add('Fidget', [-1, 1], fidgets);
  if (rest !== undefined) add('Rest', [-1, 0], rest);
  add('Sleep', [-1, -1], sleep ?? rest ?? idle);

  link('Stay', 'Follow', ownerBeyond(FAR));
  link('Stay', 'Sleep', 'night and about(4)');
  link('Stay', 'Look', 'present(owner) and time > 1 and about(9)');
  link('Stay', 'Fidget', 'time > 1 and about(12)');
  link('Stay', 'Potter', 'time > 2 and about(10)');
  link('Stay', 'Rest', 'time > 3 and about(12)');
  link('Follow', 'Catch up', ownerBeyond(BEHIND));
  link('Follow', 'Greet', `distance(owner) < ${NEAR} and chance(40)`);
  link('Catch up', 'Greet', `distance(owner) < ${NEAR}`);
  for (const from of ['Follow', 'Catch up'])
    link(from, 'Stay', `distance(owner) < ${NEAR} or not present(owner)`);
  for (const from of ['Greet', 'Fidget']) link(from, 'Stay', 'done');
  link('Look', 'Stay', 'time > 1.5 and about(1)');
  link('Potter', 'Stay', `(time > 1.5 and about(1.5)) or (${ownerBeyond(FAR)})`);
  link('Rest', 'Sleep', 'night and about(3)');
  link('Rest', 'Stay', `(time > 6 and about(10)) or (${ownerBeyond(FAR)})`);
  link('Sleep', 'Stay', `(not night and about(4)) or (${ownerBeyond(BEHIND)})`);
  return { states, transitions, returns: [{ name: 'Stay', when: '' }] };
}
