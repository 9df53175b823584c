import { describe, expect, it } from 'vitest';
import { readScp } from '../../../formats/scp/read.ts';
import { countScripts } from '../../../runtime/controller/model.ts';
import { isBlock, visitSteps } from '../../../runtime/controller/steps.ts';
import { CAT, CAT_BREEDS, MOUSE, POODLE, REAL_SCPS, sourceAt } from '../../support/creatures.ts';
import { hasRealData } from '../../support/data.ts';
import { framed, scpBytes } from '../../support/scp-bytes.ts';

const bytes = scpBytes({
  actions: [
    { id: 7, scripts: 2, from: 2, to: 1, fields: [0xffff, 0, 1, 0, 2, 0], at: 1 },
    { id: 3, at: 5 },
  ],
  pool: [99, ...framed(10), ...framed(11)],
});

it('reads the header, keeps file order and finds scripts by offset', () => {
  const [ten, eleven] = [10, 11].map((frame) => ({ steps: [{ kind: 'frame', frame }] }));
  expect(readScp({ name: 'a.scp', bytes }).controller).toEqual({
    stateCount: 4,
    neutral: 3,
    wildcard: 0,
    actions: [
      {
        id: 7,
        from: 2,
        to: 1,
        flagged: true,
        scripts: [ten, eleven],
        fields: { dialogRole: 0, dialogTurns: 2 },
      },
      { id: 3, from: 1, to: 2, flagged: false, scripts: [eleven] },
    ],
  });
});

it('reads bytes that are part of a larger buffer', () => {
  const part = Uint8Array.from([1, 2, 3, ...bytes, 4]).subarray(3, -1);
  expect(readScp({ name: 'a.scp', bytes: part })).toEqual(readScp({ name: 'a.scp', bytes }));
});

describe.skipIf(!hasRealData)('the game’s files', () => {
  it.each([
    [MOUSE, [11, 5, 0, 44, 51, 16]],
    [CAT, [227, 79, 0, 1682, 2877, 506]],
    [CAT_BREEDS[0] ?? '', [228, 79, 0, 24, 139, 0]],
    [POODLE, [193, 28, 1, 138, 505, 0]],
  ])('have the known counts (%$)', (path, counts) => {
    const { controller } = readScp(sourceAt(path));
    const { stateCount, neutral, wildcard, actions } = controller;
    const flagged = actions.filter((action) => action.flagged);
    expect([
      stateCount,
      neutral,
      wildcard,
      actions.length,
      countScripts(controller),
      flagged.length,
    ]).toEqual(counts);
  });

  it('parse with no word left over and every block closed', () => {
    const scripts = REAL_SCPS.flatMap((path) => readScp(sourceAt(path)).controller.actions).flatMap(
      (action) => action.scripts,
    );
    const odd: unknown[] = scripts.filter((script) => script.unframed);
    for (const { steps } of scripts) {
      visitSteps(steps, (step) => {
        if (step.kind === 'raw' || (isBlock(step) && step.end === 'missing')) odd.push(step);
      });
    }
    expect(odd).toEqual([]);
  });
});
