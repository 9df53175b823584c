import { mat4 } from 'gl-matrix';
import type { Problem } from '../../engine/checks/problem.ts';
import type { Part, Primitive } from '../../runtime/clips/model.ts';
import { getOrCreate } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import { badVerticesProblem, findStandIns, withStandIns, type StandIns } from './bad-vertices.ts';
import type { Decoded } from './decode.ts';
import { shownNodes } from './scene.ts';
import { ELEMENT_WIDTHS, MODES, type Gltf } from './schema.ts';
import type { Refuse } from './validate.ts';

/** The stage can draw by the first four, as three.js can. */
const UV_SETS = ['TEXCOORD_0', 'TEXCOORD_1', 'TEXCOORD_2', 'TEXCOORD_3'];

function trianglesOf(corners: Uint32Array, mode: number): Uint32Array {
  if (mode === MODES.triangles) return corners.subarray(0, corners.length - (corners.length % 3));
  const triangles = new Uint32Array(3 * Math.max(0, corners.length - 2));
  for (let at = 0; at < corners.length - 2; at++) {
    const picked =
      mode === MODES.fan ? [0, at + 1, at + 2] : [at, at + 1 + (at % 2), at + 2 - (at % 2)];
    triangles.set(
      picked.map((corner) => corners[corner] ?? 0),
      3 * at,
    );
  }
  return triangles;
}

function readPrimitives(
  gltf: Gltf,
  mesh: number,
  decoded: Decoded,
  findings: Problem[],
  refuse: Refuse,
): Primitive[] {
  const place = `meshes[${mesh}]`;
  const { name: meshName, primitives: given = [] } = gltf.meshes[mesh] ?? {};
  const badCounts = new Map<string, number>();
  const primitives = given.flatMap(({ attributes, targets, ...primitive }): Primitive[] => {
    const givenPositions = decoded.uncheckedFloats(attributes.POSITION ?? -1);
    if (!givenPositions || primitive.mode < MODES.triangles) return [];
    const vertices = Math.floor(givenPositions.length / 3);
    const corners =
      primitive.indices === undefined
        ? new Uint32Array(vertices).map((_, index) => index)
        : decoded.integers(primitive.indices);
    if (!corners) return [];
    const indices = trianglesOf(corners, primitive.mode);
    const standInsOf = new Map<string, StandIns>();
    function attribute(
      set: Record<string, number>,
      name: string,
      width: number,
    ): Float32Array | null {
      const values = decoded.uncheckedFloats(set[name] ?? -1);
      if (!values) return null;
      const type = gltf.accessors[set[name] ?? -1]?.type ?? 'SCALAR';
      if (ELEMENT_WIDTHS[type] !== width || values.length !== vertices * width)
        refuse(
          place,
          `its ${name} does not hold ${count(width, 'number')} for each of its ${count(vertices, 'vertex', 'vertices')}`,
        );
      const standIns = findStandIns(values, width, indices);
      if (!standIns) refuse(place, `its ${name} has too many values that are not numbers`);
      standInsOf.set(name, standIns);
      if (standIns.size > 0) badCounts.set(name, (badCounts.get(name) ?? 0) + standIns.size);
      return withStandIns(values, width, standIns);
    }
    const positions = attribute(attributes, 'POSITION', 3) ?? givenPositions;
    const stray = corners.find((corner) => corner >= vertices);
    if (stray !== undefined)
      refuse(place, `a triangle uses vertex ${stray}, but there are ${vertices}`);
    const hasAlpha = gltf.accessors[attributes.COLOR_0 ?? -1]?.type === 'VEC4';
    const colours = attribute(attributes, 'COLOR_0', hasAlpha ? 4 : 3);
    const weights = attribute(attributes, 'WEIGHTS_0', 4);
    const ownJoints = attribute(attributes, 'JOINTS_0', 4);
    // A vertex that borrows its weights needs the joints that they belong to.
    const joints =
      ownJoints &&
      withStandIns(ownJoints, 4, standInsOf.get('WEIGHTS_0') ?? new Map<number, number>());
    return [
      {
        positions,
        normals: attribute(attributes, 'NORMAL', 3),
        uvSets: UV_SETS.map((name) => attribute(attributes, name, 2)),
        colours: hasAlpha && colours ? colours.filter((_, index) => index % 4 !== 3) : colours,
        // Exporters leave anything in a slot that has no weight.
        joints:
          joints &&
          weights &&
          Uint16Array.from(joints, (joint, slot) => (weights[slot] ? joint : 0)),
        weights: joints && weights,
        indices,
        targets: targets.map((target) => ({
          positions: attribute(target, 'POSITION', 3),
          normals: attribute(target, 'NORMAL', 3),
        })),
        material: primitive.material ?? null,
      },
    ];
  });
  if (badCounts.size > 0)
    findings.push(badVerticesProblem(meshName ? `"${meshName}"` : `mesh ${mesh}`, badCounts));
  return primitives;
}

function readSkin(gltf: Gltf, index: number, decoded: Decoded, refuse: Refuse): Part['skin'] {
  const { joints = [], inverseBindMatrices = -1 } = gltf.skins[index] ?? {};
  const identity = mat4.create();
  const inverseBinds =
    decoded.floats(inverseBindMatrices) ??
    new Float32Array(16 * joints.length).map((_, at) => identity[at % 16] ?? 0);
  if (inverseBinds.length < 16 * joints.length)
    refuse(
      `skins[${index}]`,
      `it has ${count(joints.length, 'joint')}, but fewer inverse bind matrices`,
    );
  return joints.length > 0 ? { joints, inverseBinds } : null;
}

export function readParts(
  gltf: Gltf,
  decoded: Decoded,
  findings: Problem[],
  refuse: Refuse,
): Part[] {
  const shown = shownNodes(gltf);
  const meshes = new Map<number, Primitive[]>();
  return gltf.nodes.flatMap(({ mesh, skin: skinIndex }, node): Part[] => {
    if (mesh === undefined || !shown.has(node)) return [];
    const primitives = getOrCreate(meshes, mesh, () =>
      readPrimitives(gltf, mesh, decoded, findings, refuse),
    );
    const skin = skinIndex === undefined ? null : readSkin(gltf, skinIndex, decoded, refuse);
    for (const { joints } of primitives) {
      const stray = skin && joints?.find((joint) => joint >= skin.joints.length);
      if (skin && typeof stray === 'number')
        refuse(
          `meshes[${mesh}]`,
          `a vertex follows joint ${stray}, but its skin has ${skin.joints.length}`,
        );
    }
    return [{ node, skin, primitives }];
  });
}
