import { addState } from '../../../engine/controller/edits/states.ts';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { diffControllers } from '../../../engine/controller/diff.ts';
import { actionIn, effectiveController } from '../../../engine/controller/document.ts';
import {
  deleteAction,
  putAction,
  reconnectAction,
  setField,
  setFlag,
} from '../../../engine/controller/edits/actions.ts';
import { addMotion } from '../../../engine/controller/edits/add-motion.ts';
import { labelAction } from '../../../engine/controller/edits/labels.ts';
import { addScript } from '../../../engine/controller/edits/scripts.ts';
import { applyPatch, removePatch } from '../../../targets/patch/apply.ts';
import { makePatch } from '../../../targets/patch/make.ts';
import { readPatch, writePatch } from '../../../targets/patch/patch.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import {
  action,
  container,
  documentOf,
  link,
  script,
  scriptTexts,
} from '../../support/controllers.ts';
import { REPOSITORY, SAMPLE_FOLDER } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';

const STOCK = documentOf([
  container(0, 'frames 900..901\nplay 1', 'frames 902..903'),
  action(1, 1, 1, 'frame 904\ncue 3\nframe 905'),
  link(2, 1, 2),
  link(3, 2, 1),
  action(4, 1, 2),
]);
const trick = (document, name, first) =>
  addMotion(document, {
    name,
    frames: [first, first + 9],
    loop: [first + 3, first + 6],
    anchor: 1,
    host: 0,
  }).document;
const withScripts = (document, id, ...texts) =>
  putAction(document, { ...actionIn(document, id), scripts: texts.map((text) => script(text)) });
const read = (text) => readPatch({ name: 'a.patch.yml', bytes: Buffer.from(text) });
const textOf = (before, after, title = 'Flip') =>
  new TextDecoder().decode(writePatch(makePatch(before, after, title)));
const patchOf = (after, before = STOCK) => read(textOf(before, after));
const unlabelled = (document) => ({ ...document, labels: STOCK.labels });
const differences = (one, other) => {
  const { actions, header } = diffControllers(
    effectiveController(one),
    effectiveController(other),
    'flagged',
  );
  return [...Object.values(actions).flat(), ...header];
};
function applied(document, ...patches) {
  return patches.reduce((before, patch) => {
    const { conflicts, document: after } = applyPatch(before, patch);
    expect(conflicts).toEqual([]);
    return after;
  }, document);
}

const [FLIP, ROLL] = [patchOf(trick(STOCK, 'flip', 10)), patchOf(trick(STOCK, 'roll', 30))];

describe('a trick', () => {
  it('carries its own scripts and names, and none of its host’s, in a breed too', () => {
    const breed = { ...documentOf([action(1, 1, 1)]), parent: STOCK };
    for (const base of [STOCK, breed]) {
      const text = textOf(base, trick(base, 'flip', 10));
      expect(text).toMatch(/name: flip loop[^]*addScripts:\n +- play 7\n/);
      expect(text).not.toMatch(/frames? 90/);
    }
  });

  it('is renumbered beside another that used the same numbers', () => {
    const { document, numbering } = applyPatch(applied(STOCK, FLIP), ROLL);
    expect([[...numbering.states], [...numbering.actions]]).toEqual([
      [[10, 11]],
      [
        [5, 8],
        [6, 9],
        [7, 10],
      ],
    ]);
    expect(scriptTexts(actionIn(document, 0)).slice(2)).toEqual(['play 7', 'play 10']);
    expect([actionIn(document, 10), document.labels.states[11].name]).toMatchObject([
      { from: 11, to: 11 },
      'roll',
    ]);
  });

  it('is not applied twice, without its project or after an edit', () => {
    const both = applied(STOCK, FLIP, ROLL);
    for (const document of [
      both,
      unlabelled(both),
      withScripts(both, 10, 'frame 1'),
      unlabelled(withScripts(both, 10, 'frame 1')),
      deleteAction(both, 8),
    ])
      expect(applyPatch(document, ROLL)).toMatchObject({
        document,
        isThere: true,
        conflicts: ['“Flip” is already applied.'],
      });
  });

  it('comes out again in either order, and leaves the other working', () => {
    const one = removePatch(unlabelled(applied(STOCK, FLIP, ROLL)), FLIP).document;
    expect(scriptTexts(actionIn(one, 0)).slice(2)).toEqual(['play 10']);
    expect(removePatch(one, ROLL).document).toMatchObject({
      controller: STOCK.controller,
      labels: STOCK.labels,
    });
    expect(removePatch(one, FLIP).conflicts).toEqual(['“Flip” is not in this file.']);
  });

  it('stays in while taking it out would lose the user’s work', () => {
    const document = applied(STOCK, FLIP);
    for (const [edited, reason] of [
      [withScripts(document, 7, 'frame 1'), 'has been changed here'],
      [addScript(document, 1, script('play 7')), 'still played by 1'],
      [putAction(document, action(20, 2, 10)), 'still used by action 20'],
    ])
      expect(removePatch(edited, FLIP)).toMatchObject({
        document: edited,
        conflicts: expect.arrayContaining([expect.stringContaining(reason)]),
      });
  });

  it('keeps apart from a patch with the same motion, and from the user’s own script', () => {
    const hosted = (document) =>
      addScript(
        addMotion(document, { name: '', frames: [10, 19], loop: [13, 16], anchor: 1, host: 4 })
          .document,
        0,
        script('play 2'),
      );
    const [twin, mine] = [patchOf(hosted(STOCK)), addScript(STOCK, 0, script('play 2'))];
    const left = [FLIP, twin].reduce(
      (document, patch) => removePatch(unlabelled(document), patch).document,
      applied(mine, FLIP, twin),
    );
    expect(left.controller.actions).toEqual(mine.controller.actions);
  });

  it('takes its state out again, where only a reconnected action uses it', () => {
    const patch = patchOf(reconnectAction(addState(addState(STOCK)), 4, { to: 11 }));
    const document = applied(STOCK, FLIP, patch);
    expect([actionIn(document, 4).to, applyPatch(document, patch).isThere]).toEqual([11, true]);
    expect(differences(applied(STOCK, FLIP), removePatch(document, patch).document)).toEqual([]);
  });

  it('needs the earlier trick that it builds on', () => {
    const base = trick(STOCK, 'flip', 10);
    const encore = patchOf(addScript(unlabelled(base), 1, script('play 7 2')), unlabelled(base));
    expect(applyPatch(STOCK, encore).conflicts).toEqual([
      'Action 7: the patch needs it, and this file lacks it.',
    ]);
    expect(applyPatch(applied(STOCK, ROLL), encore).conflicts[0]).toContain(
      'not the action that the patch was made for',
    );
    expect(applyPatch(applied(STOCK, FLIP), encore).conflicts).toEqual([]);
  });
});

it('carries only the lines that changed, and keeps the file’s comments', () => {
  const edited = withScripts(STOCK, 1, 'frame 904\ncue 4\nframe 905');
  expect(textOf(STOCK, edited)).not.toMatch(/frames? 90/);
  const commented = withScripts(STOCK, 1, '# Mine\nframe 904\ncue 3\nframe 905');
  expect(scriptTexts(actionIn(applied(commented, patchOf(edited)), 1))[0]).toBe(
    `# Mine\n${scriptTexts(actionIn(edited, 1))[0]}`,
  );
});

it('carries a copy of one of the game’s scripts as the way to make it', () => {
  const long = 'frame 901\nframe 902\nframe 903\nframe 904\nframe 905\nframe 906';
  const base = withScripts(STOCK, 1, 'frames 900..909', long);
  const copied = addScript(base, 0, script(`${long}\nsound 3`));
  const edited = withScripts(base, 1, long.replace('frame 906', 'frame 6'));
  expect([textOf(base, copied), textOf(base, edited)].join()).not.toMatch(/frame 90[1-5]/);
  expect(differences(copied, applied(base, patchOf(copied, base)))).toEqual([]);
  expect(applyPatch(STOCK, patchOf(copied, base)).conflicts[0]).toContain(
    'copies a script of action 1',
  );
});

it('refuses one that would leave the file with an error', () => {
  const text = textOf(STOCK, trick(STOCK, 'flip', 10));
  expect(applyPatch(STOCK, read(text.replace('play 7', 'play 5000'))).conflicts[0]).toContain(
    '5000',
  );
  expect(applyPatch(STOCK, read(text.replace('action: 0', 'action: 99'))).conflicts[0]).toContain(
    'lacks it',
  );
  expect(applyPatch(STOCK, FLIP, { animationEnds: [5] }).conflicts[0]).toMatch(/frame/i);
});

it('names every conflict, and changes nothing', () => {
  const patch = patchOf(
    putAction(setField(withScripts(STOCK, 1, 'frame 904'), 2, 'unknown18', 5), link(5, 2, 3)),
  );
  const theirs = setField(withScripts(STOCK, 1, 'frame 1'), 2, 'unknown18', 6);
  const { document, conflicts } = applyPatch(theirs, patch);
  expect([document === theirs, conflicts]).toEqual([
    true,
    [
      expect.stringMatching(/^Action 1: the script/),
      expect.stringMatching(/^Action 2: its "unknown18" is 6/),
    ],
  ]);
  expect(applyPatch(putAction(STOCK, link(5, 2, 3, 'frame 1')), patch).conflicts).toEqual([
    'Action 6: action 5 is already the way from state 2 to 3.',
  ]);
  expect(
    applyPatch({ ...STOCK, controller: { ...STOCK.controller, neutral: 8 } }, patch).conflicts[0],
  ).toContain('another species');
});

it('refuses a breed without its species, whose overrides would pass for its author’s own', () => {
  const lone = documentOf([action(1, 1, 1)]);
  expect(() => makePatch(lone, putAction(lone, action(2, 1, 2)), 'x')).toThrow('species first');
});

it('leads from any file to its edited self and back, whatever was applied before', () => {
  const id = fc.integer({ min: 0, max: 4 });
  const text = fc.constantFrom(
    'frame 904',
    'frames 902..903',
    'frame 904\ncue 3\nsound 4\nframe 905',
    'loop 2\n  frame 1',
    '',
  );
  const anEdit = fc.oneof(
    fc.tuple(id, fc.array(text, { minLength: 1, maxLength: 3 })).map(
      ([at, texts]) =>
        (document) =>
          withScripts(document, at, ...texts),
    ),
    fc.tuple(id, text).map(
      ([at, one]) =>
        (document) =>
          addScript(document, at, script(one)),
    ),
    id.map((at) => (document) => setField(document, at, 'unknown26', 9)),
    fc.constant((document) => setFlag(document, 3, false)),
    fc
      .nat(5)
      .map(
        (first) => (document) => addScript(trick(document, '', 50 + first), 0, script('frame 3')),
      ),
  );
  const sorted = (document) =>
    effectiveController(document).actions.map((one) => [
      one.id,
      one.from,
      one.to,
      one.flagged,
      one.fields?.unknown26,
      scriptTexts(one).sort(),
    ]);
  fc.assert(
    fc.property(fc.array(anEdit, { minLength: 1, maxLength: 4 }), (edits) => {
      const edited = edits.reduce((document, edit) => edit(document), STOCK);
      fc.pre(JSON.stringify(sorted(edited)) !== JSON.stringify(sorted(STOCK)));
      const patch = patchOf(edited);
      const there = applied(STOCK, patch);
      expect(sorted(there)).toEqual(sorted(edited));
      expect(applyPatch(unlabelled(there), patch).isThere).toBe(true);
      for (const base of [STOCK, applied(STOCK, FLIP)])
        expect(sorted(removePatch(unlabelled(applied(base, patch)), patch).document)).toEqual(
          sorted(base),
        );
    }),
    { seed: 1, numRuns: 300, includeErrorInReport: true },
  );
});

it('deletes an action, and brings it back', () => {
  const patch = patchOf(deleteAction(STOCK, 4));
  expect(differences(STOCK, applied(STOCK, patch))).toEqual([4]);
  expect(differences(STOCK, removePatch(applied(STOCK, patch), patch).document)).toEqual([]);
});

it('keeps users’ text as text, and names the line of a mistake', () => {
  for (const title of ['no', '1e3', '*a: "b" #c', 'null']) {
    const noted = labelAction(trick(STOCK, title, 10), 5, { note: ` ${title}\n- x\n` });
    const patch = read(textOf(STOCK, noted, title));
    expect([patch.title, patch.states[0].name, patch.actions[0].note]).toEqual([
      title,
      title,
      ` ${title}\n- x\n`,
    ]);
  }
  const text = textOf(STOCK, trick(STOCK, 'flip', 10));
  expect(read(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(FLIP);
  expect(() => read(text.replace('frames 10', 'framez 10'))).toThrow(
    /^a.patch.yml: line \d\d: actions.0.scripts.0: /,
  );
  expect(() => read(text.replace('patch: 1', 'patch: 2'))).toThrow('newer version');
  expect(() => read('model: fox')).toThrow('not a patch');
});

describe('on the command line', () => {
  async function made(folder, name, first) {
    const [old, edited, out] = ['old.scp.txt', `${name}.scp.txt`, `${name}.patch.yml`].map((file) =>
      join(folder, file),
    );
    await segue('convert', join(SAMPLE_FOLDER, 'mouse.scp'), old, '--force');
    writeFileSync(
      edited,
      `${readFileSync(old, 'utf8')}\naction 90 from 9 to 9\n  script\n    frames ${first}..${first + 2}\n`,
    );
    expect((await segueJson('patch', 'make', old, edited, '--out', out)).json).toEqual({
      files: [out],
    });
    return out;
  }

  it('applies two patches to an SCP, refuses a third time, and takes them out to the byte', async () => {
    const folder = temporaryFolder();
    const [one, other, target] = [
      await made(folder, 'one', 1),
      await made(folder, 'other', 4),
      join(folder, 'mine.scp'),
    ];
    expect(
      (await segue('patch', 'apply', one, join(SAMPLE_FOLDER, 'mouse.scp'), '--out', target)).code,
    ).toBe(0);
    expect((await segueJson('patch', 'apply', other, target)).json).toMatchObject({
      renumbered: { states: {}, actions: { 90: 91 } },
      conflicts: [],
    });
    const bytes = readFileSync(target);
    expect(await segueJson('patch', 'apply', other, target)).toMatchObject({
      code: 1,
      json: { files: [], conflicts: [expect.stringContaining('already')] },
    });
    expect((await segue('patch', 'remove', one, target, '--dry-run')).code).toBe(0);
    expect(readFileSync(target).equals(bytes)).toBe(true);
    for (const patch of [one, other]) await segue('patch', 'remove', patch, target);
    expect(readFileSync(target).equals(readFileSync(join(SAMPLE_FOLDER, 'mouse.scp')))).toBe(true);
    expect(
      (await segue('patch', 'make', target, join(folder, 'one.scp.txt'), '--out', target)).stderr,
    ).toContain('another kind of file');
  });

  it('applies one to a copy of a game file', async () => {
    const folder = temporaryFolder();
    const [breed, copy] = [join(folder, 'Dormouse.cat'), join(folder, 'Copy.cat')];
    copyFileSync(join(REPOSITORY, 'samples/dormouse/Dormouse.cat'), breed);
    const parent = ['--parent', join(SAMPLE_FOLDER, 'mouse.scp')];
    const patch = await made(folder, 'one', 1);
    expect((await segueJson('patch', 'apply', patch, breed)).json.conflicts[0]).toContain(
      'species first',
    );
    expect((await segue('patch', 'apply', patch, breed, '--out', copy, ...parent)).code).toBe(0);
    expect((await segueJson('diff', breed, copy, ...parent)).json.actions).toEqual({
      added: [90],
      removed: [],
      changed: [],
    });
  });
});
