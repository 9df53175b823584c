import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { checkClips } from '../../../engine/checks/clips.ts';
import { InputError } from '../../../engine/errors.ts';
import { encodeText } from '../../../formats/text.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { PNG, Tiny, hasRealModels, readBytes, realModel, setOf, turn } from '../../support/gltf.ts';

const RUNS = 600;

/** Has one of nearly everything. Accessor 0 holds the vertices, and 2 and 3 the first track. */
const whole = () =>
  new Tiny([{ name: 'root', children: [1] }, { name: 'bone' }, { name: 'skin', skin: 0 }])
    .mesh(2, ['smile'])
    .slide('walk')
    .clip('nod', [
      [1, 'rotation', [0, 1], [turn('x', 0), turn('x', 90)]],
      [2, 'weights', [0], [0, 1, 0], 'CUBICSPLINE'],
    ])
    .with((json, tiny) => {
      const [primitive] = json.meshes[0].primitives;
      primitive.indices = tiny.accessor(Uint16Array.of(0, 1, 2), 'SCALAR');
      primitive.attributes.JOINTS_0 = tiny.accessor(new Uint8Array(12).fill(1), 'VEC4');
      primitive.attributes.WEIGHTS_0 = tiny.accessor(Array(12).fill(0.25), 'VEC4');
      json.accessors[1].sparse = {
        count: 1,
        indices: { bufferView: tiny.view(Uint8Array.of(2)), componentType: 5121 },
        values: { bufferView: tiny.view(Float32Array.of(1, 2, 3)) },
      };
      json.skins = [{ joints: [0, 1] }];
      json.scenes = [{ nodes: [0, 2] }];
      json.images = [{ bufferView: tiny.view(PNG) }];
    });

/** The refusal's message, or null for a file that opens and plays. */
async function refusalOf(bytes: Uint8Array, name = 'tiny.glb'): Promise<string | null> {
  try {
    const set = setOf(await readBytes(bytes, name), { walk: { loop: true } });
    const animator = new Animator(set);
    set.keys.forEach((key, layer) => animator.play(key, { layer }));
    animator.advance(0.5);
    expect(
      animator
        .pose()
        .worldMatrices()
        .flatMap((world) => [...world]),
    ).not.toContain(NaN);
    expect([...checkClips(set)].map(({ message }) => message).join()).not.toContain('NaN');
    return null;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error).toMatchObject({ file: name, place: expect.any(String) });
    expect(error.reason).not.toMatch(/Cannot read|typed array|DataView|not a function/);
    return error.message;
  }
}

const setKeys =
  (...times) =>
  (json, tiny) =>
    (json.animations[0].samplers[0].input = tiny.accessor(times, 'SCALAR'));

it('opens the file that the others are broken from', async () => {
  expect(await refusalOf(whole().glb())).toBeNull();
});

it.each([
  ['a child that is not there', (json) => json.nodes[0].children.push(9), /nodes\[0\].*nodes\[9\]/],
  ['a cycle', (json) => (json.nodes[1].children = [0]), /nodes\[0\].*cycle/],
  [
    'a node with two parents',
    (json) => (json.nodes[2].children = [1]),
    /nodes\[1\].*more than once/,
  ],
  ['a negative index', (json) => (json.nodes[2].mesh = -1), /line 1.*nodes\.2\.mesh/],
  ['a count past its view', (json) => (json.accessors[0].count = 4e9), /accessors\[0\].*view/],
  [
    'a huge count with no view',
    (json) => json.accessors.push({ componentType: 5126, type: 'MAT4', count: 2 ** 40 }),
    /512 MB/,
  ],
  ['a view past its buffer', (json) => (json.bufferViews[0].byteOffset = 1e6), /bufferViews\[0\]/],
  [
    'a sampler that is not there',
    (json) => (json.animations[0].channels[0].sampler = 4),
    /animations\[0\].*sampler 4/,
  ],
  ['too few values', (json) => (json.accessors[3].count = 1), /walk.*2 keys/],
  ['keys out of order', setKeys(1, 0), /walk.*backwards/],
  ['a key that is no number', setKeys(0, NaN), /accessors\[\d+\].*not a number/],
  [
    'a vertex that is not there',
    (json, tiny) =>
      (json.meshes[0].primitives[0].indices = tiny.accessor(Uint8Array.of(0, 1, 3), 'SCALAR')),
    /meshes\[0\].*vertex 3/,
  ],
  ['a joint that is not there', (json) => json.skins[0].joints.pop(), /meshes\[0\].*joint 1/],
  [
    'a sparse index past the end',
    (json, tiny) => (json.accessors[1].sparse.indices.bufferView = tiny.view(Uint8Array.of(3))),
    /accessors\[1\].*sparse/,
  ],
  [
    'a buffer file that is not there',
    (json) => (json.buffers = [{ uri: 'gone.bin', byteLength: 1e4 }]),
    /buffers\[0\].*gone\.bin/,
  ],
  [
    'bad base64',
    (json) => (json.buffers = [{ uri: 'data:;base64,@', byteLength: 1e4 }]),
    /buffer 0.*base64/,
  ],
  ['glTF 1', (json) => (json.asset.version = '1.0'), /only glTF 2\.0/],
])('refuses %s', async (_, change, message) => {
  expect(await refusalOf(whole().with(change).glb())).toMatch(message);
});

it.each([
  ['', /empty/],
  ['[]', /not a glTF file/],
  ['{"asset": ', /line 1.*not valid JSON/],
  ['['.repeat(100_000), /limit of 200/],
  ['version https://git-lfs.github.com/spec/v1', /Git LFS/],
])('refuses text that is no model (%#)', async (text, message) => {
  expect(await refusalOf(encodeText(text), 'tiny.gltf')).toMatch(message);
});

it('refuses a file that is cut short anywhere', async () => {
  const bytes = whole().glb();
  for (let length = 0; length < bytes.length; length += length < 32 ? 1 : 37)
    expect(await refusalOf(bytes.subarray(0, length))).toMatch(/byte \d+/);
});

it('opens a chain of 20,000 nodes', async () => {
  const nodes = Array.from({ length: 20_000 }, (_, node) => ({ children: node ? [node - 1] : [] }));
  expect(await refusalOf(new Tiny(nodes).slide('walk').glb())).toBeNull();
});

it('opens or refuses with a cause, whichever value in the JSON changes', async () => {
  const values = [undefined, null, 0, 1, 2, 3, 7, -1, 0.5, 5121, 2 ** 32, 'VEC2', 'MAT3', [], {}];
  const pathsIn = (value, path = []) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [
          [...path, key],
          ...pathsIn(value[key], [...path, key]),
        ])
      : [];
  const paths = pathsIn(whole().json);
  const random = seededRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const outcomes = new Set();
  for (let run = 0; run < RUNS; run++) {
    const [tiny, path] = [whole(), pick(paths)];
    path.slice(0, -1).reduce((holder, key) => holder[key], tiny.json)[path.at(-1)] = pick(values);
    outcomes.add((await refusalOf(tiny.glb())) === null);
  }
  expect(outcomes.size).toBe(2);
});

async function expectToSurviveDamage(original: Uint8Array): Promise<void> {
  const random = seededRandom(2);
  let refused = 0;
  for (let run = 0; run < RUNS / 2; run++) {
    const bytes = Uint8Array.from(original);
    bytes[Math.floor(random() * bytes.length)] = random() * 256;
    if (await refusalOf(bytes)) refused++;
  }
  expect(refused).toBeGreaterThan(0);
}

it('opens or refuses with a cause, whichever byte changes', () =>
  expectToSurviveDamage(whole().glb()));

it.skipIf(!hasRealModels)('does so for a compressed model too', () =>
  expectToSurviveDamage(readFileSync(realModel('BoxMeshopt.glb'))),
);
