import type { Material, Surface } from '../../runtime/clips/model.ts';
import { dataUriBytes } from '../model/data-uri.ts';
import { imageTypeOf } from '../model/images.ts';
import type { Face } from './faces.ts';
import { quoted, type Reading } from './reading.ts';
import { isBefore, type Bbmodel, type FaceTexture, type Texture } from './schema.ts';

type Size = [width: number, height: number];

export interface Picture {
  image: Surface['images'][number];
  pixels: Size;
}

const LARGEST_SIDE = 16_384;

/** In these formats a face with no texture of its own takes the model's. */
const ONE_TEXTURE =
  /^(bedrock|bedrock_old|modded_entity|optifine_\w+|skin|animated_entity_model|geckolib_model)$/;

/** In these, a texture's own UV size is saved but not used. */
const ONE_UV_SIZE = /^(java_block|modded_entity)$/;

/** Finds the texture of a face. Undefined for a bare one. */
export function textureFinder({
  meta,
  textures,
}: Bbmodel): (named: FaceTexture) => Texture | undefined {
  const byUuid = new Map(textures.map((texture) => [texture.uuid, texture]));
  const fallback = ONE_TEXTURE.test(meta.model_format)
    ? (textures.find((texture) => texture.use_as_default) ?? textures[0])
    : undefined;
  return (named) => {
    if (typeof named === 'number') return textures[named] ?? fallback;
    if (typeof named !== 'string' || named === '') return fallback;
    return byUuid.get(named) ?? textures[Number(named)] ?? fallback;
  };
}

function embeddedBytes({ name, source }: Texture, reading: Reading): Uint8Array | null {
  if (!/^data:/i.test(source)) return null;
  try {
    return dataUriBytes(source);
  } catch {
    return reading.refuse(`texture ${quoted(name)}`, 'its data: URI is not valid base64');
  }
}

/** Only what is embedded: a texture's path is its author's, and is never followed. */
export function readPicture(texture: Texture, reading: Reading): Picture | null {
  const bytes = embeddedBytes(texture, reading);
  if (bytes && bytes.length >= 24 && imageTypeOf(bytes) === 'image/png') {
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    const pixels: Size = [header.getUint32(16), header.getUint32(20)];
    if (pixels.every((side) => side > 0 && side <= LARGEST_SIDE))
      return { image: { type: 'image/png', bytes }, pixels };
  }
  const [fault, mend] = bytes
    ? [`is not a PNG of up to ${LARGEST_SIDE} pixels a side`, 'replace it with one']
    : ['is not embedded', 'turn on Settings → Export → Embed Textures'];
  const message = `The texture ${quoted(texture.name)} ${fault}, so the model shows without it. In Blockbench, ${mend} and save again.`;
  reading.report('missing-image', message, message);
  return null;
}

/**
 * An .fmmodel has lost each texture's UV size, which is nearly always the project's or the
 * picture's. This takes the smaller of the two that holds every face.
 */
function guessUvSize(project: Size, [width, height]: Size, faces: readonly Face[]): Size {
  const isStack =
    height % width === 0 && faces.every(({ corners }) => corners.every(({ uv }) => uv[1] <= width));
  const own: Size = [width, isStack ? width : height];
  const holds = ([across, down]: Size): boolean =>
    faces.every(({ corners }) => corners.every(({ uv }) => uv[0] <= across && uv[1] <= down));
  return (width < project[0] ? [own, project] : [project, own]).find(holds) ?? project;
}

/** The UV units that span the whole picture. Of a stack of frames, the faces reach only the first. */
export function uvSpanOf(
  model: Bbmodel,
  texture: Texture,
  { pixels }: Picture,
  faces: readonly Face[],
): Size {
  const project: Size = [model.resolution?.width ?? 16, model.resolution?.height ?? 16];
  const { uv_width, uv_height } = texture;
  const format = model.meta.model_format;
  let [width, height] = project;
  if (uv_width && uv_height && !ONE_UV_SIZE.test(format)) [width, height] = [uv_width, uv_height];
  else if (format === 'free' && !isBefore(model, 4, 9))
    [width, height] = guessUvSize(project, pixels, faces);
  const frames = Math.ceil((width / height) * (pixels[1] / pixels[0]) - 0.05);
  return [width, height * Math.max(1, frames)];
}

export function materialOf(
  model: Bbmodel,
  texture: Texture | undefined,
  image: number | null,
): Material {
  const wrap = texture?.wrap_mode === 'repeat' ? 'repeat' : 'clamp';
  const sides = texture?.render_sides;
  return {
    colour: image === null ? [0.6, 0.6, 0.6, 1] : [1, 1, 1, 1],
    metallic: 0,
    roughness: 1,
    colourMap:
      image === null
        ? null
        : { image, isNearest: true, wraps: [wrap, wrap], uvSet: 0, uvTransform: null },
    normalMap: null,
    roughnessMap: null,
    alphaMode: image === null ? 'OPAQUE' : 'MASK',
    // Low, so that glass and glows show, though as solid.
    alphaCutoff: 0.1,
    isDoubleSided:
      sides === 'double' || (sides !== 'front' && model.meta.model_format !== 'java_block'),
  };
}
