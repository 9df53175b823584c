import { quat, vec3 } from 'gl-matrix';
import type { Figure, Pet } from '../../../engine/ballz/look/figure.ts';
import type { Coat } from '../../../engine/ballz/look/look.ts';
import { CLEAR, channelsOf } from '../../../engine/ballz/look/palette.ts';
import type { Part } from '../../../engine/ballz/look/part.ts';
import { turned, type Vector } from '../../../engine/ballz/pose.ts';
import { minus } from '../../../engine/ballz/rotation.ts';
import {
  PLAIN_MATERIAL,
  type Material,
  type ModelNode,
  type Primitive,
  type Quat,
  type Skeleton,
  type Surface,
  type Track,
  type Vec3,
} from '../../../runtime/clips/model.ts';
import { matrix, type NodePose, type Pose } from '../../../runtime/clips/pose.ts';
import { groupBy, memoize } from '../../../runtime/common/collections.ts';
import { SPHERE, tube, type Shape } from './shapes.ts';

/** The model's size for a unit of the frames. */
const METRES = 0.01;
/** An engine cannot invert a bone of size 0, so a ball that is gone has this radius. */
const TINY = 1e-4;
/** In units of the frames. */
const WHISKER_WIDTH = 0.8;
/** An iris never fills its eye, and this share of its radius stands out of it. */
const IRIS = { largest: 0.8, standsOut: 0.3 };

/** Where the creature stands in the frames' world, and which way it faces. */
export interface Footing {
  place: Vector;
  heading: number;
}

/** The frames have y down and face -z, and glTF has y up and faces +z. */
export function inModel(offset: Vector, heading: number): Vec3 {
  const { x, y, z } = turned(offset, -heading);
  return [x * METRES, -y * METRES, -z * METRES];
}

/** A ball or a line, which is one bone. */
interface Piece {
  name: string;
  colour: number;
  shape: Shape;
  pose(bone: NodePose, figure: Figure, footing: Footing): void;
}

const centreOf = ({ centre }: Part, { place, heading }: Footing): Vec3 =>
  inModel(minus(centre, place), heading);

function ballPiece({ look }: Pet, ball: number, colour: number): Piece {
  const eyeBall = look.eyes.find(({ iris }) => iris === ball)?.eye ?? -1;
  return {
    name: `ball${ball}`,
    colour,
    shape: SPHERE,
    pose({ translation, scale }, figure, footing): void {
      const [part, eye] = [figure[ball], figure[eyeBall]];
      if (!part) return;
      const radius = (Math.min(part.size, (eye?.size ?? Infinity) * IRIS.largest) / 2) * METRES;
      scale.fill(Math.max(radius, TINY));
      translation.set(centreOf(part, footing));
      if (!eye) return;
      // The game paints an iris over its eye. A solid one has to be moved out to the eye's surface.
      const middle = centreOf(eye, footing);
      const { x, y, z } = eye.axes.z;
      const outwards = vec3.subtract([0, 0, 0], translation, middle);
      vec3.scaleAndAdd(outwards, outwards, inModel({ x, y, z }, footing.heading), -eye.size / 4);
      const reach = (eye.size / 2) * METRES - radius * (1 - IRIS.standsOut);
      vec3.scaleAndAdd(translation, middle, vec3.normalize(outwards, outwards), reach);
    },
  };
}

/** `widthsIn` gives its diameter at each end. It keeps the taper that it has at rest. */
function linePiece(
  { from, to }: { from: number; to: number },
  colour: number,
  rest: Figure,
  widthsIn: (start: Part, end: Part) => [number, number],
): Piece[] {
  const [start, end] = [rest[from], rest[to]];
  if (!start || !end) return [];
  const widths = widthsIn(start, end);
  const widest = Math.max(...widths);
  const pose: Piece['pose'] = ({ translation, rotation, scale }, figure, footing) => {
    const [one = start, other = end] = [figure[from], figure[to]];
    translation.set(centreOf(one, footing));
    const way = vec3.subtract([0, 0, 0], centreOf(other, footing), translation);
    const radius =
      one.isGone || other.isGone ? 0 : (Math.max(...widthsIn(one, other)) / 2) * METRES;
    scale.set(
      [radius, radius > 0 ? vec3.length(way) : 0, radius].map((size) => Math.max(size, TINY)),
    );
    if (vec3.length(way) < TINY) return;
    // Turned on from where it pointed before, so that it does not spin about its length between two keys.
    const before = vec3.transformQuat([0, 0, 0], [0, 1, 0], rotation);
    const turn: quat = [0, 0, 0, 1];
    quat.rotationTo(turn, before, vec3.normalize(way, way));
    quat.normalize(rotation, quat.multiply(rotation, turn, rotation));
  };
  const shape = widest > 0 ? tube(widths[0] / widest, widths[1] / widest) : tube(1, 1);
  return [{ name: `line${from}_${to}`, colour, shape, pose }];
}

/** A texture can keep its own colours, whatever the ball's, so its commonest one counts. */
const colourOf = memoize(({ colour, texture }: Coat): number => {
  const counts = new Array<number>(CLEAR).fill(0);
  for (const texel of texture?.pixels ?? []) {
    const shown = texel === CLEAR ? colour : texel;
    counts[shown] = (counts[shown] ?? 0) + 1;
  }
  return texture ? counts.indexOf(Math.max(...counts)) : colour;
});

function piecesOf(pet: Pet, rest: Figure): Piece[] {
  const { balls, lines, whiskers } = pet.look;
  const isDrawn = (ball: number): boolean => balls[ball]?.isOmitted === false;
  const isHeld = ({ from, to }: { from: number; to: number }): boolean =>
    isDrawn(from) && isDrawn(to);
  return [
    ...balls.flatMap(({ coat }, ball) =>
      isDrawn(ball) && !whiskers.some(({ to }) => to === ball)
        ? ballPiece(pet, ball, colourOf(coat))
        : [],
    ),
    ...lines
      .filter(isHeld)
      .flatMap((line) =>
        linePiece(line, colourOf(line.coat), rest, (start, end) => [
          start.size * line.fromShare,
          end.size * line.toShare,
        ]),
      ),
    ...whiskers
      .filter(isHeld)
      .flatMap((hair) =>
        linePiece(hair, balls[hair.to]?.coat.colour ?? 0, rest, () => [
          WHISKER_WIDTH,
          WHISKER_WIDTH,
        ]),
      ),
  ];
}

function materialOf(colour: number): Material {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour).map((level) => (level / 255) ** 2.2);
  return { ...PLAIN_MATERIAL, colour: [red, green, blue, 1] };
}

function primitiveOf(
  shapes: readonly { shape: Shape; joint: number }[],
  material: number,
): Primitive {
  let first = 0;
  const indices = shapes.flatMap(({ shape }) => {
    const own = shape.indices.map((index) => first + index);
    first += shape.points.length;
    return own;
  });
  const vertices = shapes.flatMap(({ shape, joint }) =>
    shape.points.map((point) => ({ ...point, joint })),
  );
  return {
    positions: Float32Array.from(vertices.flatMap(({ place }) => place)),
    normals: Float32Array.from(vertices.flatMap(({ normal }) => normal)),
    joints: Uint16Array.from(vertices.flatMap(({ joint }) => [joint, 0, 0, 0])),
    weights: Float32Array.from(vertices.flatMap(() => [1, 0, 0, 0])),
    indices: Uint32Array.from(indices),
    uvSets: [],
    colours: null,
    targets: [],
    material,
  };
}

/** A Petz creature as one skinned mesh. Node 0 is the root, a bone for each ball and line follows, and the mesh is last. */
export class BallBody {
  readonly skeleton: Skeleton;
  private readonly pieces: Piece[];

  constructor(
    private readonly pet: Pet,
    rest: Figure,
    footing: Footing,
  ) {
    this.pieces = piecesOf(pet, rest);
    const nodeOf = (name: string, parent: number, pose?: Piece['pose']): ModelNode => {
      const bone = {
        translation: new Float64Array(3),
        rotation: Float64Array.of(0, 0, 0, 1),
        scale: Float64Array.of(1, 1, 1),
        weights: new Float64Array(),
      };
      pose?.(bone, rest, footing);
      return {
        name,
        parent,
        translation: [...bone.translation] as Vec3,
        rotation: [...bone.rotation] as Quat,
        scale: [...bone.scale] as Vec3,
        isJoint: name !== 'body',
        morphs: [],
        probes: [],
      };
    };
    const bones = this.pieces.map((piece) => nodeOf(piece.name, 0, piece.pose.bind(piece)));
    const nodes = [nodeOf('root', -1), ...bones, nodeOf('body', -1)];
    const corner = (pick: typeof Math.min, side: number): Vec3 =>
      [0, 1, 2].map((axis) =>
        pick(...bones.map(({ translation, scale }) => (translation[axis] ?? 0) + side * scale[0])),
      ) as Vec3;
    const bounds = { min: corner(Math.min, -1), max: corner(Math.max, 1) };
    this.skeleton = { nodes, order: [...nodes.keys()], animations: [], bounds };
  }

  /** Each shape is of size 1 at its bone's origin, so the bind matrices change nothing. */
  get surface(): Surface {
    const joints = [0, ...this.pieces.map((_, index) => index + 1)];
    const byColour = groupBy(
      this.pieces.map((piece, index) => ({ ...piece, joint: index + 1 })),
      ({ colour }) => this.pet.look.palette[colour] ?? 0,
    );
    const inverseBinds = Float32Array.from(joints.flatMap(() => [...matrix()]));
    const primitives = [...byColour.values()].map(primitiveOf);
    return {
      parts: [{ node: joints.length, skin: { joints, inverseBinds }, primitives }],
      materials: [...byColour.keys()].map(materialOf),
      images: [],
    };
  }

  /** Those that a clip keys. A ball needs no rotation. */
  get channels(): Pick<Track, 'node' | 'path'>[] {
    return [
      { node: 0, path: 'translation' },
      ...this.pieces.flatMap(({ shape }, index) =>
        (['translation', 'scale', 'rotation'] as const)
          .filter((path) => path !== 'rotation' || shape !== SPHERE)
          .map((path) => ({ node: index + 1, path })),
      ),
    ];
  }

  /** Sets every bone but the root. */
  show(figure: Figure, footing: Footing, pose: Pose): void {
    this.pieces.forEach((piece, index) => {
      const bone = pose.nodes[index + 1];
      if (bone) piece.pose(bone, figure, footing);
    });
  }
}
