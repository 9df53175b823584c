import type { Vector3 } from 'three';
import { vector, type Triple } from './numbers.ts';

export const LEGS = ['fl', 'fr', 'bl', 'br'] as const;
export type Leg = (typeof LEGS)[number];

export type Bone =
  | 'root'
  | 'hips'
  | 'spine'
  | 'chest'
  | 'neck'
  | 'head'
  | 'jaw'
  | 'ear_l'
  | 'ear_r'
  | 'tail'
  | 'tail_mid'
  | 'tail_tip'
  | `${'upper' | 'lower' | 'paw'}_${Leg}`;

interface Joint {
  parent?: Bone;
  /** In model space. No joint is turned at rest, so all share the model's axes. */
  place: Triple;
}

export const isFront = (leg: Leg): boolean => leg.startsWith('f');

/** The pup faces +Z, so its left is +X. */
export const sideOf = (leg: Leg): number => (leg.endsWith('l') ? 1 : -1);

/** The egg that a paw fills, measured from its joint. */
export const PAW = { centre: [0, -0.008, 0.016], radii: [0.048, 0.032, 0.06] } as const;

function legJoints(leg: Leg): [Bone, Joint][] {
  const front = isFront(leg);
  const x = sideOf(leg) * (front ? 0.074 : 0.082);
  const z = front ? 0.1 : -0.16;
  return [
    [`upper_${leg}`, { parent: front ? 'chest' : 'hips', place: [x, 0.215, z] }],
    [`lower_${leg}`, { parent: `upper_${leg}`, place: [x, 0.125, z + (front ? -0.016 : 0.02)] }],
    [`paw_${leg}`, { parent: `lower_${leg}`, place: [x, 0.04, z + (front ? 0.004 : -0.014)] }],
  ];
}

/** Parents come before their children. */
const JOINTS = new Map<Bone, Joint>([
  ['root', { place: [0, 0, 0] }],
  ['hips', { parent: 'root', place: [0, 0.235, -0.15] }],
  ['spine', { parent: 'hips', place: [0, 0.24, -0.05] }],
  ['chest', { parent: 'spine', place: [0, 0.24, 0.05] }],
  ['neck', { parent: 'chest', place: [0, 0.29, 0.11] }],
  ['head', { parent: 'neck', place: [0, 0.41, 0.165] }],
  ['jaw', { parent: 'head', place: [0, 0.405, 0.245] }],
  ['ear_l', { parent: 'head', place: [0.092, 0.555, 0.165] }],
  ['ear_r', { parent: 'head', place: [-0.092, 0.555, 0.165] }],
  ['tail', { parent: 'hips', place: [0, 0.285, -0.24] }],
  ['tail_mid', { parent: 'tail', place: [0, 0.345, -0.315] }],
  ['tail_tip', { parent: 'tail_mid', place: [0, 0.43, -0.34] }],
  ...LEGS.flatMap(legJoints),
]);

export const BONES = [...JOINTS.keys()];

export const parentOf = (bone: Bone): Bone | undefined => JOINTS.get(bone)?.parent;

export const placeOf = (bone: Bone): Vector3 => vector(JOINTS.get(bone)?.place ?? [0, 0, 0]);

export const offsetOf = (bone: Bone): Vector3 =>
  placeOf(bone).sub(placeOf(parentOf(bone) ?? 'root'));
