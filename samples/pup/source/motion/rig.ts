import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import { clamp } from '../numbers.ts';
import {
  BONES,
  isFront,
  LEGS,
  offsetOf,
  parentOf,
  PAW,
  placeOf,
  sideOf,
  type Bone,
  type Leg,
} from '../skeleton.ts';
import type { Control, Pose } from './pose.ts';

export interface Transform {
  translation: Vector3;
  rotation: Quaternion;
}

/** Every bone's transform within its parent. */
export type Joints = Record<Bone, Transform>;

const { degToRad } = MathUtils;

const turn = (pitch: number, yaw = 0, roll = 0): Quaternion =>
  new Quaternion().setFromEuler(new Euler(degToRad(pitch), degToRad(yaw), degToRad(roll), 'YXZ'));

/** A bone's transform within the root. */
export function locate(joints: Joints, bone: Bone): Transform {
  const parent = parentOf(bone);
  if (!parent) return { translation: new Vector3(), rotation: new Quaternion() };
  const { translation, rotation } = locate(joints, parent);
  translation.add(joints[bone].translation.clone().applyQuaternion(rotation));
  return { translation, rotation: rotation.multiply(joints[bone].rotation) };
}

/** How far a tipped paw reaches below its joint. */
function soleDepth(pitch: number): number {
  const [sin, cos] = [Math.sin(degToRad(pitch)), Math.cos(degToRad(pitch))];
  const { centre, radii } = PAW;
  return centre[2] * sin - centre[1] * cos + Math.hypot(radii[1] * cos, radii[2] * sin);
}

/** Turns a limb from `rest` to `now`, with its hinge going from X to `hinge`. */
function aim(rest: Vector3, now: Vector3, hinge: Vector3): Quaternion {
  const frame = (x: Vector3, along: Vector3): Quaternion => {
    const y = along.clone().normalize();
    return new Quaternion().setFromRotationMatrix(
      new Matrix4().makeBasis(x, y, x.clone().cross(y)),
    );
  };
  return frame(hinge, now).multiply(frame(new Vector3(1, 0, 0), rest).invert());
}

function plant(joints: Joints, leg: Leg, value: (control: Control) => number): void {
  const [upper, lower, paw] = [`upper_${leg}`, `lower_${leg}`, `paw_${leg}`] as const;
  const side = sideOf(leg);
  const body = locate(joints, isFront(leg) ? 'chest' : 'hips');
  const intoBody = body.rotation.clone().invert();
  const pitch = value(`${leg}Pitch`);
  const splay = turn(0, side * value(`${leg}Splay`));
  const target = placeOf(paw)
    .add(new Vector3(side * value(`${leg}Out`), 0, value(`${leg}Ahead`)))
    .setY(value(`${leg}Up`) + soleDepth(pitch))
    .sub(body.translation)
    .applyQuaternion(intoBody);

  // The shoulder slides to make up what such short legs cannot reach, so a knee never locks.
  const [thigh, shin] = [offsetOf(lower), offsetOf(paw)];
  const reach = target.clone().sub(offsetOf(upper));
  const length = Math.min(reach.length(), thigh.clone().add(shin).length());
  reach.setLength(length);

  const hinge = new Vector3(1, 0, 0).applyQuaternion(splay).projectOnPlane(reach).normalize();
  const cosine = (thigh.lengthSq() + length ** 2 - shin.lengthSq()) / (2 * thigh.length() * length);
  const bend = Math.acos(clamp(cosine, -1, 1)) * (isFront(leg) ? 1 : -1);
  const knee = reach.clone().setLength(thigh.length()).applyAxisAngle(hinge, bend);
  const thighTurn = aim(thigh, knee, hinge);
  const shinTurn = aim(shin, reach.clone().sub(knee), hinge);

  joints[upper] = { translation: target.sub(reach), rotation: thighTurn };
  joints[lower].rotation = thighTurn.clone().invert().multiply(shinTurn);
  joints[paw].rotation = shinTurn.invert().multiply(intoBody).multiply(splay).multiply(turn(pitch));
}

export function solve(pose: Pose): Joints {
  const value = (control: Control): number => pose[control] ?? 0;
  const back = (): Quaternion => turn(value('arch') / 2, value('curl') / 2);
  const tail = (): Quaternion => turn(value('tailCurl'), 0, -value('tailBend'));
  const turns: Partial<Record<Bone, Quaternion>> = {
    hips: turn(value('pitch'), value('yaw'), value('roll')),
    spine: back(),
    chest: back(),
    neck: turn(value('neckPitch'), value('neckYaw')),
    head: turn(value('headPitch'), value('headYaw'), value('headRoll')),
    jaw: turn(value('jaw')),
    ear_l: turn(-value('earsBack'), 0, -value('earsOut') - value('leftEarOut')),
    ear_r: turn(-value('earsBack'), 0, value('earsOut') + value('rightEarOut')),
    tail: turn(value('tailLift'), -value('tailSwing') * 0.7, -value('tailSwing') * 0.7),
    tail_mid: tail(),
    tail_tip: tail(),
  };
  const joints = Object.fromEntries(
    BONES.map((bone) => [
      bone,
      { translation: offsetOf(bone), rotation: turns[bone] ?? new Quaternion() },
    ]),
  ) as Joints;
  joints.root.translation.z += value('travel');
  joints.hips.translation.add(new Vector3(value('left'), value('up'), value('ahead')));
  for (const leg of LEGS) plant(joints, leg, value);
  return joints;
}
