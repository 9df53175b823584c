import { Logger, WebIO, type Accessor, type GLTF } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { messageOf } from '../../engine/errors.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import { compressionOf, type Gltf } from './schema.ts';
import type { Refuse } from './validate.ts';

/** Draco's decoder finds its WebAssembly on disk, so the caller supplies it. */
export type LoadDraco = () => Promise<unknown>;

export function usesDraco({ meshes }: Gltf): boolean {
  return meshes.some(({ primitives }) =>
    primitives.some(({ extensions }) => extensions?.KHR_draco_mesh_compression),
  );
}

export function usesMeshopt({ bufferViews }: Gltf): boolean {
  return bufferViews.some(compressionOf);
}

/** The library's own type takes in Float16Array, which Node 20 lacks. */
function arrayOf(accessor: Accessor | undefined): ArrayLike<number> {
  return (accessor?.getArray() ?? []) as ArrayLike<number>;
}

/** Whole numbers that stand for fractions are scaled, which `getArray()` does not do. */
function floatsOf(accessor: Accessor): Float32Array {
  const array = arrayOf(accessor);
  if (array instanceof Float32Array) return array;
  const floats = Float32Array.from(array);
  if (!accessor.getNormalized()) return floats;
  const isSigned = array instanceof Int8Array || array instanceof Int16Array;
  const largest = 2 ** (8 * accessor.getComponentSize() - (isSigned ? 1 : 0)) - 1;
  return floats.map((value) => Math.max(value / largest, -1));
}

export interface Decoded {
  /** Null for an accessor whose buffer was not read. */
  floats(accessor: number): Float32Array | null;
  /** As `floats`, but a value that is not a number is left for the caller to mend. */
  uncheckedFloats(accessor: number): Float32Array | null;
  integers(accessor: number): Uint32Array | null;
}

/**
 * Has glTF-Transform unpack the accessors: strides, sparse values and compression. It is shown only
 * what that takes, since it throws on things that real files have, such as a texture with no source.
 */
export async function decodeAccessors(
  gltf: Gltf,
  buffers: readonly (Uint8Array | null)[],
  loadDraco: LoadDraco,
  refuse: Refuse,
): Promise<Decoded> {
  const isUnread = (view: number | undefined): boolean => {
    const found = gltf.bufferViews[view ?? -1];
    return found !== undefined && !buffers[(compressionOf(found) ?? found).buffer];
  };
  const unread = gltf.accessors.map(({ bufferView, sparse }) =>
    [bufferView, sparse?.indices.bufferView, sparse?.values.bufferView].some(isUnread),
  );
  const compressed = gltf.meshes
    .flatMap(({ primitives }) => primitives)
    .filter(({ attributes, extensions }) => {
      const draco = extensions?.KHR_draco_mesh_compression;
      if (!isUnread(draco?.bufferView)) return draco;
      for (const accessor of Object.values(attributes)) unread[accessor] = true;
      return false;
    });
  const json = {
    asset: { version: '2.0' },
    extensionsUsed: [
      ...(compressed.length > 0 ? [KHRDracoMeshCompression.EXTENSION_NAME] : []),
      ...(usesMeshopt(gltf) ? [EXTMeshoptCompression.EXTENSION_NAME] : []),
    ],
    buffers: buffers.map((bytes, index) => ({ uri: `${index}`, byteLength: bytes?.length ?? 0 })),
    bufferViews: gltf.bufferViews.map((view, index) => {
      if (isUnread(index)) return { buffer: view.buffer, byteLength: 0 };
      const packed = compressionOf(view);
      if (!packed) return view;
      // Its own buffer is a stand-in with no bytes.
      return {
        ...view,
        ...packed,
        byteStride: view.byteStride,
        extensions: { EXT_meshopt_compression: packed },
      };
    }),
    accessors: gltf.accessors.map(({ componentType, type, ...rest }, index) =>
      unread[index] ? { componentType, type, count: 0 } : { componentType, type, ...rest },
    ),
    meshes: [
      {
        primitives: compressed.map(({ attributes, indices, extensions }) => ({
          attributes,
          indices,
          extensions,
        })),
      },
    ],
  };
  const resources = Object.fromEntries(
    buffers.map((bytes, index) => [
      `${index}`,
      (bytes ?? new Uint8Array()) as Uint8Array<ArrayBuffer>,
    ]),
  );

  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  if (compressed.length > 0)
    io.registerExtensions([KHRDracoMeshCompression]).registerDependencies({
      'draco3d.decoder': await loadDraco(),
    });
  if (usesMeshopt(gltf)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    io.registerExtensions([EXTMeshoptCompression]).registerDependencies({
      'meshopt.decoder': MeshoptDecoder,
    });
  }
  const read = await io
    .readJSON({ json: json as GLTF.IGLTF, resources })
    .catch((error: unknown) =>
      refuse('accessors', `they could not be decoded: ${messageOf(error)}`),
    );
  const accessors = read.getRoot().listAccessors();
  const floats = new Map<number, Float32Array>();
  const checked = new Set<number>();
  function uncheckedFloats(index: number): Float32Array | null {
    const accessor = accessors[index];
    return accessor && !unread[index] ? getOrCreate(floats, index, () => floatsOf(accessor)) : null;
  }
  return {
    uncheckedFloats,
    floats(index) {
      const values = uncheckedFloats(index);
      if (values && !checked.has(index) && !values.every(Number.isFinite))
        refuse(`accessors[${index}]`, 'it holds a value that is not a number');
      checked.add(index);
      return values;
    },
    integers: (index) => (unread[index] ? null : Uint32Array.from(arrayOf(accessors[index]))),
  };
}
