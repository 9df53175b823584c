import { expect, it } from 'vitest';
import { copySelection } from '../../../engine/controller/edits/paste.ts';
import { InputError } from '../../../engine/errors.ts';
import { parseClipping, printClipping } from '../../../formats/script/clipping.ts';
import { SAMPLE, documentAt } from '../../support/creatures.ts';

const clipping = copySelection(documentAt(SAMPLE), { states: [2, 9], actions: [43] }, 'mouse');

it('carries copied states and actions through the clipboard', () => {
  expect(parseClipping(printClipping(clipping))).toEqual({ format: 'segue-clipping', ...clipping });
});

it('leaves other text alone', () => {
  expect(parseClipping('{"hello": 1}')).toBeNull();
});

it('refuses a clipping that was damaged', () => {
  const text = printClipping(clipping);
  expect(() => parseClipping(text.slice(0, 200))).toThrow(InputError);
  expect(() => parseClipping(text.replace('frames 8..32', 'frames 8..'))).toThrow('action 11');
});
