import assert from 'node:assert/strict';
import lzutf8 from 'lzutf8';
import { checkClips } from '../../../engine/checks/clips.ts';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { addBbmodelAnimations } from '../../../formats/bbmodel/add-animations.ts';
import { Molang } from '../../../formats/bbmodel/molang/evaluate.ts';
import { readBbmodel } from '../../../formats/bbmodel/read.ts';
import { addGltfAnimations } from '../../../formats/gltf/add-animations.ts';
import { asOneGlb } from '../../../formats/gltf/one-file.ts';
import { describeForeign } from '../../../formats/identify/foreign.ts';
import { kindOf } from '../../../formats/identify/kind.ts';
import type { LoadedModel } from '../../../formats/model/loaded.ts';
import { packModel, unpackModel } from '../../../formats/model/pack.ts';
import { parseEventClipping, printEventClipping } from '../../../formats/sidecar/event-clipping.ts';
import { readSidecar } from '../../../formats/sidecar/read.ts';
import { exportSidecar, writeSidecar } from '../../../formats/sidecar/write.ts';
import { decodeText } from '../../../formats/text.ts';
import { Animator } from '../../../runtime/clips/animator.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { NO_SETTINGS } from '../../../runtime/clips/settings.ts';
import { writePng } from '../../../samples/pup/source/png.ts';
import { PNG, Tiny, dataUri, entriesIn, readBytes, turn } from '../../support/gltf.ts';
import { mutateBytes } from '../mutations/bytes.ts';
import { mutateJson } from '../mutations/json.ts';
import { mutateText } from '../mutations/text.ts';
import { jsons, readBack, textOf, texts, type Target } from '../target.ts';

const animated = new Tiny([{ name: 'root', children: [1] }, { scale: [1, 2, 1] }]).clip(
  'walk',
  [
    [0, 'translation', [0, 1], [0, 0, 0, 1, 0, 0]],
    [1, 'rotation', [0.5], [turn('x', 0), turn('y', 90), turn('z', 0)], 'CUBICSPLINE'],
  ],
  { loop: true, events: [{ name: 'step', time: 0.5 }] },
);

const morphed = new Tiny()
  .mesh(0, ['smile'])
  .clip('grin', [[0, 'weights', [0, 1], [0, 1], 'STEP']])
  .with((json, tiny) => {
    const indices = { bufferView: tiny.view(Uint8Array.of(1)), componentType: 5121 };
    json.accessors[1] = {
      componentType: 5126,
      type: 'VEC3',
      count: 3,
      sparse: { count: 1, indices, values: { bufferView: 1 } },
    };
  });

const skinned = new Tiny([{ skin: 0 }, { name: 'hip' }]).mesh().with((json, tiny) => {
  const [primitive] = json.meshes[0].primitives;
  Object.assign(primitive, { indices: tiny.accessor(Uint8Array.of(0, 1, 2), 'SCALAR'), mode: 5 });
  Object.assign(primitive.attributes, {
    JOINTS_0: tiny.accessor(new Uint8Array(12), 'VEC4'),
    WEIGHTS_0: tiny.accessor(new Uint8Array(12).fill(64), 'VEC4', { normalized: true }),
  });
  primitive.material = 0;
  json.bufferViews[0].byteStride = 12;
  Object.assign(json, {
    scenes: [{ nodes: [0, 1] }],
    skins: [{ joints: [1] }],
    images: [{ uri: dataUri(PNG) }],
    textures: [{ source: 0 }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  });
});

const GLTFS = [animated, morphed, skinned];

// prettier-ignore
const GLTF_WORDS = [
  'MAT4', 'MAT3', 'VEC2', 'SCALAR', 'STEP', 'CUBICSPLINE', 'scale', 'weights', 'byteOffset', 'byteStride',
  'children', 'skin', 'mesh', 'sparse', 'inverseBindMatrices', 'COLOR_0', 'NORMAL', 'packed', 'a.bin',
];

// prettier-ignore
const MOLANG_WORDS = [
  'q.anim_time', 'math.sin(q.anim_time*360)', 'math.die_roll(9,1,2)', 'math.pow(9,999)', 'v.a', 'v.a=',
  '1/0', '0/0', '??', '?', ':', '+1', '!', '&&', ';', 'return ', 'math.random', 'math.sqrt(-1)',
];

const key = (channel: string, time: number, x: unknown, interpolation: string) => ({
  channel,
  time,
  interpolation,
  data_points: [{ x, y: 1, z: 1 }],
});

const bbmodel = (version: string, element: object, keyframes: object[]) => ({
  meta: { format_version: version, box_uv: false },
  resolution: { width: 16, height: 16 },
  elements: [{ uuid: 'part', ...element }],
  outliner: [{ name: 'arm', uuid: 'arm', origin: [0, 1, 0], children: ['part'] }],
  animations: [{ name: 'wave', length: 0.1, loop: 'loop', animators: { arm: { keyframes } } }],
});

const CUBE = { from: [0, 0, 0], to: [4, 4, 4], faces: { up: { uv: [0, 0, 4, 4], texture: 0 } } };
const MESH = {
  type: 'mesh',
  vertices: { a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0], d: [1, 1, 0] },
  faces: { one: { vertices: ['a', 'b', 'c', 'd'], uv: { a: [0, 0] } } },
};

/** Sends a model as the editor gets it, then checks, poses and plays it. */
function use(model: LoadedModel): void {
  const { json, chunks } = packModel(model);
  const { skeleton } = unpackModel(json, new Uint8Array(Buffer.concat(chunks)).buffer);
  play(new ClipSet(skeleton, NO_SETTINGS));
}

/** A long clip's many keys would take the case's whole second to write and read back. */
const copiesOf = ({ skeleton }: LoadedModel) =>
  skeleton.animations
    .filter(({ seconds }) => seconds < 10)
    .slice(0, 1)
    .map((animation) => ({ ...animation, name: 'copy' }));

/** An export reads the file a second time, to add clips to it and to pack it. */
async function useGltf(file): Promise<void> {
  const model = await readBytes(file.bytes, file.name);
  use(model);
  asOneGlb({ ...file, bytes: addGltfAnimations(file, copiesOf(model)) }, []);
}

const BACKUP = `<lz>${lzutf8.compress(
  JSON.stringify(bbmodel('4.10', CUBE, [key('position', 0, 1, 'linear')])),
  { outputEncoding: 'StorageBinaryString' },
)}`;

function play(set: ClipSet): void {
  Array.from(checkClips(set));
  for (const clip of set.clips.slice(0, 3)) {
    clipPose(set, clip, clip.seconds / 2).worldMatrices();
    const animator = new Animator(set);
    animator.play(clip.key, {});
    animator.advance(0.05);
  }
}

export const { skeleton: TINY_SKELETON } = await animated.read();

export const MODEL_TARGETS: Record<string, Target> = {
  gltf: {
    seeds: GLTFS.map((tiny) => tiny.gltf()),
    mutate: mutateJson(GLTF_WORDS),
    run: ({ bytes }) => useGltf({ name: 'case.gltf', bytes }),
  },
  glb: {
    seeds: GLTFS.map((tiny) => tiny.glb()),
    // The JSON has a target of its own, so most changes go to the binary chunk at the end.
    mutate(bytes, dice) {
      const start = dice.oneIn(3) ? 0 : Math.max(0, bytes.indexOf('BIN\0') - 4);
      return Buffer.concat([bytes.subarray(0, start), mutateBytes(bytes.subarray(start), dice)]);
    },
    run: ({ bytes }) => useGltf({ name: 'case.glb', bytes }),
  },
  bbmodel: {
    seeds: jsons(
      {
        ...bbmodel('4.10', CUBE, [
          key('position', 0, 0, 'linear'),
          key('position', 0.1, '2', 'step'),
        ]),
        textures: [
          {
            source: `data:image/png;base64,${Buffer.from(writePng(1, () => [0, 0, 0])).toString('base64')}`,
          },
        ],
      },
      bbmodel('5.0', MESH, [
        key('rotation', 0, 0, 'catmullrom'),
        key('rotation', 0.1, 2, 'bezier'),
      ]),
      bbmodel('3.0', { ...CUBE, box_uv: true, inflate: 1, rotation: [0, 45, 0] }, [
        key('scale', 0, '1 + q.anim_time', 'linear'),
        { channel: 'sound', time: 0.05, data_points: [{ effect: 'step' }] },
      ]),
    ),
    mutate: mutateJson([
      ...MOLANG_WORDS,
      'bezier',
      'catmullrom',
      'timeline',
      'hitbox',
      'blend_weight',
    ]),
    run(file) {
      const model = readBbmodel(file);
      use(model);
      const text = addBbmodelAnimations(file, model.skeleton, copiesOf(model));
      readBack(() => readBbmodel({ name: 'baked', bytes: Buffer.from(text) }));
    },
  },
  backup: {
    seeds: texts(BACKUP),
    mutate: (bytes, dice) => (dice.oneIn(2) ? mutateBytes : mutateText(['<lz>']))(bytes, dice),
    run: (file) => use(readBbmodel(file)),
  },
  identify: {
    seeds: [
      GLTFS[0].glb(),
      GLTFS[0].gltf(),
      ...texts(
        BACKUP,
        'scp 1\nstates 3',
        'Kaydara FBX Binary  \0',
        '<?xml version="1.0"?><COLLADA version="1.4">',
      ),
      ...jsons({ format_version: '1.12.0', 'minecraft:geometry': [] }, bbmodel('4.10', CUBE, [])),
    ],
    mutate: (bytes, dice) => (dice.oneIn(2) ? mutateBytes : mutateText(GLTF_WORDS))(bytes, dice),
    run: (file) => (kindOf(file) ?? describeForeign(file)) !== null,
  },
  event: {
    seeds: texts(printEventClipping({ name: 'step', time: 0.25 })),
    mutate: mutateJson(['name', 'time']),
    run: (file) => parseEventClipping(textOf(file)) !== null,
  },
  molang: {
    seeds: texts(
      'Math.sin(q.anim_time * 60) + (1.5f - .5) / -2',
      't.a = 2; v.b = temp.a * 3; v.b > 1 && !0 ? { return v.c ?? 4; } : 2; return 9;',
      'math.die_roll_integer(3, 2, 2) + math.lerprotate(350, 10, 0.25) * math.ease_out_quad(0, 8, 0.5)',
    ),
    mutate: mutateText(MOLANG_WORDS),
    run(file) {
      const { value, fault } = new Molang(new Map()).evaluate(textOf(file), 0.5);
      assert.equal(typeof value, 'number');
      return fault === null;
    },
  },
  sidecar: {
    seeds: texts(
      '{"clips": {"walk": {"seconds": 1, "loop": true, "events": {"left": 0.25, "right": 0.75}}}}',
      '{\n  // Ours\n  "clips": {\n    "walk": { "events": [{ "time": 0.3, "name": "hit", "power": 2 }] },\n    "gone": {},\n  }\n}',
    ),
    mutate: mutateJson(['walk', 'seconds', 'loop', 'events', 'clips', '/* */', '//']),
    run(file) {
      const [{ entries }, text] = [readSidecar(file), decodeText(file)];
      assert.ok(writeSidecar(text, entries) === text, 'Saving with no edit changed the text');
      const set = new ClipSet(TINY_SKELETON, { ...NO_SETTINGS, entries });
      readBack(() => entriesIn(exportSidecar(text, set)));
      play(set);
    },
  },
};
