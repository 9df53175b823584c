import type { LoadedModel } from './loaded.ts';

const ARRAYS = { Float32Array, Uint32Array, Uint16Array, Uint8Array };

type Packed = { packed: keyof typeof ARRAYS; at: number; length: number };

/** A model on its way to the editor: JSON, and the bytes of its arrays. Shared arrays stay shared. */
export function packModel(model: LoadedModel): { json: string; chunks: Uint8Array[] } {
  const chunks: Uint8Array[] = [];
  const places = new Map<unknown, Packed>();
  let size = 0;
  const json = JSON.stringify(model, function (this: Record<string, unknown>, key, value: unknown) {
    // A Buffer has been turned into JSON by now, so the holder is asked for the original.
    const original = this[key];
    const packed = (Object.keys(ARRAYS) as Packed['packed'][]).find(
      (name) => original instanceof ARRAYS[name],
    );
    if (!packed) return value;
    if (!places.has(original)) {
      const { buffer, byteOffset, byteLength, length } = original as Uint8Array;
      places.set(original, { packed, at: size, length });
      chunks.push(new Uint8Array(buffer, byteOffset, byteLength), new Uint8Array(-byteLength & 3));
      size += byteLength + (-byteLength & 3);
    }
    return places.get(original);
  });
  return { json, chunks };
}

export function unpackModel(json: string, buffer: ArrayBuffer): LoadedModel {
  const arrays = new Map<string, unknown>();
  return JSON.parse(json, (_, value: Packed | null) => {
    if (!value?.packed) return value;
    const key = `${value.at} ${value.packed} ${value.length}`;
    const { BYTES_PER_ELEMENT } = ARRAYS[value.packed];
    // A copy each, so that sending the skeleton to a worker does not send the meshes too.
    const bytes = (): ArrayBuffer =>
      buffer.slice(value.at, value.at + value.length * BYTES_PER_ELEMENT);
    if (!arrays.has(key)) arrays.set(key, new ARRAYS[value.packed](bytes()));
    return arrays.get(key);
  }) as LoadedModel;
}
