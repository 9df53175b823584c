import { LIMITS, megabytes } from '../../engine/limits.ts';
import { count } from '../../runtime/common/prose.ts';
import { COMPONENT_BYTES, ELEMENT_WIDTHS, compressionOf, type Gltf } from './schema.ts';

/** Throws an error that names the file, this place in its JSON, and the cause. */
export type Refuse = (place: string, reason: string) => never;

type ListName = { [Key in keyof Gltf]-?: Gltf[Key] extends unknown[] ? Key : never }[keyof Gltf];

function* referencesIn(
  gltf: Gltf,
): Generator<[place: string, list: ListName, (number | undefined)[]]> {
  yield ['scene', 'scenes', gltf.scenes.length > 0 ? [gltf.scene] : []];
  for (const [at, scene] of gltf.scenes.entries()) yield [`scenes[${at}]`, 'nodes', scene.nodes];
  for (const [at, { children, mesh, skin }] of gltf.nodes.entries()) {
    yield [`nodes[${at}]`, 'nodes', children];
    yield [`nodes[${at}]`, 'meshes', [mesh]];
    yield [`nodes[${at}]`, 'skins', [skin]];
  }
  for (const [at, { joints, inverseBindMatrices }] of gltf.skins.entries()) {
    yield [`skins[${at}]`, 'nodes', joints];
    yield [`skins[${at}]`, 'accessors', [inverseBindMatrices]];
  }
  for (const [at, { primitives }] of gltf.meshes.entries()) {
    for (const { attributes, targets, indices, material, extensions } of primitives) {
      const accessors = [attributes, ...targets].flatMap((set) => Object.values(set));
      yield [`meshes[${at}]`, 'accessors', [indices, ...accessors]];
      yield [`meshes[${at}]`, 'materials', [material]];
      yield [`meshes[${at}]`, 'bufferViews', [extensions?.KHR_draco_mesh_compression?.bufferView]];
    }
  }
  for (const [at, { samplers, channels }] of gltf.animations.entries()) {
    yield [
      `animations[${at}]`,
      'accessors',
      samplers.flatMap(({ input, output }) => [input, output]),
    ];
    yield [`animations[${at}]`, 'nodes', channels.map(({ target }) => target.node)];
  }
  for (const [at, { bufferView, sparse }] of gltf.accessors.entries()) {
    const views = [bufferView, sparse?.indices.bufferView, sparse?.values.bufferView];
    yield [`accessors[${at}]`, 'bufferViews', views];
  }
  for (const [at, view] of gltf.bufferViews.entries())
    yield [`bufferViews[${at}]`, 'buffers', [view.buffer, compressionOf(view)?.buffer]];
  for (const [at, image] of gltf.images.entries())
    yield [`images[${at}]`, 'bufferViews', [image.bufferView]];
}

function checkRanges(gltf: Gltf, refuse: Refuse): void {
  let decoded = 0;
  const spend = (place: string, bytes: number): void => {
    if ((decoded += bytes) > LIMITS.modelBytes)
      refuse(place, `the model’s data would pass the limit of ${megabytes(LIMITS.modelBytes)}`);
  };
  gltf.bufferViews.forEach((view, at) => {
    const compressed = compressionOf(view);
    const { buffer, byteOffset, byteLength } = compressed ?? view;
    const size = gltf.buffers[buffer]?.byteLength ?? 0;
    if (byteOffset + byteLength > size)
      refuse(
        `bufferViews[${at}]`,
        `it runs to byte ${byteOffset + byteLength} of a buffer that has ${size}`,
      );
    if (compressed) spend(`bufferViews[${at}]`, compressed.count * compressed.byteStride);
  });
  gltf.accessors.forEach((accessor, at) => {
    const place = `accessors[${at}]`;
    const width = ELEMENT_WIDTHS[accessor.type];
    const bytes = width * (COMPONENT_BYTES.get(accessor.componentType) ?? 4);
    const fits = (
      part: { bufferView?: number; byteOffset: number },
      amount: number,
      size: number,
    ): void => {
      const view = gltf.bufferViews[part.bufferView ?? -1];
      const end = part.byteOffset + (amount - 1) * (view?.byteStride ?? size) + size;
      if (view && amount > 0 && end > view.byteLength)
        refuse(
          place,
          `its ${count(amount, 'element runs', 'elements run')} to byte ${end} of a view that has ${view.byteLength}`,
        );
    };
    fits(accessor, accessor.count, bytes);
    spend(place, accessor.count * width * 4);
    const { sparse } = accessor;
    if (!sparse) return;
    if (sparse.count > accessor.count) refuse(place, 'it has more sparse values than elements');
    fits(sparse.indices, sparse.count, COMPONENT_BYTES.get(sparse.indices.componentType) ?? 4);
    fits(sparse.values, sparse.count, bytes);
  });
}

/** The decoder would pass over a sparse value that has no element to replace. */
export function checkSparseIndices(
  { accessors, bufferViews }: Gltf,
  buffers: readonly (Uint8Array | null)[],
  refuse: Refuse,
): void {
  accessors.forEach(({ sparse, count: elements }, at) => {
    const view = bufferViews[sparse?.indices.bufferView ?? -1];
    const bytes = view && !compressionOf(view) && buffers[view.buffer];
    if (!sparse || !bytes) return;
    const size = COMPONENT_BYTES.get(sparse.indices.componentType) ?? 4;
    for (let item = 0; item < sparse.count; item++) {
      const start = view.byteOffset + sparse.indices.byteOffset + item * (view.byteStride ?? size);
      const index = bytes
        .subarray(start, start + size)
        .reduceRight((high, low) => 256 * high + low, 0);
      if (index >= elements)
        refuse(
          `accessors[${at}]`,
          `a sparse value replaces element ${index}, but there are ${elements}`,
        );
    }
  });
}

/** Each node's parent, and an order with parents first. */
export function hierarchyOf(
  { nodes }: Gltf,
  refuse: Refuse,
): { parents: number[]; order: number[] } {
  const parents = nodes.map(() => -1);
  nodes.forEach(({ children }, parent) => {
    for (const child of children) {
      if (parents[child] !== -1)
        refuse(`nodes[${child}]`, 'it is listed as a child more than once');
      parents[child] = parent;
    }
  });
  const order = [...nodes.keys()].filter((node) => parents[node] === -1);
  for (const node of order) for (const child of nodes[node]?.children ?? []) order.push(child);
  const reached = new Set(order);
  const lost = nodes.findIndex((_, node) => !reached.has(node));
  if (lost >= 0) refuse(`nodes[${lost}]`, 'its parents form a cycle');
  return { parents, order };
}

/** Checks every index, offset and count, before anything is allocated from one. */
export function validate(gltf: Gltf, refuse: Refuse): void {
  for (const [place, list, indexes] of referencesIn(gltf)) {
    const { length } = gltf[list];
    const missing = indexes.find((index) => index !== undefined && index >= length);
    if (missing !== undefined)
      refuse(place, `it refers to ${list}[${missing}], but the file has ${length}`);
  }
  gltf.animations.forEach(({ samplers, channels }, at) => {
    const lost = channels.find(({ sampler }) => sampler >= samplers.length);
    if (lost)
      refuse(
        `animations[${at}]`,
        `a channel uses sampler ${lost.sampler}, but there are ${samplers.length}`,
      );
  });
  checkRanges(gltf, refuse);
}
