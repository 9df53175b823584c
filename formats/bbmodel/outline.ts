import { LIMITS } from '../../engine/limits.ts';
import type { ModelNode, Vec3 } from '../../runtime/clips/model.ts';
import { quoted, type Reading } from './reading.ts';
import {
  isBefore,
  type Bbmodel,
  type Cube,
  type Group,
  type Mesh,
  type OutlineItem,
} from './schema.ts';
import { byAxis, toModelAngles, toModelPoint, toModelRotation } from './space.ts';

/** A node, with its rest pose in the file's own units, to which keys are added. */
export interface Bone {
  node: number;
  uuid: string;
  name: string;
  /** In the whole model, before any bone is turned. */
  origin: Vec3;
  /** From its parent's origin. */
  offset: Vec3;
  degrees: Vec3;
}

export interface Outline {
  /** Each after its parent. */
  nodes: ModelNode[];
  bones: Bone[];
  drawn: { element: Cube | Mesh; bone: Bone }[];
}

/** Blockbench draws nothing of the model for these either. */
const MARKERS = new Set(['locator', 'null_object', 'camera', 'bounding_box']);

const LOOSE: Group = {
  uuid: '',
  name: '',
  origin: [0, 0, 0],
  rotation: [0, 0, 0],
  visibility: true,
  export: true,
};

export function readOutline(model: Bbmodel, reading: Reading): Outline {
  const outline: Outline = { nodes: [], bones: [], drawn: [] };
  const groups = new Map(model.groups.map((group) => [group.uuid, group]));
  const elements = new Map(model.elements.map((element) => [element.uuid, element]));
  const placed = new Set<Cube | Mesh>();
  const zSign = isBefore(model, 3, 2) ? -1 : 1;
  let looseBone: Bone | undefined;

  function addNode(
    { uuid, name, origin, rotation }: Group,
    parent: Bone | null,
    isJoint: boolean,
  ): Bone {
    const offset = byAxis((axis) => origin[axis] - (parent?.origin[axis] ?? 0));
    const degrees: Vec3 = [rotation[0], rotation[1], zSign * rotation[2]];
    const bone = { node: outline.nodes.length, uuid, name, origin, offset, degrees };
    outline.nodes.push({
      name,
      parent: parent?.node ?? -1,
      translation: toModelPoint(offset),
      rotation: toModelRotation(degrees),
      angles: toModelAngles(degrees),
      scale: [1, 1, 1],
      isJoint,
      morphs: [],
      probes: [],
    });
    if (isJoint) outline.bones.push(bone);
    return bone;
  }

  function draw(element: Cube | Mesh, bone: Bone | null): void {
    if (!element.visibility || !element.export || placed.has(element)) return;
    placed.add(element);
    outline.drawn.push({ element, bone: bone ?? (looseBone ??= addNode(LOOSE, null, false)) });
  }

  /** `hides` says whether only the parent's own elements are left out, or all below it. */
  function visit(
    items: readonly OutlineItem[],
    parent: Bone | null,
    hides: 'nothing' | 'own' | 'all',
    depth: number,
  ): void {
    for (const item of items) {
      const element = item.uuid ? elements.get(item.uuid) : undefined;
      if (element && element.kind !== 'other' && hides === 'nothing') draw(element, parent);
      if (!item.children) continue;
      const group = groups.get(item.uuid) ?? item;
      const place = `bone ${quoted(group.name)}`;
      if (depth >= LIMITS.depth) reading.refuse(place, `nested past the limit of ${LIMITS.depth}`);
      if (element) {
        visit(item.children, parent, hides, depth + 1);
        continue;
      }
      reading.spend('bone', 1, place);
      const name = group.name.toLowerCase();
      const hidesAll = hides === 'all' || name === 'hitbox' || !group.export;
      const hidesOwn = name.startsWith('b_') || !group.visibility;
      const bone = addNode(group, parent, true);
      visit(item.children, bone, hidesAll ? 'all' : hidesOwn ? 'own' : 'nothing', depth + 1);
    }
  }

  visit(model.outliner, null, 'nothing', 0);
  for (const element of model.elements) {
    if (element.kind !== 'other') {
      if (model.outliner.length === 0) draw(element, null);
    } else if (!MARKERS.has(element.type)) {
      const message = `Elements of the type ${quoted(element.type)}, such as ${quoted(element.name)}, are left out. Segue reads cubes, meshes and groups.`;
      reading.report('blockbench-feature', `type ${element.type}`, message);
    }
  }
  return outline;
}
