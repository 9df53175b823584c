import { describe, expect, it } from 'vitest';
import { actionIn } from '../../../../engine/controller/document.ts';
import {
  copySelection,
  pasteClipping,
  type Selection,
} from '../../../../engine/controller/edits/paste.ts';
import { action, container, documentOf, link, scriptTexts } from '../../../support/controllers.ts';

const source = documentOf(
  [
    link(0, 1, 2),
    link(1, 2, 3),
    action(2, 3, 3, 'loop 2\n  play 1\nlayerIf 38 2 0 1 0'),
    container(3, 'play 0\nplay 2'),
  ],
  {
    states: { 1: { name: 'standing' }, 2: { name: 'sitting' } },
    actions: { 0: { name: 'sit' }, 1: { name: 'lie', note: 'slow' } },
  },
);
const copy = (selection: Partial<Selection>, from = source) =>
  copySelection(from, { states: [], actions: [], ...selection }, 'source');

describe('pasting into the same file', () => {
  it('brings the actions between copied states, and points the copies at each other', () => {
    const { document, selection, notes } = pasteClipping(
      source,
      copy({ states: [2, 3] }),
      'source',
    );
    expect([selection, notes]).toEqual([{ states: [10, 11], actions: [4, 5] }, []]);
    expect(actionIn(document, 4)).toMatchObject({ from: 10, to: 11, flagged: true });
    expect(scriptTexts(actionIn(document, 5))).toEqual(['loop 2\n  play 4\nlayerIf 38 5 0 1 0']);
    expect(document.labels.states[10]).toEqual({ name: 'sitting 2' });
    expect(document.labels.actions[4]).toEqual({ name: 'lie 2', note: 'slow', added: true });
  });

  it('does not give a pair a second flagged action', () => {
    const { document } = pasteClipping(source, copy({ actions: [0] }), 'source');
    expect(actionIn(document, 4)).toMatchObject({ from: 1, to: 2, flagged: false });
  });

  it('takes no id that a script still calls', () => {
    const dangling = documentOf([container(0, 'play 4'), container(1), container(2)]);
    expect(
      pasteClipping(dangling, copy({ actions: [1, 2] }, dangling), 'source').selection.actions,
    ).toEqual([3, 5]);
  });

  describe('a call to a random one of several actions', () => {
    const random = documentOf([
      container(0, 'play 1..3'),
      container(2),
      container(1),
      container(3),
      container(4),
    ]);
    const pasted = (actions: number[]) =>
      pasteClipping(random, copy({ actions }, random), 'source');

    it('follows the copies when all of them came along', () => {
      const { document } = pasted([0, 1, 2, 3]);
      expect(scriptTexts(actionIn(document, 5))).toEqual(['play 6..8']);
    });

    it('keeps to the originals when only some did', () => {
      expect(scriptTexts(actionIn(pasted([0, 3]).document, 5))).toEqual(['play 1..3']);
    });
  });
});

describe('pasting into another file', () => {
  const other = documentOf([container(0), action(7, 5, 5)], {
    states: { 5: { name: 'Standing' } },
    actions: { 7: { name: 'sit' } },
  });
  const target = { ...other, controller: { ...other.controller, wildcard: 8 } };

  it('matches a state by name, else by number with a note', () => {
    const { document, notes } = pasteClipping(target, copy({ actions: [0] }), 'target');
    expect(actionIn(document, 8)).toMatchObject({ from: 5, to: 2, flagged: true });
    expect(notes).toEqual(['State 2 was matched by number.']);
  });

  it('matches the wildcard by role and a call by name, and notes a call that it cannot match', () => {
    const { document, notes } = pasteClipping(target, copy({ actions: [3] }), 'target');
    expect(actionIn(document, 8)).toMatchObject({ from: 8, to: 8 });
    expect(scriptTexts(actionIn(document, 8))).toEqual(['play 7\nplay 2']);
    expect(notes).toEqual(['The copy calls action 2, which this file lacks.']);
  });

  it('makes a state that the file lacks', () => {
    const small = {
      ...documentOf([container(0)]),
      controller: { stateCount: 2, neutral: 1, wildcard: 0, actions: [container(0)] },
    };
    const { document, selection } = pasteClipping(small, copy({ actions: [0] }), 'target');
    expect(selection.states).toEqual([2, 3]);
    expect(actionIn(document, 1)).toMatchObject({ from: 2, to: 3 });
  });
});
