import { expect, it } from 'vitest';
import { applyCure, searchCuts } from '../../../engine/ballz/cuts.ts';
import { measuringRig } from '../../../engine/ballz/mismatch.ts';
import { stateFramesOf } from '../../../engine/ballz/state-frames.ts';
import { addAction } from '../../../engine/controller/edits/actions.ts';
import { setScript } from '../../../engine/controller/edits/scripts.ts';
import { JoinFinder } from '../../../engine/controller/joins.ts';
import { joinsOfRoutes } from '../../../engine/controller/route-joins.ts';
import { SAMPLE, documentAt, framesAt } from '../../support/creatures.ts';

const [mouse, frames] = [documentAt(SAMPLE), framesAt(SAMPLE)];
const poses = stateFramesOf(mouse.controller);
const [standing, sitting] = [poses.get(9), poses.get(2)];

/** An action that plays two ranges with a glue between them, and its join. */
function joined(document, one, other) {
  const steps = [
    { kind: 'frames', first: one[0], last: one[1] },
    { kind: 'glue' },
    { kind: 'frames', first: other[0], last: other[1] },
  ];
  return addAction(document, { from: 9, to: 9, scripts: [{ steps }] });
}
const joinsIn = ({ controller }) =>
  new JoinFinder(controller, 'flagged', measuringRig(frames)).within(controller.actions.at(-1));

it('finds existing frames that lead from standing to sitting up', () => {
  const document = joined(mouse, [standing, standing], [sitting, sitting]);
  const [{ before, after, isPop }] = joinsIn(document);
  const [cure] = searchCuts(frames, before, after).cures;
  expect([isPop, cure.kind]).toEqual([true, 'bridge']);
  const mended = joinsIn(applyCure(document, before, after, cure));
  expect(mended.map((join) => join.isPop)).toEqual([false, false]);
  expect(Math.max(...mended.map(({ mismatch }) => mismatch))).toBeCloseTo(cure.mismatch);
});

it('finds where two ranges that overlap should be cut', () => {
  const document = joined(mouse, [234, 244], [240, 254]);
  const [{ before, after, mismatch }] = joinsIn(document);
  const cut = searchCuts(frames, before, after).cures.find(({ kind }) => kind === 'cut');
  expect(joinsIn(applyCure(document, before, after, cut))[0].mismatch).toBeLessThan(mismatch / 2);
  expect(searchCuts(frames, before, after, { before: false, after: false }).costs).toHaveLength(1);
});

it('measures the worst join of each route', () => {
  const steps = [{ kind: 'frames', first: sitting, last: sitting }];
  const broken = setScript(mouse, 2, 0, { steps });
  const [[, whole]] = joinsOfRoutes(mouse.controller, 'flagged', measuringRig(frames), [7, 9]);
  const [[, popping]] = joinsOfRoutes(broken.controller, 'flagged', measuringRig(frames), [7, 9]);
  expect([whole.isPop, popping.isPop]).toEqual([false, true]);
});
