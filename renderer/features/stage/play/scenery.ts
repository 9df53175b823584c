import type { Bounds } from '../../../../engine/sandbox/world.ts';
import type { Point } from '../../../../runtime/behavior/world.ts';
import type { Vec3 } from '../../../../runtime/clips/model.ts';
import { numbersBetween } from '../../../../runtime/common/collections.ts';
import { seededRandom } from '../../../../runtime/common/random.ts';
import type { Camera } from '../../../views/stage/model/camera.ts';
import type { Prop } from './props.ts';

const COLOURS = {
  sky: ['#8fb8dc', '#d5e4ec'],
  beyond: ['#55704a', '#516b47'],
  grass: ['#6b8f58', '#668a53'],
  night: '#0d1440a0',
  rain: '#cfe0f080',
} as const;
const TILES_AROUND_FOCUS = 8;
const RING_POINTS = 64;
const RAINDROPS = 140;
/** However far away, a prop is drawn this many pixels high, so that it can be seen and dragged. */
const SMALLEST_PROP = 16;

/** The ground, the things on it and the weather, in plain shapes. */
export class Scenery {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly camera: Camera,
  ) {
    Object.assign(context, {
      font: '11px "Inter Variable", sans-serif',
      textAlign: 'center',
      lineJoin: 'round',
    });
  }

  ground(bounds: Bounds): void {
    const { context, camera } = this;
    const { eye, focus, width, height } = camera;
    const horizon =
      camera.project([
        eye[0] + 1e4 * (focus[0] - eye[0]),
        0,
        eye[2] + 1e4 * (focus[2] - eye[2]),
      ])?.[1] ?? 0;
    Object.assign(context, { fillStyle: COLOURS.beyond[0] }).fillRect(0, 0, width, height);
    if (horizon > 0 && horizon < height / 2) {
      const sky = context.createLinearGradient(0, 0, 0, horizon);
      COLOURS.sky.forEach((colour, stop) => sky.addColorStop(stop, colour));
      Object.assign(context, { fillStyle: sky }).fillRect(0, 0, width, horizon);
    }
    const tile = Math.max(2, Math.ceil(bounds.y / 10));
    const across = (centre: number, reach: number): number[] =>
      numbersBetween(Math.round(centre / tile) - reach, Math.round(centre / tile) + reach - 1);
    // Root motion can carry a character past the edge, where it still has to be seen to move.
    const [nearX, nearZ] = [
      across(focus[0], TILES_AROUND_FOCUS),
      across(focus[2], TILES_AROUND_FOCUS),
    ];
    this.tiles(COLOURS.beyond, tile, nearX, nearZ);
    this.tiles(
      COLOURS.grass,
      tile,
      across(0, Math.ceil(bounds.x / tile)),
      across(0, Math.ceil(bounds.y / tile)),
    );
  }

  patch(centre: Point, radius: number, colour: string): void {
    this.context.beginPath();
    this.trace(this.circle(centre, radius));
    Object.assign(this.context, { fillStyle: colour }).fill();
  }

  ring(centre: Point, radius: number, colour: string, dashes: number[] = [7, 6]): void {
    const { context, camera } = this;
    const points = this.circle(centre, radius).map(([x, z]) => camera.project([x, 0, z]));
    context.beginPath();
    // The part that is behind the camera is left out.
    points.forEach(
      (point, index) =>
        point && (points[index - 1] ? context.lineTo(...point) : context.moveTo(...point)),
    );
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: colour, lineWidth: 1.5 }).stroke();
    context.setLineDash([]);
  }

  /** How high it is on the screen. */
  heightOf({ height }: Pick<Prop, 'height'>, at: Vec3): number {
    return Math.max(SMALLEST_PROP, height * this.camera.scaleAt(at));
  }

  prop(prop: Prop, at: Vec3): void {
    const { context } = this;
    const foot = this.camera.project(at);
    if (!foot) return;
    const scale = this.heightOf(prop, at) / 100;
    context.save();
    context.transform(scale, 0, 0, scale, ...foot);
    for (const [colour, path] of prop.shapes)
      Object.assign(context, { fillStyle: colour }).fill(new Path2D(path));
    context.restore();
  }

  label(text: string, at: Vec3, down: number): void {
    const [x, y] = this.camera.project(at) ?? [];
    if (x === undefined || y === undefined) return;
    Object.assign(this.context, { strokeStyle: '#101217b0', lineWidth: 3 }).strokeText(
      text,
      x,
      y + down,
    );
    Object.assign(this.context, { fillStyle: '#ffffff' }).fillText(text, x, y + down);
  }

  weather(isNight: boolean, isRaining: boolean, ticks: number): void {
    const { context } = this;
    const { width, height } = this.camera;
    if (isNight) Object.assign(context, { fillStyle: COLOURS.night }).fillRect(0, 0, width, height);
    if (!isRaining) return;
    const random = seededRandom(1);
    context.beginPath();
    for (let drop = 0; drop < RAINDROPS; drop++) {
      const [x, y] = [random() * width, ((random() + ticks / 12) % 1) * height];
      context.moveTo(x, y);
      context.lineTo(x - 2, y + 14);
    }
    Object.assign(context, { strokeStyle: COLOURS.rain, lineWidth: 1 }).stroke();
  }

  private tiles(colours: readonly string[], tile: number, columns: number[], rows: number[]): void {
    colours.forEach((colour, shade) => {
      this.context.beginPath();
      for (const column of columns)
        for (const row of rows) {
          const [x, z] = [column * tile, row * tile];
          if (Math.abs(column + row) % 2 === shade)
            this.trace([
              [x, z],
              [x + tile, z],
              [x + tile, z + tile],
              [x, z + tile],
            ]);
        }
      Object.assign(this.context, { fillStyle: colour }).fill();
    });
  }

  private circle([x, z]: Point, radius: number): Point[] {
    return numbersBetween(0, RING_POINTS).map((step) => {
      const angle = (2 * Math.PI * step) / RING_POINTS;
      return [x + radius * Math.cos(angle), z + radius * Math.sin(angle)];
    });
  }

  /** Adds a shape on the ground to the path, unless some of it is behind the camera. */
  private trace(corners: readonly Point[]): void {
    const points = corners.map(([x, z]) => this.camera.project([x, 0, z]));
    if (!points.every((point) => point !== null)) return;
    points.forEach((point, index) =>
      index === 0 ? this.context.moveTo(...point) : this.context.lineTo(...point),
    );
  }
}
