import { problem, type Problem } from '../../engine/checks/problem.ts';
import type { Material, Surface, TextureUse, Wrap } from '../../runtime/clips/model.ts';
import { imageTypeOf } from '../model/images.ts';
import type { Resources } from './resources.ts';
import type { Gltf, TextureInfo } from './schema.ts';

const NEAREST = 9728;
const WRAPS = new Map<number | undefined, Wrap>([
  [33071, 'clamp'],
  [33648, 'mirror'],
]);

const REFUSED_IMAGES = {
  'image/jpeg': [
    'a JPEG',
    'In Blender, save the texture as PNG (Image → Save As), and set Data → Material → Images to Automatic.',
  ],
  'image/webp': [
    'a WebP',
    'In Blender, save the texture as PNG (Image → Save As), set Data → Material → Images to Automatic, and untick Create WebP.',
  ],
  'image/ktx2': [
    'a KTX2 texture',
    'Export it from Blender with Data → Material → Images on Automatic, and with gltfpack → Use Gltfpack unticked.',
  ],
  unknown: [
    'in no format that Segue knows',
    'In Blender, save the texture as PNG (Image → Save As).',
  ],
} as const;

export async function readImages(
  gltf: Gltf,
  buffers: readonly (Uint8Array | null)[],
  resources: Resources,
  findings: Problem[],
): Promise<Surface['images']> {
  const images: Surface['images'] = [];
  for (const [index, { name, uri, bufferView = -1 }] of gltf.images.entries()) {
    const view = gltf.bufferViews[bufferView];
    const title = uri === undefined || uri.startsWith('data:') ? (name ?? '') : uri;
    const label = `Image ${index}${title && ` (${title.slice(0, 200)})`}`;
    const bytes = view
      ? (buffers[view.buffer]?.slice(view.byteOffset, view.byteOffset + view.byteLength) ??
        'outside')
      : uri
        ? await resources.read(uri, `image ${index}`)
        : 'missing';
    const type = typeof bytes === 'string' ? null : imageTypeOf(bytes);
    if (bytes === 'missing') {
      const message = `${label} was not found, so the model shows without it. Put it beside the model, or export from Blender as glTF Binary (.glb).`;
      findings.push(problem('missing-image', message, {}));
    } else if (bytes !== 'outside' && type !== 'image/png') {
      const [what, mend] = REFUSED_IMAGES[type ?? 'unknown'];
      findings.push(
        problem('image-format', `${label} is ${what}, and the runtime takes only PNG. ${mend}`, {}),
      );
    }
    const isDrawable = typeof bytes !== 'string' && type !== null && type !== 'image/ktx2';
    images.push(isDrawable ? { type, bytes } : { type: '', bytes: new Uint8Array() });
  }
  return images;
}

/** A texture with no source, or with one that cannot be drawn, leaves its material plain. */
export function readMaterials(gltf: Gltf, images: Surface['images']): Material[] {
  function textureOf(use: TextureInfo): TextureUse | null {
    const texture = gltf.textures[use?.index ?? -1];
    const image = [texture?.source, texture?.extensions?.EXT_texture_webp?.source].find(
      (source) => images[source ?? -1]?.type,
    );
    const { magFilter, wrapS, wrapT } = gltf.samplers[texture?.sampler ?? -1] ?? {};
    const wraps: TextureUse['wraps'] = [WRAPS.get(wrapS) ?? 'repeat', WRAPS.get(wrapT) ?? 'repeat'];
    if (!use || image === undefined) return null;
    const moved = use.extensions?.KHR_texture_transform;
    return {
      image,
      isNearest: magFilter === NEAREST,
      wraps,
      uvSet: moved?.texCoord ?? use.texCoord,
      uvTransform: moved
        ? { scale: moved.scale, rotation: moved.rotation, offset: moved.offset }
        : null,
    };
  }
  return gltf.materials.map(({ pbrMetallicRoughness: pbr, ...material }) => ({
    colour: (pbr?.baseColorFactor ?? [1, 1, 1, 1]) as Material['colour'],
    metallic: pbr?.metallicFactor ?? 1,
    roughness: pbr?.roughnessFactor ?? 1,
    colourMap: textureOf(pbr?.baseColorTexture),
    normalMap: textureOf(material.normalTexture),
    roughnessMap: textureOf(pbr?.metallicRoughnessTexture),
    alphaMode: material.alphaMode,
    alphaCutoff: material.alphaCutoff,
    isDoubleSided: material.doubleSided,
  }));
}
