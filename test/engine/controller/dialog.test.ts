import { join } from 'node:path';
import { expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import { playDialog } from '../../../engine/controller/dialog-scene.ts';
import { partnerOf } from '../../../engine/controller/dialog.ts';
import { load } from '../../../main/cli/load.ts';
import { NO_CHOICES, NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { container, documentOf } from '../../support/controllers.ts';
import { REAL_DATA, hasRealData } from '../../support/data.ts';

const talker = (id, dialogRole, text, dialogTurns = 2) => ({
  ...container(id, text),
  fields: { dialogRole, dialogTurns },
});
const SPEAKS = 'frames 0..40\ndoneTalking\nlisten\n  frames 50..55';
const LISTENS = 'listen\n  frames 60..70\nframes 100..160\ndoneTalking';
const stalls = (document) =>
  checkDocument(document, 'flagged', null)
    .filter(({ code }) => code === 'dialog-stall')
    .map(({ message }) => message);
const played = (document) =>
  playDialog(
    document.controller,
    { from: 1, target: { action: 0 }, rule: 'flagged', seed: 1, choices: NO_CHOICES },
    0,
    1,
    NO_RIG,
  );

it('pairs each talker once, by role, turns and nearness, unless the user has chosen', () => {
  const actions = [
    talker(0, 0, SPEAKS),
    talker(1, 1, LISTENS),
    talker(2, 0, SPEAKS),
    talker(3, 1, LISTENS, 4),
    talker(5, 1, LISTENS),
    talker(40, 0, SPEAKS),
  ];
  const partners = (labels) =>
    actions.map(({ id }) => partnerOf(documentOf(actions, labels), id)?.id);
  expect(partners()).toEqual([1, 0, 5, undefined, 2, undefined]);
  expect(partners({ actions: { 40: { partner: 3 } } }).slice(3)).toEqual([40, 2, 3]);
});

it('makes each pet repeat its wait until the other is done, and no longer', () => {
  const document = documentOf([talker(0, 0, SPEAKS), talker(1, 1, LISTENS)]);
  const [[talk, wait], [listening, answer]] = played(document).map(({ turns }) => turns);
  expect([talk, wait, listening, answer].map(({ isListening }) => isListening)).toEqual([
    false,
    true,
    true,
    false,
  ]);
  for (const [waiter, speaker, pass] of [
    [listening, talk, 0.55],
    [wait, answer, 0.3],
  ]) {
    expect(waiter.until).toBeGreaterThanOrEqual(speaker.until - 1e-6);
    expect(waiter.until).toBeLessThan(speaker.until + pass);
  }
  expect([stalls(document), played(document)[0].timeline.cut]).toEqual([[], null]);
});

it('finds an edit that leaves both waiting, or one', () => {
  const both = documentOf([
    talker(0, 0, SPEAKS.replace('doneTalking\n', '')),
    talker(1, 1, LISTENS),
  ]);
  expect(stalls(both)).toEqual([expect.stringContaining('leave both pets waiting')]);
  expect(played(both)[0].timeline.cut.message).toContain('waits');
  const one = documentOf([
    talker(0, 0, SPEAKS),
    talker(1, 1, LISTENS.replace('\ndoneTalking', '')),
  ]);
  expect(stalls(one)).toEqual([expect.stringContaining('Action 0 is left waiting')]);
});

it.skipIf(!hasRealData)('pairs the real cat’s dialogs, and finds no fault in them', async () => {
  const { document } = await load(join(REAL_DATA, 'petz/cat/CAT.scp'));
  expect([1094, 1095, 876, 1103].map((id) => partnerOf(document, id).id)).toEqual([
    1095, 1094, 873, 1102,
  ]);
  expect(stalls(document)).toEqual([]);
});
