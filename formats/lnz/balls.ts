import { bodyPlanOf } from '../../engine/ballz/body-plan.ts';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import { OUTLINE, type LookBall, type Paint } from '../../engine/ballz/look/look.ts';
import { BLACK, drawable } from '../../engine/ballz/look/palette.ts';
import { plainLookOf } from '../../engine/ballz/look/plain.ts';
import { unit } from '../../engine/ballz/rotation.ts';
import { clamp } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import type { Coats } from './coats.ts';
import type { Row, SectionName } from './read.ts';
import type { Table } from './table.ts';

/** A ball while the sections that override it are still being read. */
interface Draft extends Omit<LookBall, 'coat' | 'paint'> {
  colour: number;
  texture: number;
  paint: Paint[];
}

/** The first Dogz draws no more fuzz than this. Real breeds give up to 72, which would tear a ball into streaks. */
const MOST_FUZZ = 7;

export function fuzzOf(value: number): number {
  return clamp(Math.round(value), 0, MOST_FUZZ);
}

function outlineColourOf(table: Table, row: Row, value: number): number {
  return drawable(table.colour(row, value) ?? BLACK);
}

function ownBalls(table: Table, frames: FrameSet): Draft[] {
  const rows = table.rows('Ballz Info', 1);
  const { balls } = plainLookOf(frames);
  const last = rows.at(-1);
  if (last && rows.length < balls.length)
    table.complain(last, `[Ballz Info] has ${count(rows.length, 'row')} for ${balls.length} balls`);
  return balls.map((plain, ball) => {
    const row = rows[ball];
    const [
      colour = -1,
      edge = BLACK,
      ,
      fuzz = 0,
      outline = OUTLINE.none,
      size = 0,
      ,
      texture = -1,
    ] = row?.numbers ?? [];
    return {
      colour: (row && table.colour(row, colour)) ?? plain.coat.colour,
      texture,
      outline,
      outlineColour: row ? outlineColourOf(table, row, edge) : BLACK,
      fuzz: fuzzOf(fuzz),
      size,
      isOmitted: false,
      paint: [],
      attachment: null,
    };
  });
}

/** A faulty row still makes a ball, a hidden one, so that those after it keep their numbers. */
function addedBall(table: Table, row: Row, number: number): Draft {
  const [base = 0, x = 0, y = 0, z = 0, colour = 0, edge = BLACK, , fuzz = 0] = row.numbers;
  const [outline = OUTLINE.none, size = 0, , addGroup = 0, texture = -1, sizeOf = -1] =
    row.numbers.slice(9);
  const isEarlier = (ball: number): boolean => Number.isInteger(ball) && ball >= 0 && ball < number;
  if (!isEarlier(base))
    table.complain(row, `ball ${number} can only be added to an earlier ball, not to ${base}`);
  else if (row.numbers.length < 11)
    table.complain(row, `ball ${number} has no diameter, which is the 11th number`);
  return {
    colour: table.colour(row, colour) ?? BLACK,
    texture,
    outline,
    outlineColour: outlineColourOf(table, row, edge),
    fuzz: fuzzOf(fuzz),
    size,
    // The other groups are props, which the game switches on.
    isOmitted: addGroup > 0 || !isEarlier(base),
    paint: [],
    attachment: {
      base: isEarlier(base) ? base : 0,
      offset: { x, y, z },
      sizeOf: isEarlier(sizeOf) ? sizeOf : null,
    },
  };
}

function paintOf(table: Table, coats: Coats, row: Row): Paint {
  const [, percent = 0, x = 0, y = 0, z = 0, colour = 0, edge = -1, fuzz = 0] = row.numbers;
  const [outline = OUTLINE.none, , texture = -1] = row.numbers.slice(8);
  return {
    share: Math.max(0, percent / 100),
    place: unit({ x, y, z }),
    coat: coats.coat(table.colour(row, colour) ?? BLACK, texture),
    outline,
    outlineColour: outlineColourOf(table, row, edge),
    fuzz: fuzzOf(fuzz),
  };
}

/** The frames' balls and the added ones, with their overrides, omissions and paint. */
export function readBalls(table: Table, coats: Coats, frames: FrameSet): LookBall[] {
  const balls = ownBalls(table, frames);
  for (const row of table.rows('Add Ball', 1)) balls.push(addedBall(table, row, balls.length));

  const each = (
    name: SectionName,
    fewest: number,
    change: (ball: Draft, value: number, row: Row) => unknown,
  ): void => {
    for (const row of table.ballRows(name, fewest, 1, balls.length)) {
      const [number = 0, value = 0] = row.numbers;
      if (balls[number]) change(balls[number], value, row);
    }
  };
  each('Color Info Override', 2, (ball, colour, row) => {
    ball.colour = table.colour(row, colour) ?? ball.colour;
    ball.texture = row.numbers[3] ?? ball.texture;
  });
  each('Outline Color Override', 2, (ball, colour, row) => {
    ball.outlineColour = drawable(table.colour(row, colour) ?? ball.outlineColour);
  });
  each('Fuzz Override', 2, (ball, fuzz) => (ball.fuzz = fuzzOf(fuzz)));
  each('Ball Size Override', 2, (ball, size) => (ball.size = size));
  each('Omissions', 1, (ball) => (ball.isOmitted = true));
  each('Paint Ballz', 6, (ball, _, row) => ball.paint.push(paintOf(table, coats, row)));

  const { roles, anatomy } = bodyPlanOf(frames);
  const isHelper = (ball: number): boolean =>
    roles[ball] === 'hidden' && !anatomy.whiskers.some(([, tip]) => tip === ball);
  return balls.map(({ colour, texture, ...ball }, number) => ({
    ...ball,
    isOmitted: ball.isOmitted || isHelper(number),
    coat: coats.coat(colour, ball.isOmitted ? -1 : texture),
  }));
}
