import { expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import { proposingLoopsAgain, withProposedLoops } from '../../../engine/clips/loops.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { clipAction, documentOf } from '../../support/controllers.ts';
import { Tiny } from '../../support/gltf.ts';

const before = await new Tiny().slide('walk').slide('run').set();
const after = await new Tiny().slide('Locomotion').set();
const playingWalk = { ...documentOf([clipAction(0, 1, 1, 'clip walk')]), model: before.settings };

const lostClipsIn = (document) =>
  checkDocument(document, 'flagged', null, new ClipSet(after.skeleton, document.model)).flatMap(
    ({ code, place: { lostClip } }) => (lostClip === undefined ? [] : `${code} ${lostClip}`),
  );

it('names the lost clip wherever it is used, though no new name is like it', () => {
  const model = {
    entries: [{ name: 'jump', seconds: 2, events: [] }],
    entity: { default_clip: 'run' },
  };
  expect(lostClipsIn({ ...playingWalk, model })).toEqual([
    'missing-clip walk',
    'missing-clip run',
    'orphan-entry jump',
  ]);
});

it('keeps the proposed loop flag of a lost clip only if something plays it', () => {
  const reloaded = proposingLoopsAgain(before, after)(withProposedLoops(playingWalk, before));
  expect(reloaded.model.entries).toMatchObject([
    { name: 'Locomotion' },
    { name: 'walk', loop: true },
  ]);
});
