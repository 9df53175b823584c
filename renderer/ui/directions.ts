import type { Point } from '../../runtime/behavior/world.ts';

export const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** A thing straight ahead wins over a nearer one that is off to the side. */
const SLANT_COST = 3;

/** Where an arrow key leads from one thing among others. */
export function nearestToward<Placed extends { position: Point }>(
  { position: [x, y] }: Placed,
  [right, down]: Point,
  others: readonly Placed[],
): Placed | undefined {
  return others
    .map((other) => {
      const [across, along] = [other.position[0] - x, other.position[1] - y];
      const ahead = across * right + along * down;
      const aside = Math.abs(across * down - along * right);
      return { other, ahead, cost: Math.hypot(ahead, aside) * (1 + (SLANT_COST * aside) / ahead) };
    })
    .filter(({ ahead }) => ahead > 0)
    .sort((one, other) => one.cost - other.cost)[0]?.other;
}
