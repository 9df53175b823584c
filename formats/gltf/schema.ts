import { z } from 'zod';
import { lengthWithin } from '../json.ts';

const index = z.int().nonnegative();
const numbers = (length: number): z.ZodOptional<z.ZodArray<z.ZodNumber>> =>
  z
    .array(z.number())
    .check(lengthWithin(length, length, `expected ${length} numbers`))
    .optional();
const list = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).default(() => []);

export const COMPONENT_BYTES = new Map([
  [5120, 1],
  [5121, 1],
  [5122, 2],
  [5123, 2],
  [5125, 4],
  [5126, 4],
]);
export const MODES = { triangles: 4, strip: 5, fan: 6 };
export const ELEMENT_WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 };

const componentType = z.int().refine((type) => COMPONENT_BYTES.has(type), 'not a component type');
const inView = { bufferView: index, byteOffset: index.default(0) };
const inBuffer = { buffer: index, byteOffset: index.default(0), byteLength: index };
const attributes = z.record(z.string(), index);
const pair = z.tuple([z.number(), z.number()]);
const textureTransform = z.object({
  scale: pair.default([1, 1]),
  rotation: z.number().default(0),
  offset: pair.default([0, 0]),
  texCoord: index.optional(),
});
const textureUse = z
  .object({
    index,
    texCoord: index.default(0),
    extensions: z.object({ KHR_texture_transform: textureTransform.optional() }).optional(),
  })
  .optional();
const source = z.object({ source: index.optional() }).optional();
const meshopt = z
  .object({
    ...inBuffer,
    count: index,
    byteStride: index,
    mode: z.enum(['ATTRIBUTES', 'TRIANGLES', 'INDICES']),
    filter: z.enum(['NONE', 'OCTAHEDRAL', 'QUATERNION', 'EXPONENTIAL', 'COLOR']).optional(),
  })
  .optional();

/** The part of glTF 2.0 that Segue reads. Whatever else a file holds is dropped here, unread. */
export const gltfSchema = z.object(
  {
    asset: z.object(
      { version: z.string().regex(/^2\./, 'only glTF 2.0 can be read; export the model again') },
      'this is not a glTF file: it has no "asset"',
    ),
    extensionsUsed: list(z.string()),
    extensionsRequired: list(z.string()),
    extensions: z
      .object({ KHR_lights_punctual: z.object({ lights: list(z.unknown()) }).optional() })
      .optional(),
    cameras: list(z.unknown()),
    buffers: list(z.object({ uri: z.string().optional(), byteLength: index })),
    bufferViews: list(
      z.object({
        ...inBuffer,
        byteStride: z.int().min(4).max(252).optional(),
        extensions: z
          .object({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt })
          .optional(),
      }),
    ),
    accessors: list(
      z.object({
        ...inView,
        bufferView: index.optional(),
        componentType,
        normalized: z.boolean().optional(),
        count: index,
        type: z.enum(Object.keys(ELEMENT_WIDTHS) as (keyof typeof ELEMENT_WIDTHS)[]),
        sparse: z
          .object({
            count: index,
            indices: z.object({ ...inView, componentType }),
            values: z.object(inView),
          })
          .optional(),
      }),
    ),
    images: list(
      z.object({
        name: z.string().optional(),
        uri: z.string().optional(),
        bufferView: index.optional(),
      }),
    ),
    samplers: list(
      z.object({ magFilter: index.optional(), wrapS: index.optional(), wrapT: index.optional() }),
    ),
    textures: list(
      z.object({
        source: index.optional(),
        sampler: index.optional(),
        extensions: z.object({ EXT_texture_webp: source, KHR_texture_basisu: source }).optional(),
      }),
    ),
    materials: list(
      z.object({
        pbrMetallicRoughness: z
          .object({
            baseColorFactor: numbers(4),
            baseColorTexture: textureUse,
            metallicFactor: z.number().optional(),
            roughnessFactor: z.number().optional(),
            metallicRoughnessTexture: textureUse,
          })
          .optional(),
        normalTexture: textureUse,
        alphaMode: z.enum(['OPAQUE', 'MASK', 'BLEND']).default('OPAQUE'),
        alphaCutoff: z.number().default(0.5),
        doubleSided: z.boolean().default(false),
      }),
    ),
    meshes: list(
      z.object({
        name: z.string().optional(),
        weights: z.array(z.number()).optional(),
        extras: z.unknown().optional(),
        primitives: list(
          z.object({
            attributes,
            indices: index.optional(),
            material: index.optional(),
            mode: z.int().min(0).max(6).default(4),
            targets: list(attributes),
            extras: z.unknown().optional(),
            extensions: z
              .object({
                KHR_draco_mesh_compression: z.object({ bufferView: index, attributes }).optional(),
              })
              .optional(),
          }),
        ),
      }),
    ),
    skins: list(z.object({ joints: z.array(index), inverseBindMatrices: index.optional() })),
    nodes: list(
      z.object({
        name: z.string().optional(),
        children: list(index),
        mesh: index.optional(),
        skin: index.optional(),
        matrix: numbers(16),
        translation: numbers(3),
        rotation: numbers(4),
        scale: numbers(3),
        weights: z.array(z.number()).optional(),
      }),
    ),
    scene: index.optional(),
    scenes: list(z.object({ nodes: list(index) })),
    animations: list(
      z.object({
        name: z.string().optional(),
        extras: z.unknown().optional(),
        samplers: list(
          z.object({
            input: index,
            output: index,
            interpolation: z.enum(['STEP', 'LINEAR', 'CUBICSPLINE']).default('LINEAR'),
          }),
        ),
        channels: list(
          z.object({
            sampler: index,
            target: z.object({ node: index.optional(), path: z.string() }),
          }),
        ),
      }),
    ),
  },
  'this is not a glTF file: expected a JSON object',
);

export type Gltf = z.infer<typeof gltfSchema>;

export type TextureInfo = z.infer<typeof textureUse>;

export type BufferView = Gltf['bufferViews'][number];

export function compressionOf({ extensions }: BufferView): z.infer<typeof meshopt> {
  return extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;
}
