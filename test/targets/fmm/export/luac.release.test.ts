import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AWKWARD, graphNamed } from './awkward-names.ts';
import { exported, reopened, sample, type Graph } from './exports.ts';
import { chains, graphsOf, machines } from './generated-graphs.ts';

const hasLuac = spawnSync('luac5.2', ['-v']).status === 0;

describe.skipIf(!hasLuac)('Debian’s luac5.2', () => {
  const compiles = (input: string | undefined): true | string => {
    const { status, stderr, error } = spawnSync('luac5.2', ['-p', '-'], {
      input,
      encoding: 'utf8',
    });
    return status === 0 || (error?.message ?? stderr);
  };
  const accepts = (graph: Graph, species = 'critter'): void =>
    expect(compiles(reopened(exported(graph, { species })).modules[0]?.text)).toBe(true);

  it('refuses newer Lua', () => {
    expect(compiles('return 7 // 2')).toContain('unexpected symbol');
  });

  it.each([
    'hoglet/models/hoglet.bbmodel',
    'pup/pup.glb',
    'mouse/mouse.segue.json',
    'mouse/scavenger.segue.json',
  ])('accepts the export of %s', async (path) => accepts(await sample(path)));

  it('accepts awkward names', () => {
    for (const name of AWKWARD) accepts(graphNamed(name), name);
  });

  it('accepts generated graphs', () => {
    for (const graph of fc.sample(graphsOf(fc.oneof(machines, chains)), { seed: 6, numRuns: 30 }))
      accepts(graph);
  });
});
