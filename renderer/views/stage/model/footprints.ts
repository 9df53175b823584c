import { vec3 } from 'gl-matrix';
import { solesOf } from '../../../../engine/clips/feet.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { sizeOf, type Vec3 } from '../../../../runtime/clips/model.ts';
import { transformed } from '../../../../runtime/clips/pose.ts';
import { bestBy } from '../../../../runtime/common/collections.ts';

/** As shares of the model's size: how near the ground a foot is on it, and how far it may creep there unseen. */
const ON_GROUND = 0.008;
const UNSEEN_SLIDE = 0.06;
const KEPT_PRINTS = 12;
/** After a longer step than this, in seconds, the playhead has jumped. */
const LONGEST_STEP = 0.3;

/** Where a foot came down and where it left, which is the same place unless it slid. */
export interface Footprint {
  from: Vec3;
  to: Vec3;
  hasSlid: boolean;
}

/** Gathers the marks that a creature's feet leave as it plays. */
export class Footprints {
  prints: Footprint[] = [];
  private planted: ({ print: Footprint; points: Vec3[] } | undefined)[] = [];
  private time = 0;

  follow(
    { skeleton, entity }: ClipSet,
    worlds: readonly Float64Array[],
    place: Float64Array,
    time: number,
  ): void {
    if (time < this.time || time > this.time + LONGEST_STEP) [this.prints, this.planted] = [[], []];
    this.time = time;
    const size = sizeOf(skeleton);
    this.planted = solesOf(skeleton, worlds).map((sole, foot) => {
      const lowest = bestBy([...sole.keys()], (index) => -(sole[index]?.[1] ?? 0)) ?? 0;
      const points = sole.map((point) => transformed(point, place));
      const [now, before] = [points[lowest], this.planted[foot]];
      if (!now || (sole[lowest]?.[1] ?? 0) > ON_GROUND * size) return undefined;
      const print = before?.print ?? { from: now, to: [...now], hasSlid: false };
      if (!before) this.prints = [...this.prints.slice(1 - KEPT_PRINTS), print];
      // Only the lowest point's own move counts, so a foot that rolls from heel to toe stays put.
      const was = before?.points[lowest] ?? now;
      vec3.add(print.to, print.to, [now[0] - was[0], 0, now[2] - was[2]]);
      print.hasSlid =
        vec3.distance(print.from, print.to) > UNSEEN_SLIDE * size * (entity.scale ?? 1);
      return { print, points };
    });
  }
}
