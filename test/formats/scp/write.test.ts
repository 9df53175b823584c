import { expect, it } from 'vitest';
import { NEW_ENVELOPE } from '../../../formats/scp/envelope.ts';
import { readScp } from '../../../formats/scp/read.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { action, controllerOf, link, script } from '../../support/controllers.ts';
import { framed, scpBytes } from '../../support/scp-bytes.ts';

function edited(bytes: Uint8Array, change: (actions: readonly Action[]) => Action[]): Uint8Array {
  const { controller, envelope } = readScp({ name: 'a.scp', bytes });
  return writeScp({ controller: { ...controller, actions: change(controller.actions) }, envelope });
}

const withScript = (id: number, text: string) => (actions: readonly Action[]) =>
  actions.map((one) => (one.id === id ? { ...one, scripts: [script(text)] } : one));

it('derives every count, length and offset, and gives a new action the usual fields', () => {
  const before = scpBytes({ actions: [{ at: 0 }, { at: 4 }], pool: [...framed(1), ...framed(2)] });
  const after = edited(before, (actions) => [
    ...withScript(0, 'frames 5..6')(actions),
    link(2, 1, 2, 'frame 3', '# none'),
  ]);
  expect(after).toEqual(
    scpBytes({
      actions: [{ at: 0 }, { at: 6 }, { at: 10, scripts: 2, fields: [0xffff, 0, 1, 3, 0xffff, 0] }],
      pool: [...framed('sequence2', 5, 6), ...framed(2), ...framed(3), ...framed()],
    }),
  );
});

const shared = scpBytes({
  actions: [{ at: 1 }, { at: 1 }, { at: 5 }],
  pool: [77, ...framed(1), ...framed(2)],
});

it('changes a shared script for one action only', () => {
  expect(edited(shared, withScript(1, 'frame 9'))).toEqual(
    scpBytes({
      actions: [{ at: 0 }, { at: 4 }, { at: 8 }],
      pool: [...framed(1), ...framed(9), ...framed(2)],
    }),
  );
});

it.each<[string, (actions: readonly Action[]) => Action[]]>([
  ['a longer script', withScript(0, 'frames 1..2')],
  ['a shorter script', withScript(2, 'nothing')],
  ['a deleted action', (actions) => actions.slice(1)],
  ['one action in place of another', (actions) => [...actions.slice(1), action(8, 1, 1)]],
])('writes a hex-edited pool that reads back after %s', (_, change) => {
  const actionsIn = (bytes: Uint8Array) => readScp({ name: 'a.scp', bytes }).controller.actions;
  expect(actionsIn(edited(shared, change))).toEqual(change(actionsIn(shared)));
});

it('clears a flag whose word was not 1', () => {
  const withFlag = (flag: number) =>
    scpBytes({ actions: [{ at: 0, fields: [0, 0, flag, 0, 0, 0] }], pool: framed() });
  expect(
    edited(withFlag(2), (actions) => actions.map((one) => ({ ...one, flagged: false }))),
  ).toEqual(withFlag(0));
});

it('starts and ends a new file with a banner of 62 bytes', () => {
  const text = Buffer.from(
    writeScp({ controller: controllerOf(), envelope: NEW_ENVELOPE }),
  ).toString('latin1');
  expect([text.slice(0, 12), text.indexOf('\0'), text.slice(-62)]).toEqual([
    'PFM_[V2.001]',
    61,
    text.slice(0, 62),
  ]);
});
