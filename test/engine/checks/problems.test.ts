import { describe, expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import { applyFix } from '../../../engine/checks/fixes.ts';
import type { Place, ProblemCode } from '../../../engine/checks/problem.ts';
import type { ControllerDocument, Labels } from '../../../engine/controller/document.ts';
import { deleteState } from '../../../engine/controller/edits/states.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import {
  NEUTRAL,
  WILDCARD,
  action,
  container,
  documentOf,
  link,
} from '../../support/controllers.ts';

const FRAMES = { animationEnds: [50, 100] };
const SOUND = [link(0, 1, 2), link(1, 2, 1), link(2, 1, 3), link(3, 3, 1)];

const withSound = (actions: Action[], labels: Partial<Labels> = {}) =>
  documentOf([...SOUND, ...actions], labels);
const scripted = (text: string) => withSound([container(4, text)]);
const check = (document: ControllerDocument) => checkDocument(document, 'flagged', FRAMES);
const step = (...path: number[]): Place => ({ action: 4, script: 0, path });

type Case = [ProblemCode, string, ControllerDocument, Place];

const FIXABLE: Case[] = [
  [
    'state-out-of-range',
    'error',
    withSound([action(4, WILDCARD, 10), link(5, 10, 1), link(6, 1, 10)]),
    { action: 4 },
  ],
  [
    'state-out-of-range',
    'error',
    { ...withSound([]), controller: { ...withSound([]).controller, neutral: 12 } },
    {},
  ],
  ['missing-action', 'error', scripted('loop 2\n  play 77'), step(0, 0)],
  ['missing-action', 'error', scripted('layerIf 38 0 77 1 0'), step(0)],
  ['missing-action', 'error', scripted('routeTo 3..5'), step(0)],
  ['duplicate-id', 'error', withSound([container(3)]), { action: 3 }],
  ['no-script', 'error', withSound([{ ...container(4), scripts: [] }]), { action: 4 }],
  [
    'unbalanced-block',
    'error',
    scripted('loop 2 unclosed\n  chance 5 unclosed\n    frame 1'),
    step(0),
  ],
  ['unbalanced-block', 'error', scripted('frame 1\nunmatched endBlock0'), step(1)],
  ['frames-out-of-range', 'error', scripted('frames 90..100'), step(0)],
  ['frames-across-animations', 'warning', scripted('frames 45..50'), step(0)],
  ['frames-across-animations', 'warning', scripted('frames 55..49'), step(0)],
  [
    'unfinished-script',
    'warning',
    withSound([], { actions: { 1: { drafts: { 0: 'fra' } } } }),
    { action: 1, script: 0 },
  ],
  ['unreachable-state', 'warning', withSound([link(4, 4, 2)]), { states: [4] }],
  ['dead-end', 'warning', withSound([link(4, 2, 4)]), { states: [4] }],
  ['unflagged-only', 'warning', withSound([action(4, 1, 4), link(5, 4, 1)]), { states: [4] }],
  ['unflagged-only', 'warning', withSound([link(4, 1, 4), action(5, 4, 1)]), { states: [4] }],
  ['duplicate-flag', 'warning', withSound([link(4, 1, 2)]), { action: 4 }],
];

const ring = [1, 2, 3, 4, 5, 6, 7].map((state) => link(state - 1, state, (state % 7) + 1));

const UNFIXABLE: Case[] = [
  ['call-cycle', 'error', scripted('play 4'), step(0)],
  [
    'call-cycle',
    'error',
    withSound([container(5, 'layer 4 1 0'), container(4, 'play 5')]),
    step(0),
  ],
  ['frames-out-of-range', 'error', scripted('frame 100'), step(0)],
  ['frames-out-of-range', 'error', scripted('frame -1'), step(0)],
  ['stray-else', 'warning', scripted('loop 2\n  chance 5\n    nothing\nelse\n  nothing'), step(1)],
  ['unknown-verb', 'warning', scripted('loop 2 unclosed\n  raw 0x40000777 1'), step(0, 0)],
  ['long-route', 'warning', documentOf(ring), { route: { from: 1, to: 7 } }],
  [
    'never-pushed',
    'warning',
    withSound([action(4, 1, 1)], { actions: { 4: { added: true } } }),
    { action: 4 },
  ],
];

it.each([...FIXABLE, ...UNFIXABLE])('finds %s (%$)', (code, severity, document, place) => {
  const problems = check(document);
  expect(problems[0]).toMatchObject({ code, severity });
  expect(problems[0]?.place).toEqual(place);
  expect(problems.filter((problem) => problem.code !== code)).toEqual([]);
});

it.each(FIXABLE)('mends %s with its quick fix (%$)', (_code, _severity, document) => {
  const fix = check(document)[0]?.fix;
  expect(fix && check(applyFix(document, structuredClone(fix)))).toEqual([]);
});

describe('no problem', () => {
  it.each([
    ['a spare state', withSound([])],
    ['an action that leaves neutral', withSound([action(4, NEUTRAL, 1)])],
    [
      'two calls that meet',
      withSound([container(4, 'play 5\nplay 6'), container(5, 'play 6'), container(6)]),
    ],
    ['a route to the action itself', scripted('routeTo 4')],
    ['a new action that a route takes', withSound([], { actions: { 0: { added: true } } })],
    [
      'a new action that a script calls',
      withSound([container(4, 'play 5'), container(5)], { actions: { 5: { added: true } } }),
    ],
    ['a deleted state', deleteState(withSound([], { states: { 3: { name: 'gone' } } }), 3)],
  ])('for %s', (_, document) => {
    expect(check(document)).toEqual([]);
  });

  it('for an unflagged link under the rule "any"', () => {
    expect(checkDocument(withSound([action(4, 1, 4), action(5, 4, 1)]), 'any', null)).toEqual([]);
  });

  it('for high frames when there are none to compare with', () => {
    expect(checkDocument(scripted('frames 5..5000'), 'flagged', null)).toEqual([]);
  });
});

it('lists errors first', () => {
  expect(
    check(withSound([link(4, 1, 2), container(5, 'frames 45..55\nplay 77')])).map(
      ({ severity }) => severity,
    ),
  ).toEqual(['error', 'warning', 'warning']);
});

it('gives many findings of one kind as one, apart from the user’s own', () => {
  const ends = [4, 5, 6, 7, 8].map((state) => link(state, 1, state));
  expect(
    check(withSound(ends, { states: { 8: { name: 'mine' } } })).map(({ place }) => place.states),
  ).toEqual([[8], [4, 5, 6, 7]]);
});

it('counts the routes that are too long', () => {
  expect(check(documentOf(ring))[0]?.message).toMatch(/^7 routes take more than 5 hops/);
});

describe('checking again', () => {
  it('finds the fault that an unchanged action gets from a deleted callee, or from other frames', () => {
    const caller = container(4, 'play 5\nframe 70');
    const codes = (actions: Action[], frames = FRAMES) =>
      checkDocument(withSound(actions), 'flagged', frames).map(({ code }) => code);
    expect(codes([caller, container(5)])).toEqual([]);
    expect(codes([caller])).toEqual(['missing-action']);
    expect(codes([caller, container(5)], { animationEnds: [50] })).toEqual(['frames-out-of-range']);
  });

  it('can leave the checks over pairs for later', () => {
    const document = documentOf([...ring, container(20, 'play 99')]);
    const codes = (scope) =>
      checkDocument(document, 'flagged', FRAMES, null, scope).map(({ code }) => code);
    expect(codes('everything')).toEqual(['missing-action', 'long-route']);
    expect([codes('linear'), codes('all-pairs')]).toEqual([['missing-action'], ['long-route']]);
  });
});
