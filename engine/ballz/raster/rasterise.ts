import { axesOf, projectorOf, type Camera } from '../camera.ts';
import type { Figure } from '../look/figure.ts';
import type { Look, LookBall, Picture } from '../look/look.ts';
import type { Part } from '../look/part.ts';
import { rotate, unrotate, type Rotation } from '../rotation.ts';
import { Canvas } from './canvas.ts';
import { paintDisc, paintLid, type Disc } from './disc.ts';
import { paintBand, paintHair } from './line.ts';

interface SeenBall extends Disc {
  skin: LookBall;
  depth: number;
  part: Part;
}

interface Stroke {
  depth: number;
  paint(): void;
}

/** Puts a line behind the farther of its balls, and nothing else between the two. */
const JUST_BEHIND = 1e-3;
/** An iris never fills its eye, or leaves it by more than this share of its own radius. */
const IRIS = { largest: 0.8, overhang: 0.25 };

function paintSpots(canvas: Canvas, host: SeenBall, view: Rotation): void {
  host.skin.paint.forEach((skin, index) => {
    const place = unrotate(view, rotate(host.part.axes, skin.place));
    if (place.z > 0) return;
    const [x, y] = [host.x + place.x * host.radius, host.y + place.y * host.radius];
    const seed = host.seed + index + 1;
    paintDisc(canvas, { x, y, radius: host.radius * skin.share, skin, seed }, host);
  });
}

/** An iris lies inside its eye, so by depth it would never show. */
function onEye(iris: SeenBall, eye: SeenBall): SeenBall {
  const radius = Math.min(iris.radius, eye.radius * IRIS.largest);
  const [right, down] = [iris.x - eye.x, iris.y - eye.y];
  const room = eye.radius - radius * (1 - IRIS.overhang);
  const share = Math.min(1, room / (Math.hypot(right, down) || 1));
  return { ...iris, x: eye.x + right * share, y: eye.y + down * share, radius };
}

function ballStrokes(canvas: Canvas, look: Look, balls: SeenBall[], view: Rotation): Stroke[] {
  const drawnOtherwise = new Set([
    ...look.eyes.map(({ iris }) => iris),
    ...look.whiskers.map(({ to }) => to),
  ]);
  const shows = ({ radius, skin }: SeenBall): boolean => radius > 0 && !skin.isOmitted;
  return balls.flatMap((ball, number) => {
    if (!shows(ball) || drawnOtherwise.has(number)) return [];
    const paint = (): void => {
      paintDisc(canvas, ball);
      paintSpots(canvas, ball, view);
      for (const pair of look.eyes) {
        const iris = pair.eye === number && balls[pair.iris];
        if (!iris || !shows(iris)) continue;
        const placed = onEye(iris, ball);
        paintDisc(canvas, placed, ball);
        paintSpots(canvas, placed, view);
      }
      const { lid } = ball.part;
      if (lid) paintLid(canvas, ball, lid.shut, unrotate(view, lid.down), look.lidColour);
    };
    return [{ depth: ball.depth, paint }];
  });
}

function lineStrokes(canvas: Canvas, look: Look, balls: SeenBall[]): Stroke[] {
  const holdsLines = (ball?: SeenBall): ball is SeenBall =>
    ball !== undefined && !ball.skin.isOmitted && !ball.part.isGone;
  const bands = look.lines.flatMap((line, seed) => {
    const [from, to] = [balls[line.from], balls[line.to]];
    if (!holdsLines(from) || !holdsLines(to)) return [];
    const start = { x: from.x, y: from.y, radius: from.radius * line.fromShare };
    const end = { x: to.x, y: to.y, radius: to.radius * line.toShare };
    const depth = Math.max(from.depth, to.depth) + JUST_BEHIND;
    return [{ depth, paint: () => paintBand(canvas, start, end, line, seed) }];
  });
  const hairs = look.whiskers.flatMap((whisker) => {
    const [from, to] = [balls[whisker.from], balls[whisker.to]];
    if (!holdsLines(from) || !holdsLines(to)) return [];
    const depth = (from.depth + to.depth) / 2;
    return [{ depth, paint: () => paintHair(canvas, from, to, to.skin.coat.colour) }];
  });
  return [...bands, ...hairs];
}

/** Paints flat discs and bands from far to near, as the game does. The rest of the picture is `CLEAR`. */
export function rasterise(look: Look, figure: Figure, camera: Camera): Picture {
  const canvas = new Canvas(camera.width, camera.height, camera.scale / look.build.positionScale);
  const project = projectorOf(camera);
  const balls = figure.flatMap((part, seed): SeenBall[] => {
    const skin = look.balls[seed];
    const { x, y, z: depth } = project(part.centre);
    return skin ? [{ x, y, depth, radius: (part.size / 2) * camera.scale, skin, seed, part }] : [];
  });
  const strokes = [
    ...ballStrokes(canvas, look, balls, axesOf(camera)),
    ...lineStrokes(canvas, look, balls),
  ];
  for (const stroke of strokes.sort((one, other) => other.depth - one.depth)) stroke.paint();
  return { width: canvas.width, height: canvas.height, pixels: canvas.pixels };
}
