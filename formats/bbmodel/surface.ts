import { vec3 } from 'gl-matrix';
import type { Primitive, Surface, Vec3 } from '../../runtime/clips/model.ts';
import { getOrCreate, groupBy } from '../../runtime/common/collections.ts';
import { areaVector, cubeFaces, meshFaces, type Face } from './faces.ts';
import type { Bone, Outline } from './outline.ts';
import { quoted, type Reading } from './reading.ts';
import type { Bbmodel } from './schema.ts';
import { byAxis, toModelPoint } from './space.ts';
import { materialOf, readPicture, textureFinder, uvSpanOf } from './textures.ts';

function normalOf([first, second, third, fourth]: Vec3[]): Vec3 {
  if (!first || !second || !third) return [0, 1, 0];
  const area = areaVector(first, second, third);
  if (fourth) vec3.add(area, area, areaVector(first, third, fourth));
  const length = vec3.length(area);
  return length > 0 ? byAxis((axis) => area[axis] / length) : [0, 1, 0];
}

function primitiveOf(
  faces: readonly Face[],
  { origin }: Bone,
  material: number,
  [across, down]: readonly [number, number],
): Primitive {
  const [positions, normals, uvs, indices]: [number[], number[], number[], number[]] = [
    [],
    [],
    [],
    [],
  ];
  for (const { corners } of faces) {
    const first = positions.length / 3;
    const points = corners.map(({ point }) =>
      toModelPoint(byAxis((axis) => point[axis] - origin[axis])),
    );
    const normal = normalOf(points);
    positions.push(...points.flat());
    for (const { uv } of corners) {
      normals.push(...normal);
      uvs.push(uv[0] / across, uv[1] / down);
    }
    for (let last = first + 2; last < first + corners.length; last++)
      indices.push(first, last - 1, last);
  }
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals),
    uvSets: [Float32Array.from(uvs)],
    colours: null,
    joints: null,
    weights: null,
    indices: Uint32Array.from(indices),
    targets: [],
    material,
  };
}

/** A part for each bone and a primitive for each of its textures, so that 300 cubes are not 300 draws. */
export function readSurface(model: Bbmodel, { drawn }: Outline, reading: Reading): Surface {
  const faces = drawn.flatMap(({ element, bone }) => {
    const own = element.kind === 'cube' ? cubeFaces(element, model) : meshFaces(element, reading);
    reading.spend('face', own.length, `${element.kind} ${quoted(element.name)}`);
    return own.map((face) => ({ ...face, bone }));
  });
  const findTexture = textureFinder(model);
  const { materials, images }: Omit<Surface, 'parts'> = { materials: [], images: [] };
  const byNode = new Map<number, Primitive[]>();
  for (const [texture, textured] of groupBy(faces, (face) => findTexture(face.texture))) {
    const picture = texture && readPicture(texture, reading);
    const image = picture ? images.push(picture.image) - 1 : null;
    const material = materials.push(materialOf(model, texture, image)) - 1;
    const span = picture ? uvSpanOf(model, texture, picture, textured) : ([16, 16] as const);
    for (const [bone, own] of groupBy(textured, (face) => face.bone))
      getOrCreate(byNode, bone.node, () => []).push(primitiveOf(own, bone, material, span));
  }
  const parts = [...byNode].map(([node, primitives]) => ({ node, skin: null, primitives }));
  return { parts, materials, images };
}
