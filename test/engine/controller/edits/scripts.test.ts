import { describe, expect, it } from 'vitest';
import { actionIn, type ControllerDocument } from '../../../../engine/controller/document.ts';
import {
  addScript,
  deleteScript,
  duplicateScript,
  moveScript,
  setDraft,
  setFrameRange,
  setScript,
} from '../../../../engine/controller/edits/scripts.ts';
import { container, documentOf, script, scriptTexts } from '../../../support/controllers.ts';

const document = documentOf([
  container(0, 'frame 0', 'frame 1', 'frame 2'),
  container(1, 'loop 2\n  frames 1..2'),
]);
const texts = (edited: ControllerDocument, id = 0) => scriptTexts(actionIn(edited, id));
const drafts = (edited: ControllerDocument) => edited.labels.actions[0]?.drafts;

it.each([
  ['adds', addScript(document, 0, script('frame 3')), [0, 1, 2, 3]],
  ['duplicates', duplicateScript(document, 0, 1), [0, 1, 1, 2]],
  ['moves down', moveScript(document, 0, 0, 2), [1, 2, 0]],
  ['moves up', moveScript(document, 0, 2, 0), [2, 0, 1]],
  ['deletes', deleteScript(document, 0, 1), [0, 2]],
  ['replaces', setScript(document, 0, 1, script('frame 7')), [0, 7, 2]],
])('%s a script', (_, edited, frames) => {
  expect(texts(edited)).toEqual(frames.map((frame) => `frame ${frame}`));
});

it('refuses to delete the last script, or one that is not there', () => {
  expect(() => deleteScript(document, 1, 0)).toThrow('at least one script');
  expect(() => deleteScript(document, 0, 3)).toThrow('no script 3');
});

describe('a frame range', () => {
  const place = { action: 1, script: 0, path: [0, 0] };

  it('changes inside a block', () => {
    expect(texts(setFrameRange(document, place, [9, 5]), 1)).toEqual(['loop 2\n  frames 9..5']);
  });

  it.each([-1, 1.5, NaN, 0x40000000])('cannot hold %d', (frame) => {
    expect(() => setFrameRange(document, place, [0, frame])).toThrow('whole number');
  });
});

describe('half-typed text', () => {
  const typing = setDraft(document, 0, 1, 'fra');

  it('is kept beside the last good script', () => {
    expect(typing.controller).toBe(document.controller);
    expect(drafts(typing)).toEqual({ 1: 'fra' });
  });

  it('moves with its script', () => {
    expect(drafts(moveScript(typing, 0, 1, 2))).toEqual({ 2: 'fra' });
    expect(drafts(deleteScript(typing, 0, 0))).toEqual({ 0: 'fra' });
  });

  it('goes once the script is good', () => {
    expect(setScript(typing, 0, 1, script('frame 5')).labels.actions).toEqual({});
  });
});
