import { expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import { applyFix } from '../../../engine/checks/fixes.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { JoinFinder } from '../../../engine/controller/joins.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import { clipAction, documentOf } from '../../support/controllers.ts';
import { Tiny } from '../../support/gltf.ts';

const standingAt = (x: number) => [[0, 'translation', [0, 1], [x, 0, 0, x, 0, 0]]];
const set = await new Tiny()
  .mesh(0)
  .clip('here', standingAt(0), { loop: true })
  .clip('there', standingAt(0.5), { loop: true })
  .set();

/** Two states with a loop each. Action 2 is the link from the first to the second. */
const linkedBy = (script: string) => ({
  ...documentOf([
    clipAction(0, 1, 1, 'clip here'),
    clipAction(1, 2, 2, 'clip there'),
    clipAction(2, 1, 2, script),
  ]),
  model: set.settings,
});
const popsIn = (document) =>
  checkDocument(document, 'flagged', null, set).filter(({ code }) => code === 'join-pop');

it.each([
  ['a cross-fade of 0 s', 'clip there for 0 fade 0', [0]],
  ['a frozen pose', 'clip there speed 0 fade 0', [0]],
  ['a cut inside a script', 'clip here\nclip there fade 0', [1]],
])('lists %s as a pop, and mends it', (_, script, path) => {
  const document = linkedBy(script);
  const pops = popsIn(document);
  expect(pops).toMatchObject([{ place: { action: 2, path } }]);
  expect(popsIn(applyFix(document, pops[0].fix))).toEqual([]);
});

it('gives a cross-fade of 0 s its length back with its fade', () => {
  const document = linkedBy('clip there for 0 fade 0');
  const mended = applyFix(document, popsIn(document)[0].fix);
  expect(mended.controller.actions[2].scripts[0].steps).toMatchObject([
    { seconds: 0.2, options: { fade: 0.2 }, joining: { inertial: true, match: true } },
  ]);
});

it('marks a cross-fade of 0 s on the timeline of a route', () => {
  const { controller } = linkedBy('clip there for 0 fade 0');
  const rig = clipRig(set);
  const request = { from: 1, pushes: [{ action: 1 }], rule: 'flagged', seed: 1 } as const;
  const joins = new JoinFinder(controller, 'flagged', rig).along(
    playThrough(controller, request, rig),
  );
  expect(joins).toMatchObject([{ isPop: true, fade: 0, after: { play: { action: 2 } } }]);
});
