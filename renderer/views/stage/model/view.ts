import { vec3 } from 'gl-matrix';
import { bonesOf, findBone } from '../../../../runtime/clips/bones.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { boneTransform, entityMatrix } from '../../../../runtime/clips/entity.ts';
import { LookAt } from '../../../../runtime/clips/look-at.ts';
import type { Vec3 } from '../../../../runtime/clips/model.ts';
import { originOf, transformed, yawed, type Pose } from '../../../../runtime/clips/pose.ts';
import { bestBy, sameItems } from '../../../../runtime/common/collections.ts';
import { changeLook, useAids } from '../../../scope/aids.ts';
import { useModel } from '../../../scope/model.ts';
import { useOrbit } from '../../../scope/orbit.ts';
import type { Shot } from '../../../scope/shot.ts';
import { Camera } from './camera.ts';
import { Footprints } from './footprints.ts';
import { sphereAround } from './framing.ts';
import { Overlay } from './overlay.ts';
import { usePainting } from './painting.ts';

const GHOSTLY = 0.22;
const PICK_PIXELS = { bone: 28, target: 16 };

/** Draws shots into one canvas, and knows what is where in the last of them. */
export class ModelView {
  private inputs: readonly unknown[] = [];
  private lookAt: { set: ClipSet; turner: LookAt } | null = null;
  private isTurning = false;
  private readonly footprints = new Footprints();
  private drawn: { shot: Shot; camera: Camera; joints: Vec3[]; target: Vec3 | null } | null = null;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  draw(shot: Shot, seconds: number): void {
    const { canvas } = this;
    const { set, stance } = shot;
    const [aids, orbit, painting] = [
      useAids.getState(),
      useOrbit.getState(),
      usePainting.getState(),
    ];
    const { clientWidth: width, clientHeight: height } = canvas;
    const inputs = [set, aids, orbit, painting, width, height, devicePixelRatio, ...shot.inputs];
    const context = canvas.getContext('2d');
    if (!context || width * height === 0 || (sameItems(inputs, this.inputs) && !this.isTurning))
      return;
    this.inputs = inputs;

    const pose = this.looking(shot, seconds);
    const [worlds, entity] = [pose.worldMatrices(), entityMatrix(set.entity, stance)];
    const joints = worlds.map((world) => transformed(originOf(world), entity));
    const picked = worlds[aids.bone ?? -1];
    shot.onBoneDrawn?.(picked ? boneTransform(entity, picked) : null);
    const place = entityMatrix({}, stance);
    const target = aids.isLooking && aids.look ? transformed(aids.look.target, place) : null;
    // With ghosts the view holds still on the wider of them, so that two joins side by side can be compared.
    const spheres = (shot.ghosts ?? [pose]).map((shown) =>
      sphereAround(set, shown.worldMatrices()),
    );
    const { centre, radius } =
      bestBy(spheres, (sphere) => sphere.radius) ?? sphereAround(set, worlds);
    const framed = aids.showsBlock ? Math.max(1.15 * radius, 1) : radius * (target ? 1.25 : 1);
    // The frame follows a pet's size only in part, so that a change of size can be seen.
    const { size = 1 } = stance;
    const zoomOut = Math.max(size / 1.15, Math.min(1, 2 * size));
    const camera = new Camera(transformed(centre, place), framed * zoomOut, orbit, width, height);
    this.drawn = { shot, camera, joints, target };

    const pixels = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (!sameItems(pixels, [canvas.width, canvas.height]))
      [canvas.width = 0, canvas.height = 0] = pixels;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    const overlay = new Overlay(context, camera);
    const surface = useModel.getState().model?.surface;
    overlay.floor();
    overlay.trail(shot.trail);
    if (aids.showsFootprints && shot.time !== undefined) {
      this.footprints.follow(set, worlds, entity, shot.time);
      overlay.footprints(this.footprints.prints);
    }
    if (aids.showsBlock) overlay.block(stance, 'behind');
    for (const shown of [...(shot.ghosts ?? []), pose]) {
      const options = shown === pose ? set.entity : { ...set.entity, no_shadow: true };
      context.globalAlpha = shown === pose ? 1 : GHOSTLY;
      if (surface)
        painting.painter?.paint(context, surface, {
          pose: shown,
          worlds: shown.worldMatrices(),
          entity,
          options,
          camera,
        });
    }
    for (const path of shot.paths ?? [])
      overlay.path(path.map((point) => transformed(point, entity)));
    if (aids.showsBlock) overlay.block(stance, 'before');
    if (aids.showsSkeleton || painting.fault || surface?.parts.length === 0)
      overlay.skeleton(set.skeleton, joints);
    if (aids.bone !== null) overlay.picked(set.skeleton, joints, aids.bone);
    if (target)
      overlay.target(target, joints[findBone(set.skeleton, aids.look?.bones.at(-1) ?? '')]);
  }

  boneAt(x: number, y: number): number | null {
    const { shot, joints = [] } = this.drawn ?? {};
    const [nearest] = (shot ? bonesOf(shot.set.skeleton) : [])
      .map((bone) => ({ bone, distance: this.pixelsTo(joints[bone], x, y) }))
      .sort((one, other) => one.distance - other.distance || other.bone - one.bone);
    return nearest && nearest.distance <= PICK_PIXELS.bone ? nearest.bone : null;
  }

  isOnTarget(x: number, y: number): boolean {
    return this.pixelsTo(this.drawn?.target, x, y) <= PICK_PIXELS.target;
  }

  dragTarget(right: number, down: number): void {
    const { look } = useAids.getState();
    if (!this.drawn?.target || !look) return;
    const { shot, camera, target } = this.drawn;
    const move = yawed(camera.dragged(target, right, down), -shot.stance.heading);
    changeLook(shot.set, { target: vec3.add(move, move, look.target) as Vec3 });
  }

  private pixelsTo(point: Vec3 | null | undefined, x: number, y: number): number {
    const projected = point && this.drawn?.camera.project(point);
    return projected ? Math.hypot(projected[0] - x, projected[1] - y) : Infinity;
  }

  /** The head turns on the wall's clock, so that it follows the target while the clip is paused. */
  private looking(shot: Shot, seconds: number): Pose {
    const { isLooking, look } = useAids.getState();
    const before = this.lookAt?.turner;
    if (this.lookAt?.set !== shot.set)
      this.lookAt = { set: shot.set, turner: new LookAt(shot.set) };
    const { turner } = this.lookAt;
    const [yaw, pitch] = ([turner.yaw, turner.pitch] = [before?.yaw ?? 0, before?.pitch ?? 0]);
    const pose = shot.pose();
    if (!(look && turner.start(look) && isLooking)) turner.stop();
    if (turner.isActive) turner.advance(seconds, pose);
    turner.turn(pose);
    this.isTurning = turner.yaw !== yaw || turner.pitch !== pitch;
    return pose;
  }
}
