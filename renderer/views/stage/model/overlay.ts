import { vec3 } from 'gl-matrix';
import { bonesOf } from '../../../../runtime/clips/bones.ts';
import { entityMatrix, type Stance } from '../../../../runtime/clips/entity.ts';
import { nodeLabel, type Skeleton, type Vec3 } from '../../../../runtime/clips/model.ts';
import { transformed } from '../../../../runtime/clips/pose.ts';
import { numbersBetween } from '../../../../runtime/common/collections.ts';
import type { Camera } from './camera.ts';
import type { Footprint } from './footprints.ts';

const COLOURS = {
  bone: '#7aa7ff',
  picked: '#f2b24c',
  trail: '#36b37e',
  block: '#8890a4',
  target: '#ff7ab8',
  slide: '#ff6b6b',
  edge: '#101217',
};

type Point = Readonly<Vec3>;

/** The lines that are drawn under and over the model. */
export class Overlay {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {
    Object.assign(context, {
      lineCap: 'round',
      lineJoin: 'round',
      font: '11px "Inter Variable", sans-serif',
    });
  }

  /** In cells of one block where those can be told apart, and of a power of two otherwise. */
  floor(): void {
    const { focus, radius } = this.camera;
    const cell = radius > 0.9 && radius < 5 ? 1 : 2 ** Math.round(Math.log2(radius / 2));
    const reach = 3.5 * radius;
    const cells = (middle: number): number[] =>
      numbersBetween(Math.floor((middle - reach) / cell), Math.ceil((middle + reach) / cell)).map(
        (step) => step * cell,
      );
    for (const x of cells(focus[0])) {
      for (const z of cells(focus[2])) {
        this.context.globalAlpha =
          0.45 * Math.max(0, 1 - Math.hypot(x - focus[0], z - focus[2]) / reach);
        if (this.context.globalAlpha > 0)
          this.line(
            [
              [x + cell, 0, z],
              [x, 0, z],
              [x, 0, z + cell],
            ],
            COLOURS.block,
            1,
          );
      }
    }
    this.context.globalAlpha = 1;
  }

  trail(stances: readonly Stance[]): void {
    const points = stances.map(({ x, y, z }): Point => [x, y, z]);
    const [first, last] = [points[0], points.at(-1)];
    if (!first || !last || points.every((point) => vec3.equals(point, last))) return;
    this.line(points, COLOURS.trail, 2.5);
    this.dot(first, COLOURS.trail, 3.5);
  }

  path(points: readonly Point[]): void {
    this.line(points, COLOURS.edge, 3.5);
    this.line(points, COLOURS.picked, 1.5);
  }

  /** A planted foot leaves a dot, and one that slides a red streak. */
  footprints(prints: readonly Footprint[]): void {
    for (const { from, to, hasSlid } of prints) {
      this.line([from, to], hasSlid ? COLOURS.slide : COLOURS.block, 3);
      this.dot(from, hasSlid ? COLOURS.slide : COLOURS.block, 3);
    }
  }

  /** A one-block cube where the entity stands, and an arrow the way that it faces. */
  block(stance: Stance, side: 'behind' | 'before'): void {
    const place = entityMatrix({}, stance);
    const at = (x: number, y: number, z: number): Point => transformed([x, y, z], place);
    const middle = this.camera.depthOf(at(0, 0.5, 0));
    const ring = [
      [-0.5, -0.5],
      [0.5, -0.5],
      [0.5, 0.5],
      [-0.5, 0.5],
    ] as const;
    ring.forEach(([x, z], corner) => {
      const [nextX, nextZ] = ring[(corner + 1) % 4] ?? [x, z];
      const edges = [
        [at(x, 0, z), at(x, 1, z)],
        [at(x, 0, z), at(nextX, 0, nextZ)],
        [at(x, 1, z), at(nextX, 1, nextZ)],
      ] as const;
      for (const [from, to] of edges) {
        const isBehind = this.camera.depthOf(from) + this.camera.depthOf(to) > 2 * middle;
        if (isBehind === (side === 'behind')) this.line([from, to], COLOURS.block, 1.5);
      }
    });
    if (side === 'before') return this.label(at(0.5, 1, -0.5), '1 block');
    const tip = Math.max(1, 1.15 * this.camera.radius);
    this.line([at(0, 0, 0), at(0, 0, tip)], COLOURS.bone, 2.5);
    this.line(
      [at(-0.06 * tip, 0, 0.88 * tip), at(0, 0, tip), at(0.06 * tip, 0, 0.88 * tip)],
      COLOURS.bone,
      2.5,
    );
    this.label(at(0, 0, tip), '+Z');
  }

  skeleton(skeleton: Skeleton, joints: readonly Point[]): void {
    const bones = new Set(bonesOf(skeleton));
    for (const bone of bones) {
      const parent = skeleton.nodes[bone]?.parent ?? -1;
      const [from, to] = [joints[parent], joints[bone]];
      if (!from || !to || !bones.has(parent)) continue;
      this.line([from, to], COLOURS.edge, 3.5);
      this.line([from, to], COLOURS.bone, 1.5);
    }
    for (const bone of bones) this.dot(joints[bone], COLOURS.bone, 3);
  }

  picked(skeleton: Skeleton, joints: readonly Point[], bone: number): void {
    this.dot(joints[bone], COLOURS.picked, 5);
    this.label(joints[bone], nodeLabel(skeleton, bone));
  }

  target(target: Point, eye: Point | undefined): void {
    this.context.setLineDash([3, 5]);
    if (eye) this.line([eye, target], COLOURS.target, 1);
    this.context.setLineDash([]);
    this.dot(target, COLOURS.target, 8);
    this.label(target, 'drag me', 12);
  }

  private line(points: readonly Point[], colour: string, width: number): void {
    const { context } = this;
    context.beginPath();
    for (const point of points) {
      const projected = this.camera.project(point);
      if (projected) context.lineTo(...projected);
    }
    Object.assign(context, { strokeStyle: colour, lineWidth: width }).stroke();
  }

  private dot(point: Point | undefined, colour: string, radius: number): void {
    const { context } = this;
    const projected = point && this.camera.project(point);
    if (!projected) return;
    Object.assign(context, {
      fillStyle: colour,
      strokeStyle: COLOURS.edge,
      lineWidth: 1,
    }).beginPath();
    context.arc(...projected, radius, 0, 2 * Math.PI);
    context.fill();
    context.stroke();
  }

  private label(point: Point | undefined, text: string, gap = 8): void {
    const { context } = this;
    const [x, y] = (point && this.camera.project(point)) ?? [];
    if (x === undefined || y === undefined) return;
    Object.assign(context, { fillStyle: `${COLOURS.edge}cc` }).beginPath();
    context.roundRect(x + gap, y - 9, context.measureText(text).width + 10, 18, 4);
    context.fill();
    Object.assign(context, { fillStyle: '#e2e5ec' }).fillText(text, x + gap + 5, y + 4);
  }
}
