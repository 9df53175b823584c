import { expect, it } from 'vitest';
import { clipRig } from '../../../engine/clips/rig.ts';
import { setInterruption } from '../../../engine/controller/edits/actions.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_CHOICES } from '../../../runtime/controller/interpreter.ts';
import { Player } from '../../../runtime/controller/player.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { KETTLE, actionNamed, character, key, living } from '../../support/kettle.ts';

const kettle = await character(KETTLE, { [key('Attack')]: { events: { strike: 0.4 } } });
const idOf = (name) => actionNamed(kettle.document, name).id;
const guarded = (protectedUntil) => ({
  ...kettle,
  document: setInterruption(kettle.document, idOf('Attack'), { protectedUntil }),
});

it('cuts in at once, and goes back to what was playing', () => {
  const run = living(kettle, [0, 'speed', 2.4], [7, 'hit', true]).to(25);
  expect(run.timed('animation')).toEqual(['Move@0', 'Hit@7', 'Move@17']);
  expect(run.performer.animator.clipOn(0)).toBe(key('Run'));
});

it('resets a trigger once a transition has taken it, and not before', () => {
  const run = living(kettle, [2, 'hit', true], [4, 'attack', true]);
  expect(run.to(6).world.values).toMatchObject({ hit: false, attack: true });
  expect(
    run
      .to(60)
      .named('animation')
      .filter((name) => name !== 'Move'),
  ).toEqual(['Hit', 'Attack']);
  expect(run.world.values.attack).toBe(false);
});

it.each([
  [undefined, 4],
  [0.3, 8],
  ['strike', 10],
  ['no such event', 16],
])('holds a hit back for an attack that is protected until %s', (until, tick) => {
  const run = living(guarded(until), [2, 'attack', true], [4, 'hit', true]).to(30);
  expect(run.timed('animation')).toContain(`Hit@${tick}`);
});

it('stays dead, whatever comes after', () => {
  const run = living(
    kettle,
    [2, 'attack', true],
    [5, 'die', true],
    [8, 'hit', true],
    [60, 'die', true],
  );
  expect(run.to(120).timed('animation')).toEqual(['Move@0', 'Attack@2', 'Death@5']);
  expect(run.player.accepts({ action: idOf('Move') })).toBe(false);
  expect(run.named('error')).toEqual([]);
});

it('finishes a push that an interruption caught on its route', () => {
  const { controller } = kettle.document;
  const router = routerFor(controller, 'flagged');
  const player = new Player({
    router,
    state: 0,
    random: seededRandom(1),
    rig: clipRig(kettle.set),
    choices: NO_CHOICES,
  });
  player.push({ action: idOf('Sit') });
  player.advance(0.1);
  player.push({ action: idOf('Hit') });
  const started = player.advance(Infinity).filter(({ kind }) => kind === 'start');
  expect(started.map(({ play }) => play.action)).toEqual(['Hit', 'Move to Sit', 'Sit'].map(idOf));
});
