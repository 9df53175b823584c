import { describe, expect, it } from 'vitest';
import { checkDocument } from '../../../../engine/checks/check.ts';
import { chanceOfPlaying } from '../../../../engine/controller/chance.ts';
import { NO_LABELS, actionIn, originOf } from '../../../../engine/controller/document.ts';
import {
  addMotion,
  middleThird,
  type Motion,
} from '../../../../engine/controller/edits/add-motion.ts';
import { readScp } from '../../../../formats/scp/read.ts';
import { writeScp } from '../../../../formats/scp/write.ts';
import { routerFor } from '../../../../runtime/controller/routes.ts';
import { play, played, scriptTexts } from '../../../support/controllers.ts';
import { MOUSE, SAMPLE, documentAt, framesAt, sourceAt } from '../../../support/creatures.ts';
import { hasRealData } from '../../../support/data.ts';

const EXPLOSION: Motion = {
  name: 'exploding',
  frames: [234, 254],
  loop: middleThird([234, 254]),
  anchor: 9,
  host: 43,
};

for (const [name, path, isAbsent] of [
  ['the sample', SAMPLE, false],
  ['the game’s mouse', MOUSE, !hasRealData],
] as const) {
  describe.skipIf(isAbsent)(`adding the explosion to ${name}`, () => {
    it('makes a state, its ways in and out, and a loop', () => {
      const { document, ...added } = addMotion(documentAt(path), EXPLOSION);
      expect(added).toEqual({
        state: 11,
        actions: { enter: 44, leave: 45, loop: 46 },
        hostScript: 6,
      });
      const summaries = document.controller.actions
        .slice(44)
        .map((one) => [one.from, one.to, one.flagged, scriptTexts(one)]);
      expect(summaries).toEqual([
        [9, 11, true, ['frames 234..241']],
        [11, 9, true, ['frames 247..254']],
        [11, 11, false, ['frames 241..247']],
      ]);
      expect(checkDocument(document, 'flagged', framesAt(path))).toEqual([]);
      expect(chanceOfPlaying(routerFor(document.controller, 'flagged'), 7, 43, 46)).toBeCloseTo(
        1 / 7,
      );
    });

    it('plays after saving, and leaves every other script as it was', () => {
      const before = readScp(sourceAt(path));
      const bytes = writeScp({
        ...before,
        controller: addMotion(documentAt(path), EXPLOSION).document.controller,
      });
      const { controller } = readScp({ name: 'saved.scp', bytes });
      const pushes = [{ action: 43, script: 6 }, { action: 1 }];
      expect(played(play(controller, 7, [], { pushes }))).toEqual([43, 2, 44, 46, 45, 3, 1]);
      expect([controller.stateCount, controller.actions.length]).toEqual([12, 47]);
      expect(
        controller.actions
          .slice(0, 44)
          .map((one) => ({ ...one, scripts: one.scripts.slice(0, 6) })),
      ).toEqual(before.controller.actions);
    });
  });
}

it('overrides the host in a breed', () => {
  const parent = documentAt(SAMPLE);
  const breed = { controller: { ...parent.controller, actions: [] }, labels: NO_LABELS, parent };
  const { document } = addMotion(breed, EXPLOSION);
  expect(document.controller.actions.map(({ id }) => originOf(document, id))).toEqual([
    'added',
    'added',
    'added',
    'overridden',
  ]);
  expect(actionIn(document, 43)?.scripts).toHaveLength(7);
});

it('takes frames that run backwards', () => {
  const { document } = addMotion(documentAt(SAMPLE), {
    ...EXPLOSION,
    frames: [254, 234],
    loop: middleThird([254, 234]),
  });
  expect(scriptTexts(actionIn(document, 46))).toEqual(['frames 247..241']);
});

it.each<[Partial<Motion>, RegExp]>([
  [{ loop: [230, 240] }, /within frames 234 to 254/],
  [{ loop: [247, 241] }, /in their order/],
  [{ anchor: 5 }, /ordinary state/],
  [{ host: 99 }, /no action 99/],
  [{ name: 'running' }, /already the name of state 7/],
])('refuses %j', (change, message) => {
  expect(() => addMotion(documentAt(SAMPLE), { ...EXPLOSION, ...change })).toThrow(message);
});
