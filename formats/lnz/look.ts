import { bodyPlanOf } from '../../engine/ballz/body-plan.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import {
  USUAL_BUILD,
  USUAL_HEAD_LIMITS,
  type Build,
  type Enlargement,
  type Limits,
  type Line,
  type Look,
  type LookBall,
} from '../../engine/ballz/look/look.ts';
import { drawable, type Palette } from '../../engine/ballz/look/palette.ts';
import { fuzzOf, readBalls } from './balls.ts';
import { Coats, type Pictures } from './coats.ts';
import type { SectionName } from './read.ts';
import type { Table } from './table.ts';

/** `[Default Scales]` counts in 256ths. */
const FULL_SCALE = 256;

function enlargementOf([percent = 100, balance = 0]: readonly number[]): Enlargement {
  const spread = percent === 100 ? 1 : (percent - balance) / 100;
  return { size: (percent + balance) / 100, spread };
}

function readBuild(table: Table): Build {
  const [positions, balls = positions] = table.values('Default Scales');
  const [row] = table.textRows('Default Scales');
  const scale = (value: number | undefined, usual: number): number => {
    if (value !== undefined && value >= 1) return value / FULL_SCALE;
    if (row && value !== undefined) table.complain(row, `a scale is 1 or more, not ${value}`);
    return usual;
  };
  const [frontLegs = 0, hindLegs = 0] = table.values('Leg Extension');
  return {
    positionScale: scale(positions, USUAL_BUILD.positionScale),
    ballScale: scale(balls, USUAL_BUILD.ballScale),
    head: enlargementOf(table.values('Head Enlargement')),
    feet: enlargementOf(table.values('Feet Enlargement')),
    ears: (table.values('Ear Extension')[0] ?? 100) / 100,
    face: table.values('Face Extension')[0] ?? 0,
    body: table.values('Body Extension')[0] ?? 0,
    frontLegs,
    hindLegs,
  };
}

function readLines(table: Table, coats: Coats, balls: readonly LookBall[]): Line[] {
  const [usualStart = 100, usualEnd = usualStart] = table.values('Default Linez Thickness');
  return table.ballRows('Linez', 2, 2, balls.length).map((row) => {
    const [from = 0, to = 0, fuzz = 0, colour = -1, left = -1, right = -1] = row.numbers;
    const [start = usualStart, end = usualEnd] = row.numbers.slice(6);
    const edge = (value: number): number | null => {
      const edgeColour = table.colour(row, value);
      return edgeColour === null ? null : drawable(edgeColour);
    };
    const own = table.colour(row, colour);
    return {
      from,
      to,
      coat: (own === null ? balls[from]?.coat : undefined) ?? coats.coat(own ?? 0, -1),
      fuzz: fuzzOf(fuzz),
      leftEdge: edge(left),
      rightEdge: edge(right),
      fromShare: (start < 0 ? usualStart : start) / 100,
      toShare: (end < 0 ? usualEnd : end) / 100,
    };
  });
}

function readMoves(table: Table, balls: number): Look['moves'] {
  return table.ballRows('Move', 2, 1, balls).flatMap((row) => {
    const [ball = 0, x = 0, y = 0, z = 0, guide = -1] = row.numbers;
    const turnsWith = guide < 0 ? ball : guide;
    return table.isBall(row, turnsWith, balls) ? [{ ball, offset: { x, y, z }, turnsWith }] : [];
  });
}

/**
 * A tongue that has no `[Move]` row of its own takes those of the jaw. It has no size in most
 * frames, so a breed's maker can move the face and overlook it, which leaves it over an eye.
 */
function withTongueInMouth(moves: Look['moves'], frames: FrameSet): Look['moves'] {
  const { mouth } = bodyPlanOf(frames).anatomy;
  if (!mouth) return moves;
  const movesOf = (ball: number): Look['moves'] => moves.filter((move) => move.ball === ball);
  const leftBehind = mouth.tongue.filter((ball) => movesOf(ball).length === 0);
  return [
    ...moves,
    ...leftBehind.flatMap((ball) => movesOf(mouth.jaw).map((move) => ({ ...move, ball }))),
  ];
}

/** A breed leaves its eyes to the master file, which the user may not have. */
function readEyes(table: Table, frames: FrameSet, balls: number): Look['eyes'] {
  if (!table.has('Eyes'))
    return [...bodyPlanOf(frames).eyeOfPupil].map(([iris, eye]) => ({ eye, iris }));
  const [eyes, irises] = table.ballRows('Eyes', 2, 2, balls).map(({ numbers }) => numbers);
  if (!eyes || !irises) return [];
  return [0, 1].map((side) => ({ eye: eyes[side] ?? 0, iris: irises[side] ?? 0 }));
}

function readWhiskers(table: Table, frames: FrameSet, balls: number): Look['whiskers'] {
  const pairs = table.has('Whiskers')
    ? table.ballRows('Whiskers', 2, 2, balls).map(({ numbers }) => numbers)
    : bodyPlanOf(frames).anatomy.whiskers;
  return pairs.map(([from = 0, to = 0]) => ({ from, to }));
}

function readLimits(table: Table, name: SectionName, usual: Limits): Limits {
  const [one = usual[0], other = usual[1]] = table.values(name);
  return [Math.min(one, other, 0), Math.max(one, other, 0)];
}

/** Gives an LNZ's rows their meaning. A faulty row is skipped, and noted in the table. */
export function lookOf(table: Table, frames: FrameSet, pictures: Pictures, palette: Palette): Look {
  const coats = new Coats(table, pictures);
  const balls = readBalls(table, coats, frames);
  return {
    palette,
    build: readBuild(table),
    balls,
    lines: readLines(table, coats, balls),
    moves: withTongueInMouth(readMoves(table, balls.length), frames),
    projections: table
      .ballRows('Project Ball', 3, 2, balls.length)
      .map(({ numbers: [anchor = 0, ball = 0, percent = 100] }) => ({
        anchor,
        ball,
        share: percent / 100,
      })),
    eyes: readEyes(table, frames, balls.length),
    lidColour:
      table.values('256 Eyelid Color')[0] ??
      balls[bodyPlanOf(frames).anatomy.head[0] ?? 0]?.coat.colour ??
      0,
    whiskers: readWhiskers(table, frames, balls.length),
    headLimits: {
      turn: readLimits(table, 'Head Rotation Limits', USUAL_HEAD_LIMITS.turn),
      tilt: readLimits(table, 'Head Tilt Limits', USUAL_HEAD_LIMITS.tilt),
    },
  };
}
