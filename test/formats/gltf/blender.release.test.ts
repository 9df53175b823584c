import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkClips } from '../../../engine/checks/clips.ts';
import type { Problem } from '../../../engine/checks/problem.ts';
import type { LoadedModel } from '../../../formats/model/loaded.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { morphNames, sizeOf } from '../../../runtime/clips/model.ts';
import { Pose, originOf } from '../../../runtime/clips/pose.ts';
import { sampleInto } from '../../../runtime/clips/sample.ts';
import { BLENDER, runInBlender } from '../../support/blender.ts';
import { PUP, setOf } from '../../support/gltf.ts';

/** Two exports of the pup, and what Blender calls the settings that differ between them. */
interface Case {
  before: string;
  after: string;
  labels: string[];
}

async function problemsOf(path: string): Promise<Problem[]> {
  const model = await readModel(path);
  const hasRun = model.skeleton.animations.some(({ name }) => name === 'run');
  return [...model.findings, ...checkClips(setOf(model, hasRun ? { run: { loop: true } } : {}))];
}

const verticesOf = ({ surface }: LoadedModel): number =>
  surface.parts
    .flatMap(({ primitives }) => primitives)
    .reduce((sum, { positions }) => sum + positions.length / 3, 0);

function headAt({ skeleton }: LoadedModel, clip: string, time: number): number[] {
  const { tracks } = skeleton.animations.find(({ name }) => name === clip);
  const worlds = sampleInto(new Pose(skeleton), tracks, time).worldMatrices();
  return originOf(worlds[skeleton.nodes.findIndex(({ name }) => name === 'head')]);
}

describe.skipIf(!BLENDER)('the pup, exported from Blender', () => {
  let folder: string;
  let cases: Record<string, Case>;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'segue-blender-'));
    const script = join(import.meta.dirname, 'blender-cases.py');
    await runInBlender(script, PUP, folder);
    cases = JSON.parse(readFileSync(join(folder, 'cases.json'), 'utf8'));
  }, 180_000);
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  it.each([
    ['camera', 'camera'],
    ['light', 'light'],
    ['loose', 'not-triangles'],
    ['jpeg-setting', 'image-format'],
    ['jpeg-file', 'image-format'],
    ['outside', 'path-outside'],
    ['outside-binary', 'path-outside'],
    ['weights', 'too-many-weights'],
    ['bones', 'too-many-bones'],
    ['early-keys', 'keys-before-zero'],
    ['late-keys', 'loop-pause'],
  ])('in the case %s, is cured of %s by settings that the problem names', async (name, code) => {
    const { before, after, labels } = cases[name];
    const problem = (await problemsOf(before)).find((one) => one.code === code);
    expect(problem).toBeDefined();
    // Blender's versions differ in their capitals.
    for (const label of labels)
      expect(problem.message.toLowerCase()).toContain(label.toLowerCase());
    expect(await problemsOf(after)).toEqual([]);
  });

  it('is decimated only with Apply Modifiers, which costs its shape keys', async () => {
    const { before, after, labels } = cases.decimated;
    const [whole, decimated] = await Promise.all([before, after].map(readModel));
    expect(labels).toEqual(['Apply Modifiers']);
    expect(verticesOf(decimated)).toBeLessThan(0.75 * verticesOf(whole));
    expect(morphNames(whole.skeleton)).not.toEqual([]);
    expect(morphNames(decimated.skeleton)).toEqual([]);
  });

  it('has its clips once Animation is ticked, and moves as it did', async () => {
    const [bare, exported, pup] = await Promise.all(
      [cases.clips.before, cases.clips.after, PUP].map(readModel),
    );
    expect(bare.skeleton.animations).toEqual([]);
    expect(await problemsOf(cases.clips.after)).toEqual([]);
    expect(exported.skeleton.animations).toHaveLength(pup.skeleton.animations.length);
    for (const { name } of pup.skeleton.animations) {
      const [wanted, found] = [pup, exported].map((model) => headAt(model, name, 0.2));
      const distance = Math.hypot(...wanted.map((part, axis) => part - found[axis]));
      expect(distance, name).toBeLessThan(0.001 * sizeOf(pup.skeleton));
    }
  });
});
