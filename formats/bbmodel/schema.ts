import { z } from 'zod';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { count } from '../../runtime/common/prose.ts';
import { lengthWithin } from '../json.ts';

/** Of any coordinate, angle or scale. Products of these still fit a 32-bit number. */
export const LARGEST = 1e6;

/** Blockbench allows no longer animation. */
const LONGEST_SECONDS = 10_000;

const fromText = (value: unknown): unknown =>
  typeof value === 'string' && value.trim() !== '' ? Number(value) : value;

const number = z.preprocess(fromText, z.number().min(-LARGEST).max(LARGEST));
const pair = z.tuple([number, number]);
const vector = z.tuple([number, number, number]);
const vectorOr = (each: number): z.ZodDefault<typeof vector> =>
  vector.default((): Vec3 => [each, each, each]);
const text = z.string().catch('');
const isOn = z.boolean().catch(true);
const isOff = z.boolean().catch(false);
const size = z.number().min(1).max(LARGEST).optional().catch(undefined);
const molang = z.union([z.number(), z.string()], 'expected a number or Molang text').nullish();

/** A Map, so that a key such as "constructor" finds nothing inherited. */
function mapOf<Value>(value: z.ZodType<Value>): z.ZodType<Map<string, Value>> {
  return z
    .record(z.string(), value)
    .nullish()
    .transform((record) => new Map(Object.entries(record ?? {})));
}

function atMost(most: number): ReturnType<typeof lengthWithin> {
  return lengthWithin(0, most, `the limit is ${count(most, 'item')}`);
}

function listOf<Item>(item: z.ZodType<Item>, most: number): z.ZodType<Item[]> {
  return z
    .array(item)
    .check(atMost(most))
    .nullish()
    .transform((list) => list ?? []);
}

/** An index or a uuid. Null removes the face; false or nothing leaves it bare. */
const textureOfFace = z.union([z.number(), z.string(), z.boolean()]).nullish();

const placed = {
  uuid: text,
  name: text,
  origin: vectorOr(0),
  rotation: vectorOr(0),
  visibility: isOn,
  export: isOn,
};

const cube = z.object({
  ...placed,
  kind: z.literal('cube'),
  from: vector,
  to: vector,
  inflate: number.default(0),
  stretch: vectorOr(1),
  rescale: isOff,
  shade: isOn,
  box_uv: z.boolean().optional(),
  mirror_uv: isOff,
  uv_offset: pair.default([0, 0]),
  faces: mapOf(
    z.object({
      uv: z.tuple([number, number, number, number]).optional(),
      rotation: number.default(0),
      texture: textureOfFace,
    }),
  ),
});

const mesh = z.object({
  ...placed,
  kind: z.literal('mesh'),
  vertices: mapOf(vector),
  faces: mapOf(
    z.object({ vertices: listOf(z.string(), 4), uv: mapOf(pair), texture: textureOfFace }),
  ),
});

const other = z.object({ kind: z.literal('other'), uuid: text, name: text, type: text });

const element = z.preprocess(
  (given) => {
    if (typeof given !== 'object' || given === null) return given;
    const type = ('type' in given && given.type) || 'cube';
    return { ...given, kind: type === 'cube' || type === 'mesh' ? type : 'other' };
  },
  z.discriminatedUnion('kind', [cube, mesh, other]),
);

const group = z.object(placed);

export type Group = z.infer<typeof group>;

/** An element is listed by its uuid alone, and has null for children. */
export type OutlineItem = Group & { children: OutlineItem[] | null };

// Not a union, which would place any mistake at the top of the tree.
const outlineItem: z.ZodType<OutlineItem> = z.preprocess(
  (given) => (typeof given === 'string' ? { uuid: given, children: null } : given),
  group.extend({ children: z.lazy(() => z.array(outlineItem).nullable().default([])) }),
);

const texture = z.object({
  uuid: text,
  name: text,
  source: text,
  uv_width: size,
  uv_height: size,
  use_as_default: isOff,
  render_sides: text,
  wrap_mode: text,
});

const dataPoint = z.object({ x: molang, y: molang, z: molang, effect: text, script: text });

const keyframe = dataPoint.extend({
  channel: z.string(),
  time: number,
  interpolation: z.string().default('linear'),
  easing: text,
  data_points: listOf(dataPoint, 1000),
  bezier_left_time: vectorOr(-0.1),
  bezier_left_value: vectorOr(0),
  bezier_right_time: vectorOr(0.1),
  bezier_right_value: vectorOr(0),
});

const animator = z.object({
  name: text,
  rotation_global: isOff,
  quaternion_interpolation: isOff,
  keyframes: listOf(keyframe, 100_000),
});

const animation = z.object({
  name: text,
  length: z.preprocess(fromText, z.number().min(0).max(LONGEST_SECONDS)).default(0),
  loop: z.union([z.string(), z.boolean()]).nullish(),
  override: isOff,
  blend_weight: molang,
  anim_time_update: molang,
  start_delay: molang,
  loop_delay: molang,
  animators: mapOf(animator),
});

/** Release 10 of version 4 is later than release 9, so this is no decimal. */
const version = z
  .union([z.string(), z.number()])
  .transform(String)
  .pipe(z.string().regex(/^\d{1,4}(\.|$)/, 'expected a version such as "4.10"'))
  .transform((given) => given.split('.').map((part) => parseInt(part) || 0));

export const bbmodelSchema = z.object({
  meta: z
    .object({ format_version: version.default([4]), model_format: text, box_uv: isOff })
    .prefault({ model_format: '', box_uv: false }),
  resolution: z.object({ width: size, height: size }).nullish(),
  elements: z
    .array(element, 'expected the list of cubes of a Blockbench model')
    .check(atMost(50_000)),
  groups: listOf(group, 10_000),
  outliner: listOf(outlineItem, 60_000),
  textures: listOf(texture, 1000),
  animations: listOf(animation, 5000),
  variable_placeholders: text,
  animation_variable_placeholders: text,
  variable_placeholder_buttons: z.array(z.object({ id: text, value: number.optional() })).catch([]),
});

export type Bbmodel = z.infer<typeof bbmodelSchema>;
export type Cube = z.infer<typeof cube>;
export type Mesh = z.infer<typeof mesh>;
export type Texture = z.infer<typeof texture>;
export type FaceTexture = z.infer<typeof textureOfFace>;
export type Keyframe = z.infer<typeof keyframe>;
export type DataPoint = z.infer<typeof dataPoint>;
export type BbAnimation = z.infer<typeof animation>;

export function isBefore({ meta }: Bbmodel, major: number, minor = 0): boolean {
  const [ownMajor = 4, ownMinor = 0] = meta.format_version;
  return ownMajor < major || (ownMajor === major && ownMinor < minor);
}

/** In old files, a key holds its one value itself. */
export function pointsOf(key: Keyframe): DataPoint[] {
  return key.data_points.length > 0 ? key.data_points : [key];
}
