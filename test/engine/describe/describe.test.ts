import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeCreature } from '../../../engine/describe/describe.ts';
import { briefOf } from '../../../engine/describe/description.ts';
import { postureGroups } from '../../../engine/describe/groups.ts';
import { searchDocument } from '../../../engine/describe/search.ts';
import { OPEN_SIEVE, choicesIn, sift } from '../../../engine/describe/sift.ts';
import { load, loadFrames } from '../../../main/cli/load.ts';
import { segueJson } from '../../support/command-line.ts';
import { action, container, controllerOf, documentOf } from '../../support/controllers.ts';
import { REAL_DATA, SAMPLE_FOLDER, hasRealData } from '../../support/data.ts';
import { ORANGE_SHORTHAIR } from '../../support/install.ts';

const MOUSE = join(SAMPLE_FOLDER, 'mouse.scp');
const CAT = join(REAL_DATA, 'petz/cat/CAT.scp');

describe('the sample mouse', async () => {
  const loaded = await load(MOUSE);
  const all = describeCreature(loaded.controller, await loadFrames(loaded), []);
  const named = (name) => all.actions.get(loaded.names.actions.numberOf(name));

  it('has the postures and deeds that its author named', () => {
    expect([all.states.get(9).text, all.states.get(2).posture, all.states.get(4).text]).toEqual([
      'standing',
      'upright',
      'standing · left paw raised',
    ]);
    expect(named('groom').text).toBe('upright · paw to mouth · 1.4 s');
    expect(named('hop').text).toContain('jumps');
    expect(named('get down').text).toMatch(/^upright → standing/);
    expect(named('show off').text).toMatch(/mostly 14$/);
    expect([briefOf(named('groom')), briefOf(all.states.get(9))]).toEqual([
      'paw to mouth · 1.4 s',
      'standing',
    ]);
  });

  it('is sifted by posture, tag and length, and by likeness', () => {
    const actions = [...all.actions.values()];
    const kept = (sieve) => sift(actions, { ...OPEN_SIEVE, ...sieve }).map(({ id }) => id);
    expect(kept({ posture: 'upright', tag: 'paw to mouth', length: '0.5 to 2 s' })).toEqual([
      14, 40,
    ]);
    expect(kept({ like: named('groom') }).slice(0, 4)).toEqual(expect.arrayContaining([14, 40]));
    expect(kept({ like: named('walk') }).indexOf(1)).toBeLessThan(
      kept({ like: named('groom') }).indexOf(1),
    );
    expect(choicesIn(actions)).toMatchObject({ tag: expect.arrayContaining(['jumps']), sound: [] });
  });

  it('is grouped by posture around its hubs, each state once', () => {
    const groups = postureGroups(loaded.controller, [...all.states.values()]);
    const placed = groups.flatMap(({ clusters }) =>
      clusters.flatMap(({ hub, members }) => [hub ?? [], members].flat()),
    );
    expect(placed.toSorted((one, other) => one - other)).toEqual([1, 2, 3, 4, 6, 7, 8, 9, 10]);
    expect([groups[0].posture, groups[0].states[0]]).toEqual(['standing', 9]);
  });

  it('is described and searched from the command line', async () => {
    const { json } = await segueJson('describe', MOUSE);
    expect(json.states[2]).toEqual({ id: 2, posture: 'upright', description: 'upright' });
    expect(json.actions[14].tags).toContain('paw to mouth');
    expect((await segueJson('find', MOUSE, 'washing')).json.actions.slice(0, 2)).toContain(14);
    expect((await segueJson('find', MOUSE, '1')).json.actions.slice(0, 2)).toEqual([1, 10]);
  });
});

it('follows sounds through calls and layers, with no frames, and ends on a cycle', () => {
  const actions = [
    container(0, 'play 1 2\nlayer 2 1 0'),
    action(1, 1, 1, 'frames 0..20'),
    container(2, 'sound 1'),
    container(3, 'play 3'),
  ];
  const all = describeCreature(controllerOf(...actions), null, [null, 'ms_lickgroom02']);
  expect(all.actions.get(0).text).toMatch(/^lickgroom · 2(\.1)? s · mostly 1$/);
  const found = (query, labels) =>
    searchDocument(documentOf(actions, labels), query, undefined, all).actions.map(({ id }) => id);
  expect([found('wash'), found('sound:lick')]).toEqual([
    [2, 0],
    [2, 0],
  ]);
  expect(found('wash', { actions: { 3: { name: 'wash up' } } })).toEqual([3, 2, 0]);
});

it.skipIf(!hasRealData)(
  'finds the real cat’s wash by its sound, and its sleep by its cues',
  async () => {
    const found = async (query) =>
      (await segueJson('find', ORANGE_SHORTHAIR, query, '--parent', CAT)).json.actions;
    for (const query of ['lick', 'wash', 'sound:lick'])
      expect((await found(query)).slice(0, 5)).toContain(680);
    expect((await found('sleep')).slice(0, 6)).toContain(284);
    const { states } = (await segueJson('describe', CAT)).json;
    expect([130, 116, 118, 101, 147].map((id) => states[id].posture)).toEqual([
      'standing',
      'sitting',
      'lying',
      'on back',
      'upright',
    ]);
  },
  30_000,
);
