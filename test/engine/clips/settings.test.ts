import { describe, expect, it } from 'vitest';
import { checkClips } from '../../../engine/checks/clips.ts';
import {
  addEvents,
  changeEvent,
  retarget,
  setEntityOptions,
  setSeconds,
} from '../../../engine/clips/edits.ts';
import { EditError } from '../../../engine/errors.ts';
import { animatorOf, firedIn, xAfter } from '../../runtime/clips/puppet.ts';
import { Tiny, documentOf, hasRealModels, realSet } from '../../support/gltf.ts';
import { expectNear } from '../../support/near.ts';

async function playing(entry, options = {}) {
  const animator = await animatorOf({ clock: { loop: true, ...entry } });
  animator.play('clock', { fade: 0, ...options });
  return animator;
}

it.each([
  [0.5, [0.4, 0.3, 0.2]],
  [2, [0.4, 0.8, 1]],
])('lets seconds %d replace the length without stretching the keys', async (seconds, expected) => {
  const animator = await playing({ seconds });
  expectNear(
    [0.4, 0.4, 0.4].map((step) => xAfter(animator, step)),
    expected,
  );
});

it('takes loop from the sidecar, else from the extras, else false', async () => {
  const tiny = new Tiny().slide('a', 1, { loop: true }).slide('b', 1, { loop: true }).slide('c');
  const { clips } = await tiny.set({ a: { loop: false }, b: {} });
  expect(clips.map(({ loop }) => loop)).toEqual([false, true, false]);
});

it('joins events in both places, counting equal ones once', async () => {
  const events = [
    { name: 'both', time: Math.fround(0.3) },
    { name: 'model', time: 0.1 },
  ];
  const set = await new Tiny()
    .slide('a', 1, { events })
    .set({ a: { events: { both: 0.3, model: 0.9 } } });
  expect(set.clips[0].events).toEqual([
    { name: 'model', time: 0.1, index: null },
    { name: 'both', time: 0.3, index: 0 },
    { name: 'model', time: 0.9, index: 1 },
  ]);
});

it('keeps unnamed and equally named clips reachable, and warns of them', async () => {
  const set = await new Tiny().slide('a').slide(undefined, 2).slide('a', 3).set();
  expect(set.clips.map(({ name }) => name)).toEqual(['a', 'animation1', 'a']);
  expect(set.keys.map((key) => set.find(key).seconds)).toEqual([1, 2, 3]);
  expect([...checkClips(set)].map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    expect.stringMatching(/^warning Clip 1 .*sidecar/),
    expect.stringMatching(/^warning Clip 2 .*sidecar/),
  ]);
});

it('keeps an entry whose clip is gone, and flags it with the nearest name', async () => {
  const set = await new Tiny()
    .slide('walking')
    .slide('run')
    .set({ walkng: { seconds: 2 } });
  expect([...checkClips(set)]).toMatchObject([
    { code: 'orphan-entry', message: expect.stringContaining('"walking"'), fix: { to: 'walking' } },
  ]);
  expect(retarget(documentOf(set.settings), 'walkng', 'walking').model.entries).toEqual([
    { name: 'walking', seconds: 2, events: [], movedFrom: 'walkng' },
  ]);
});

it('leaves a clip its own loop flag and length when an entry is moved to it, unless told otherwise', async () => {
  const { settings } = await new Tiny()
    .slide('run')
    .set({ run: { loop: true }, bite: { loop: false, seconds: 2, events: { snap: 0.5 } } });
  const moved = (...more) => retarget(documentOf(settings), 'bite', 'run', ...more).model.entries;
  expect(moved()).toMatchObject([
    { name: 'run', loop: true, seconds: 2, events: [{ name: 'snap' }] },
  ]);
  expect(moved({ loop: false })).toMatchObject([{ name: 'run', loop: false }]);
});

describe('events at 0 and at the end', () => {
  const events = { first: 0, last: 1 };

  it('fire once a pass each', async () => {
    const fired = firedIn(await playing({ events }), 0.5, 0.5, 0.5, 0.5);
    expect(fired).toEqual(['first@0', 'last@1', 'first@1', 'last@2', 'first@2']);
    expect(firedIn(await playing({ events }, { loop: false }), 1, 1)).toEqual([
      'first@0',
      'last@1',
    ]);
  });

  it('do not fire again on a step of 0 s, or on resuming', async () => {
    const animator = await playing({ events });
    expect(firedIn(animator, 0, 0, 1, 0)).toEqual(['first@0', 'last@1', 'first@1']);
    animator.changeLayer(0, { speed: 0 });
    expect(firedIn(animator, 3)).toEqual([]);
    animator.changeLayer(0, { speed: 1 });
    expect(firedIn(animator, 0, 0.5)).toEqual([]);
  });

  it('fire at 2.8 in a clip of 2.79999995 s', async () => {
    const animator = await animatorOf(
      { a: { events: { end: 2.8 } } },
      {},
      new Tiny().slide('a', 2.8),
    );
    animator.play('a');
    expect(firedIn(animator, 2.7, 5)).toEqual(['end@2.8']);
    expect([...checkClips(animator.set)]).toEqual([]);
  });
});

it('never fires an event outside its clip, and warns of it', async () => {
  const animator = await playing({ events: { early: -0.5, late: 1.5 } });
  expect(firedIn(animator, 3)).toEqual([]);
  const found = [...checkClips(animator.set)].filter(({ code }) => code === 'event-outside-clip');
  expect(found).toHaveLength(2);
});

it('fires every pass that a long step crosses, in order', async () => {
  const fired = firedIn(await playing({ events: { b: 0.75, a: 0.25 } }), 2.5);
  expect(fired).toEqual(['a@0.25', 'b@0.75', 'a@1.25', 'b@1.75', 'a@2.25']);
});

it('fires once a crossing at a negative speed, and never at speed 0', async () => {
  const events = { a: 0, b: 0.75 };
  const backwards = await playing({ events }, { speed: -1 });
  expect(firedIn(backwards, 0.25, 0.75, 1.1)).toEqual(['b@0.25', 'a@1', 'b@1.25', 'a@2']);
  expect(firedIn(await playing({ events }, { speed: 0 }), 0, 5)).toEqual([]);
});

describe('the root among several top joints', () => {
  it('has the most descendants, unless the user picks another', async () => {
    const tiny = new Tiny([{ name: 'ik' }, { name: 'body', children: [2] }, { name: 'head' }]);
    tiny.json.skins = [{ joints: [0, 1, 2] }];
    expect([(await tiny.set()).root, (await tiny.set({}, { rootBone: 'ik' })).root]).toEqual([
      1, 0,
    ]);
  });

  it.skipIf(!hasRealModels)('is the wolf’s Body', async () => {
    const { skeleton, root } = await realSet('QuaterniusWolf.glb');
    expect(skeleton.nodes[root].name).toBe('Body');
  });
});

describe('edits', () => {
  const twoEvents = () =>
    new Tiny()
      .slide('a')
      .slide('b')
      .set({ a: { events: { x: 0, y: 0 } }, b: {} });

  it('refuse what the runtime would', async () => {
    const set = await twoEvents();
    const document = documentOf(set.settings);
    for (const edit of [
      () => setSeconds(document, 'a', 0),
      () => setEntityOptions(document, { scale: 65 }),
      () => addEvents(document, set.clips[0], [{ name: '', time: 0 }]),
      () => changeEvent(document, 'a', 0, { time: NaN }),
      () => changeEvent(document, 'a', 0, { name: 'y' }),
    ])
      expect(edit).toThrow(EditError);
  });

  it('add no event twice', async () => {
    const set = await twoEvents();
    const events = [...'xzz'].map((name) => ({ name, time: 0 }));
    const [entry] = addEvents(documentOf(set.settings), set.clips[0], events).model.entries;
    expect(entry.events.map(({ name }) => name)).toEqual([...'xyz']);
  });

  it('lose nothing when a clip is retargeted to itself', async () => {
    const { settings } = await twoEvents();
    expect(retarget(documentOf(settings), 'a', 'a').model).toEqual(settings);
  });
});
