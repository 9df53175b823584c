import { expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import { putAction } from '../../../engine/controller/edits/actions.ts';
import { NO_NAMES_ON_MODEL } from '../../../engine/controller/names.ts';
import { printScript } from '../../../formats/script/print-script.ts';
import { actionNamed, character, scriptOf } from '../../support/kettle.ts';

it.each([
  'blend speed damp 0.5 root_motion\n  clip Idle at 0\n  clip Walk at 1.2 pace 1.2 phase 0.1 cycles 2',
  'blend (strafe, speed) layer 1 for 2 weight care\n  clip "A|Left" at (-1, 0)',
  'crossfade 0.25',
  'crossfade 0.2 start 0.1 inertial within 0.3',
  'clip Run for 0.3 fade 0.3 ease smooth match exit 0.5',
  'clip Walk speed haste weight tired',
])('prints %j as it was typed', (text) => {
  expect(printScript(scriptOf(text), NO_NAMES_ON_MODEL).trimEnd()).toBe(text);
});

it.each([
  ['blend (a, b, c)\n  clip Idle at 0', 'one input or two'],
  ['blend a b\n  clip Idle at 0', 'Two inputs go in brackets'],
  ['clip Walk ease fast', '"smooth", "in" or "out"'],
  ['crossfade 1 loop', 'not an option of a crossfade'],
  ['clip Walk pace 2', 'Only a clip in a blend'],
])('says what is wrong with %j', (text, message) => {
  expect(() => scriptOf(text)).toThrow(message);
});

it.each([
  ['blend speed\n  clip "Armature|Idle" at (0, 1)', 'bad-blend'],
  ['blend speed\n  clip "Armature|Idle" at 1\n  clip "Armature|Walk" at 1', 'bad-blend'],
  ['clip "Armature|Idle" at 1', 'bad-blend'],
  ['blend sped\n  clip "Armature|Idle" at 1', 'missing-variable'],
  ['blend speed\n  clip "Armature|Walk" at 2 pace 2 phase 0', 'foot-slide'],
])('checks %j', async (text, code) => {
  const { document, set } = await character();
  const edited = putAction(document, {
    ...actionNamed(document, 'Whistle'),
    scripts: [scriptOf(text)],
  });
  expect(checkDocument(edited, 'flagged', null, set).map((problem) => problem.code)).toContain(
    code,
  );
});
