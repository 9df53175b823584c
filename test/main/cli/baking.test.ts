import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { describe, expect, it } from 'vitest';
import { clipPose, loopMismatch } from '../../../engine/clips/mismatch.ts';
import { performerFor } from '../../../engine/clips/placing.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import { load } from '../../../main/cli/load.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { originOf } from '../../../runtime/clips/pose.ts';
import { segue, segueJson } from '../../support/command-line.ts';
import { REAL_DATA, REPOSITORY } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { Tiny, turn } from '../../support/gltf.ts';
import { KETTLE, key, living, poseGap } from '../../support/kettle.ts';
import { builtCopy, filmClip, gaitsIn, tourArguments, worstJolt } from '../../support/takes.ts';

const HOGLET = join(REPOSITORY, 'samples', 'hoglet', 'models', 'hoglet.bbmodel');

async function built(source) {
  const folder = temporaryFolder();
  return { path: await builtCopy(source, folder, segue), folder, out: join(folder, 'out') };
}

async function complaintsOf(path) {
  const { issues } = await validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity < 2).map(({ code }) => code);
}

describe('export baked', () => {
  it('adds a clip for each transition, from the end of one loop to the start of the next', async () => {
    const { path, out } = await built(KETTLE);
    const { code, json } = await segueJson('export', 'baked', path, '--out', out);
    const [{ clips: own }, { clips: baked }] = [
      await load(path),
      await load(join(out, 'kettle.glb')),
    ];
    expect([code, baked.keys.slice(0, 10)]).toEqual([0, own.keys]);
    expect(await complaintsOf(join(out, 'kettle.glb'))).toEqual([]);
    for (const [from, to] of [
      ['Walk', 'Run'],
      ['Run', 'Walk'],
      ['Idle', 'Sit'],
      ['Sit', 'Idle'],
    ]) {
      const [first, between, last] = [key(from), `${from}_to_${to}`, key(to)].map((name) =>
        baked.find(name),
      );
      expect(
        poseGap(clipPose(baked, first, first.seconds), clipPose(baked, between, 0)),
      ).toBeLessThan(1e-3);
      expect(
        poseGap(clipPose(baked, between, between.seconds), clipPose(baked, last, 0)),
      ).toBeLessThan(1e-3);
      expect(json.notes).toContain(
        `Play "${between.key}" as a pass of "${first.key}" ends, and then "${last.key}" from its start.`,
      );
    }
    expect(baked.find('Walk_to_Run').loop).toBe(false);
  });

  it('bakes the poses that the preview shows', async () => {
    const { path, out } = await built(KETTLE);
    await segue('export', 'baked', path, '--out', out);
    const [{ clips, document }, { clips: baked }] = [
      await load(path),
      await load(join(out, 'kettle.glb')),
    ];
    const request = { from: 1, pushes: [{ action: 0 }], rule: 'flagged', seed: 1 };
    const performer = performerFor(
      playThrough(document.controller, request, clipRig(clips)),
      clips,
    );
    for (const time of [0.05, 0.1, 0.2]) {
      performer.runTo(time);
      expect(
        poseGap(performer.animator.pose(), clipPose(baked, baked.find('Sit_to_Idle'), time)),
      ).toBeLessThan(2e-3);
    }
  });

  it('adds a closed loop beside the one with the seam', async () => {
    const folder = temporaryFolder();
    const sway = [[0, 'rotation', [0, 0.5, 1], [turn('z', 0), turn('z', 20), turn('z', 2)]]];
    writeFileSync(join(folder, 'a.glb'), new Tiny().mesh().clip('idle', sway).glb());
    await segue('build', join(folder, 'a.glb'));
    await segue('export', 'baked', join(folder, 'a.glb'), '--out', join(folder, 'out'));
    const { clips } = await load(join(folder, 'out', 'a.glb'));
    expect(
      clips.clips.map((clip) => [clip.key, clip.loop, loopMismatch(clips, clip).worst < 1e-4]),
    ).toEqual([
      ['idle', true, false],
      ['idle_closed', true, true],
    ]);
  });

  it('keeps all else of a Blockbench model', async () => {
    const [path, out] = [HOGLET, temporaryFolder()];
    await segue('export', 'baked', path, '--out', out);
    const [before, after] = [path, join(out, 'hoglet.bbmodel')].map((one) =>
      JSON.parse(readFileSync(one, 'utf8')),
    );
    expect(after.animations.length).toBeGreaterThan(before.animations.length);
    expect({ ...after, animations: after.animations.slice(0, before.animations.length) }).toEqual(
      before,
    );
  });

  it('never replaces the model itself, even with --force', async () => {
    const { path, folder } = await built(KETTLE);
    expect(await segue('export', 'baked', path, '--out', folder, '--force')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('the model itself'),
    });
    expect(readFileSync(path).equals(readFileSync(KETTLE))).toBe(true);
  });
});

describe('export take', () => {
  it('plays in three.js as the run did, with its travel', async () => {
    const { path, out } = await built(KETTLE);
    await segue(
      'export',
      'take',
      path,
      '--ticks',
      '60',
      '--set',
      'speed=1.5',
      'hit=true',
      '--out',
      out,
    );
    const take = join(out, 'kettle_take.glb');
    expect(await complaintsOf(take)).toEqual([]);
    const film = await filmClip(take, 'take');
    const { document, clips: set } = await load(path);
    const run = living({ document, set }, [0, 'speed', 1.5], [0, 'hit', true]);
    for (const tick of [3, 12, 59]) {
      const { animator, travel } = run.to(tick + 1).performer;
      animator
        .pose()
        .worldMatrices()
        .forEach((world, node) =>
          originOf(world).forEach((part, axis) =>
            expect(film[3 * tick][node][12 + axis]).toBeCloseTo(part + travel[axis], 3),
          ),
        );
    }
    expect(run.performer.travel[2]).toBeGreaterThan(3);
  });

  it('takes a route, and a Blockbench model as glTF', async () => {
    const out = temporaryFolder();
    expect(
      (await segue('export', 'take', HOGLET, '--from', 'stand', '--push', 'sleep', '--out', out))
        .code,
    ).toBe(0);
    const { skeleton, surface } = await readModel(join(out, 'hoglet_take.glb'));
    expect(await complaintsOf(join(out, 'hoglet_take.glb'))).toEqual([]);
    expect([skeleton.animations.map(({ name }) => name), surface.images.length > 0]).toEqual([
      ['take'],
      true,
    ]);
  });

  it('holds the files that a .gltf reads', async () => {
    const [folder, tiny] = [temporaryFolder(), new Tiny().mesh().slide('walk')];
    writeFileSync(join(folder, 'a.gltf'), tiny.gltf('my%20keys.bin'));
    writeFileSync(join(folder, 'my keys.bin'), tiny.binary);
    await segue('build', join(folder, 'a.gltf'));
    await segue(
      'export',
      'take',
      join(folder, 'a.gltf'),
      '--ticks',
      '5',
      '--out',
      join(folder, 'out'),
    );
    expect(await readModel(join(folder, 'out', 'a_take.glb'))).toMatchObject({
      gap: null,
      resources: [],
    });
    expect(await complaintsOf(join(folder, 'out', 'a_take.glb'))).not.toContain('DATA_URI_GLB');
  });

  it.each([
    [[], '--ticks'],
    [['--ticks', '99999'], 'from 1 to 6000'],
    [['--ticks', '5', '--set', 'sped=1'], 'Did you mean'],
    [['--ticks', '5', '--push', 'Sit'], 'for a run'],
  ])('refuses %j', async (words, message) => {
    const { path, out } = await built(KETTLE);
    expect(await segue('export', 'take', path, '--out', out, ...words)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  });

  for (const source of [
    KETTLE,
    ...[
      'characters/Fighter.glb',
      'characters/Rat.glb',
      'gltf/QuaterniusWolf.glb',
      'gltf/Fox.glb',
      'gltf/Mesh2Motion_fox.glb',
    ].map((name) => join(REAL_DATA, name)),
  ])
    it.skipIf(!existsSync(source))(
      `takes ${basename(source)} through its gaits as smoothly as its clips move`,
      async () => {
        const { path, folder } = await built(source);
        const loaded = await load(path);
        const [gaits, bones] = [gaitsIn(loaded), bonesOf(loaded.clips.skeleton)];
        await segue(...tourArguments(path, gaits, folder));
        const take = path.replace('.glb', '_take.glb');
        const own = await Promise.all(
          gaits.map(async ({ clip }) => worstJolt(await filmClip(path, clip), bones)),
        );
        expect(worstJolt(await filmClip(take, 'take'), bones) / Math.max(...own)).toBeLessThan(1.5);
        const known = await complaintsOf(path);
        expect((await complaintsOf(take)).filter((code) => !known.includes(code))).toEqual([]);
      },
    );
});
