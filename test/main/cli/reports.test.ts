import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { controllerFile, segue, segueJson } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { SAMPLE_FOLDER } from '../../support/data.ts';
import { copyOfSample } from '../../support/folders.ts';

const act = (heading: string, script = 'frame 0') => `action ${heading}\n  script\n    ${script}\n`;
const LINE = act('0 from 1 to 2 flagged', 'frames 3..1') + act('1 from 2 to 3 flagged');

describe('inspect', () => {
  it('counts, given the project', async () => {
    expect(await segueJson('inspect', join(SAMPLE_FOLDER, 'mouse.segue.json'))).toMatchObject({
      code: 0,
      json: { states: 11, neutral: 5, wildcard: 0, actions: 44, scripts: 50 },
    });
  });
});

describe('route', () => {
  it('gives the hops alone and both ends, by name', async () => {
    expect(await segueJson('route', SAMPLE, '--from', 'Running', '--action', 'listen')).toEqual({
      code: 0,
      json: { found: true, actions: [2, 15], states: [7, 9, 4] },
    });
  });

  it('is found, with no actions, where none is needed', async () => {
    expect(await segueJson('route', SAMPLE, '--from', '7', '--action', '29')).toMatchObject({
      code: 0,
      json: { found: true, actions: [] },
    });
  });

  it('exits with 1 when there is none', async () => {
    expect(
      await segueJson('route', controllerFile(LINE), '--from', '3', '--to', '1'),
    ).toMatchObject({ code: 1, json: { found: false, actions: [] } });
  });

  it('explains itself in text, under the rule asked for', async () => {
    const file = controllerFile(LINE + act('2 from 1 to 2'));
    const { stdout } = await segue('route', file, '--from', '1', '--to', '3', '--rule', 'any');
    expect(stdout).toMatch(
      /2 hops.*action 2.*not action 0: earlier in the file.*--rule flagged: 0, 1/s,
    );
  });

  it('uses a breed and its parent together', async () => {
    const { json } = await segueJson(
      'route',
      controllerFile(act('9 from 3 to 1 flagged')),
      '--parent',
      controllerFile(LINE),
      '--from',
      '2',
      '--to',
      '1',
    );
    expect(json).toMatchObject({ actions: [1, 9] });
  });
});

describe('routes', () => {
  it('lists every pair that has one', async () => {
    const file = controllerFile(LINE);
    expect((await segue('routes', file)).stdout).toBe('1 2 0\n1 3 0 1\n2 3 1\n');
    expect((await segueJson('routes', file)).json).toContainEqual({
      from: 1,
      to: 3,
      actions: [0, 1],
    });
  });
});

describe('trace', () => {
  it('lists plays in order of starting, with their own frames', async () => {
    const file = controllerFile(LINE + act('2 from 0 to 0', 'play 1\n    layer 0 1 0'));
    expect(await segueJson('trace', file, '--from', '1', '--push', '2')).toMatchObject({
      code: 0,
      json: {
        played: [
          { action: 2, script: 0, depth: 0, transition: false, frames: [] },
          { action: 0, script: 0, depth: 1, transition: true, frames: [3, 2, 1] },
          { action: 1, script: 0, depth: 1, transition: false, frames: [0] },
          { action: 0, script: 0, depth: 1, transition: false, frames: [3, 2, 1] },
        ],
        state: 3,
      },
    });
  });

  it('forces the first push only, and has 1 as its default seed', async () => {
    const file = controllerFile(`action 0 from 1 to 1\n${'  script\n'.repeat(20)}`);
    const scripts = async (...more: string[]) => {
      const { json } = await segueJson('trace', file, '--from', '1', '--push', '0,0,0,0', ...more);
      return (json as { played: { script: number }[] }).played.map(({ script }) => script);
    };
    const [plain, forced, reseeded] = await Promise.all([
      scripts(),
      scripts('--seed', '1', '--script', '19'),
      scripts('--seed', '2'),
    ]);
    expect(forced).toEqual(plain.with(0, 19));
    expect(reseeded).not.toEqual(plain);
  });

  it('shows a jump as a finding', async () => {
    expect(await segue('trace', controllerFile(LINE), '--from', '3', '--push', '0')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('jumps'),
    });
  });

  it('cuts an endless loop and marks it', async () => {
    const file = controllerFile(act('0 from 1 to 1', 'loop 999\n      frames 0..999'));
    expect((await segue('trace', file, '--from', '1', '--push', '0')).stdout).toContain(
      'Cut at the limit of 1,000,000 steps',
    );
  });
});

describe('check', () => {
  it('exits with 1 for an error in any file, and names the file', async () => {
    const file = controllerFile(act('0 from 1 to 1', 'play 8'));
    expect(await segueJson('check', SAMPLE, file)).toMatchObject({
      code: 1,
      json: {
        problems: [
          {
            severity: 'error',
            code: 'missing-action',
            message: expect.stringContaining('action 8'),
            file,
          },
        ],
      },
    });
  });

  it('uses the frames beside the file, and exits with 0 for warnings', async () => {
    const file = join(copyOfSample(), 'other.scp.txt');
    writeFileSync(file, readFileSync(controllerFile(act('0 from 1 to 1', 'frames 230..240'))));
    expect(await segueJson('check', file)).toMatchObject({
      code: 0,
      json: { problems: [{ code: 'frames-across-animations' }] },
    });
  });

  it('warns of frames that the project names and that are gone', async () => {
    const folder = copyOfSample();
    rmSync(join(folder, 'mouse.bhd'));
    expect((await segueJson('check', join(folder, 'mouse.scp'))).json).toMatchObject({
      problems: [{ code: 'unreadable-companion' }],
    });
  });
});

describe('diff', () => {
  const source = join(SAMPLE_FOLDER, 'source', 'controller.scp.txt');

  it('exits with 0 for an SCP and its text', async () => {
    expect(await segue('diff', SAMPLE, source)).toMatchObject({
      code: 0,
      stdout: 'No differences.\n',
    });
  });

  it('gives ids, and null for no route', async () => {
    const changed = controllerFile(act('0 from 1 to 2 flagged') + act('2 from 1 to 3 flagged'));
    expect(await segueJson('diff', controllerFile(LINE), changed)).toMatchObject({
      code: 1,
      json: {
        actions: { added: [2], removed: [1], changed: [0] },
        routes: [
          { from: 1, to: 3, before: [0, 1], after: [2] },
          { from: 2, to: 3, before: [1], after: null },
        ],
      },
    });
  });

  it('warns that the other file may be another species', async () => {
    const other = controllerFile('');
    writeFileSync(other, readFileSync(source, 'utf8').replace(/^neutral .*$/m, 'neutral 3'));
    expect((await segue('diff', SAMPLE, other)).stdout).toMatch(/^These may be different species/);
    expect((await segueJson('diff', SAMPLE, other)).json.notes).toHaveLength(1);
    expect((await segueJson('diff', SAMPLE, source)).json.notes).toBeUndefined();
  });

  it('explains an edit in words', async () => {
    const edited = controllerFile('');
    writeFileSync(
      edited,
      readFileSync(source, 'utf8').replace('run from running', 'run from dangling'),
    );
    expect((await segue('diff', SAMPLE, edited)).stdout).toMatch(
      /action 1 \(run\).*Each push now goes through .*dangling/,
    );
  });
});
