import { readFileSync } from 'node:fs';
import { WebIO } from '@gltf-transform/core';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { pupFiles } from '../../samples/pup/source/model.ts';
import { RUN, WALK } from '../../samples/pup/source/motion/gaits.ts';
import { at, range } from '../../samples/pup/source/numbers.ts';
import { BONES, LEGS, placeOf } from '../../samples/pup/source/skeleton.ts';

type Settings = Record<string, { loop: boolean; events?: Record<string, number> }>;
type Pose = Record<string, number[]>;

const committed = (name: string): Buffer =>
  readFileSync(new URL(`../../samples/pup/${name}`, import.meta.url));

const glb = new Uint8Array(committed('pup.glb'));
const model = (await new WebIO().readBinary(glb)).getRoot();
const { clips } = JSON.parse(committed('pup_clips.json').toString()) as { clips: Settings };
const names = Object.keys(clips);

/** A clip's keys, by "node.path". */
function tracksOf(clip: string): [string, number[][]][] {
  const animation = model.listAnimations().find((each) => each.getName() === clip);
  if (!animation) throw new RangeError(`No clip ${clip}`);
  return animation.listChannels().map((channel) => {
    const count = channel.getSampler()?.getInput()?.getCount() ?? 0;
    const values = [...(channel.getSampler()?.getOutput()?.getArray() ?? [])];
    const width = values.length / count;
    return [
      `${channel.getTargetNode()?.getName()}.${channel.getTargetPath()}`,
      range(count).map((key) => values.slice(key * width, (key + 1) * width)),
    ];
  });
}

/** A constant track has only two keys, which stand for all the others. */
function poseAt(clip: string, key: number): Pose {
  return Object.fromEntries(
    tracksOf(clip).map(([name, keys]) => [name, keys.at(key) ?? at(keys, 0)]),
  );
}

function placeIn(pose: Pose, bone: string): Vector3 {
  for (const node of model.listNodes()) {
    const [translation, rotation] = ['translation', 'rotation'].map(
      (path) => pose[`${node.getName()}.${path}`],
    );
    if (translation) node.setTranslation(translation as [number, number, number]);
    if (rotation) node.setRotation(rotation as [number, number, number, number]);
  }
  const node = model.listNodes().find((each) => each.getName() === bone);
  return new Vector3(...(node?.getWorldTranslation() ?? []));
}

describe('the sample pup', () => {
  it('is committed as samples/pup/source/generate.ts builds it', async () => {
    const stale = [...(await pupFiles())].filter(([name, bytes]) => !committed(name).equals(bytes));
    expect(stale.map(([name]) => name)).toEqual([]);
  });

  it('is small, valid glTF', async () => {
    const { issues } = await validateBytes(glb);
    expect(issues.messages).toEqual([]);
    expect(glb.length).toBeLessThan(600_000);
  });

  it('names its morph targets and lists every clip', () => {
    const targets = at(at(model.listMeshes(), 0).listPrimitives(), 0).listTargets();
    expect(targets.map((target) => target.getName())).toEqual(['blink', 'inhale']);
    expect(model.listAnimations().map((animation) => animation.getName())).toEqual(names);
  });

  it.each(names.filter((name) => clips[name]?.loop))('closes the loop %s', (name) => {
    expect(poseAt(name, -1)).toEqual(poseAt(name, 0));
  });

  it.each(names.filter((name) => !clips[name]?.loop))('joins %s to its loops', (name) => {
    const [from = 'idle', to = 'idle'] = name.includes('_to_') ? name.split('_to_') : [];
    const travel = name === 'lunge' ? Math.fround(1.2) : 0;
    expect(poseAt(name, 0)).toEqual(poseAt(from, 0));
    expect(poseAt(name, -1)).toEqual({ ...poseAt(to, 0), 'root.translation': [0, 0, travel] });
  });

  it('keys every bone, except in overlays', () => {
    const nodesOf = (clip: string): Set<string> =>
      new Set(tracksOf(clip).map(([name]) => at(name.split('.'), 0)));
    expect(nodesOf('idle')).toEqual(new Set([...BONES, 'pup']));
    expect(nodesOf('breathe')).toEqual(new Set(['chest']));
    expect(nodesOf('look_around')).toEqual(new Set(['neck', 'head', 'ear_l', 'ear_r']));
  });

  it.each([
    ['walk', WALK],
    ['run', RUN],
  ] as const)('plants each paw of %s from its step event on', (name, gait) => {
    const keys = Math.round(gait.seconds * 40);
    for (const leg of LEGS) {
      const landing = Math.round((clips[name]?.events?.[`step_${leg}`] ?? NaN) * 40);
      const paw = (key: number): Vector3 =>
        placeIn(poseAt(name, (landing + key) % keys), `paw_${leg}`);
      const floor = placeOf(`paw_${leg}`).y;
      for (const key of range(Math.round(gait.stance * keys) + 1)) {
        expect(paw(key).y).toBeCloseTo(floor, 3);
        expect(paw(0).z - paw(key).z).toBeCloseTo((gait.speed * key) / 40, 3);
      }
      expect(paw(keys - 1).y).toBeGreaterThan(floor + 0.005);
    }
  });
});
