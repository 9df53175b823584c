import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { PLAY_DEFAULTS } from '../../runtime/clips/layers.ts';
import { getOrCreate, memoize } from '../../runtime/common/collections.ts';
import type { ClipSpan } from '../../runtime/controller/clip-plan.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import { mismatchOf, shapeAt, type Shape } from './mismatch.ts';

const KEPT_SHAPES = 2000;

export const clipRig = memoize((set: ClipSet): Rig => {
  const shapes = new Map<string, Shape>();
  function shapeOf({ clip: key, options }: ClipSpan, position: number): Shape | null {
    const clip = set.find(key);
    if (!clip) return null;
    const { seconds } = clip;
    const wraps = options.loop && seconds > 0 && (position < 0 || position > seconds + 1e-6);
    const time = wraps ? position - Math.floor(position / seconds) * seconds : position;
    if (shapes.size > KEPT_SHAPES) shapes.clear();
    return getOrCreate(shapes, `${clip.index} ${time.toFixed(4)} ${options.root_motion}`, () =>
      shapeAt(set, clip, time, options.root_motion),
    );
  }
  return {
    ...NO_RIG,
    clips: set,
    measureJoin(before, after) {
      if (before.kind !== 'clip' || after.kind !== 'clip') return null;
      const runsOn =
        after.continues ||
        (before.clip === after.clip &&
          before.options.loop &&
          after.options.loop &&
          after.options.start === undefined);
      const [last, first] = [shapeOf(before, before.to), shapeOf(after, after.from)];
      if (runsOn || !last || !first) return null;
      const fade = after.options.fade ?? PLAY_DEFAULTS.fade;
      return { mismatch: mismatchOf(set, last, first).worst, fade };
    },
  };
});
