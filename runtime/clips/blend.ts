/** The variables that steer blends and steps, by name. One that is missing counts as 0. */
export type Inputs = Readonly<Record<string, number>>;

/** Where a clip stands in a blend, and how it keeps in step with the others. */
export type BlendPlace = Readonly<{
  /** A number for each input. With two, the first is to the right and the second is ahead. */
  at: readonly number[];
  /** The time in the clip at which its feet stand as the others' do at theirs. Without it, the clip keeps its own time. */
  phase?: number | undefined;
  /** Its ground speed, in model units a second. The blend then plays at the rate that matches its input. */
  pace?: number | undefined;
  /** How many strides of each foot the clip holds, if not one. */
  cycles?: number | undefined;
}>;

export type BlendPoint = BlendPlace & { readonly clip: string };

/** Clips that play together, each weighted by how near the inputs are to its place. */
export type Blend = Readonly<{
  inputs: readonly string[];
  /** About how many seconds the blend takes to follow a change of its inputs. */
  damp: number;
  points: readonly BlendPoint[];
}>;

export const DEFAULT_DAMP = 0.3;

/**
 * Each point's weight at a place, adding up to 1. This is gradient band interpolation (Johansen,
 * 2009): it needs no triangles, and along a line of points it is plain linear interpolation.
 */
export function blendWeights(
  points: readonly BlendPlace[],
  place: readonly number[],
  weights: number[] = [],
): number[] {
  let total = 0;
  points.forEach(({ at }, index) => {
    let weight = 1;
    for (const other of points) {
      let [along, span] = [0, 0];
      for (let axis = 0; axis < place.length; axis++) {
        const gap = (other.at[axis] ?? 0) - (at[axis] ?? 0);
        along += ((place[axis] ?? 0) - (at[axis] ?? 0)) * gap;
        span += gap * gap;
      }
      if (span > 0) weight = Math.min(weight, 1 - along / span);
    }
    total += weights[index] = Math.max(0, weight);
  });
  for (let index = 0; index < points.length; index++)
    weights[index] = (weights[index] ?? 0) / total;
  return weights;
}

/** The point with the most weight at a place. */
export function leadingPoint<Point extends BlendPlace>(
  points: readonly Point[],
  place: readonly number[],
): Point | undefined {
  const weights = blendWeights(points, place);
  return points[weights.indexOf(Math.max(...weights))];
}

/** Unless a variable has this name, a blend that reads it gets the speed at which the body is really moving. */
export const REAL_SPEED = 'speed';
