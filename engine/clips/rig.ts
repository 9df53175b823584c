import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { bestBy, memoize } from '../../runtime/common/collections.ts';
import { NO_RIG, type Rig } from '../../runtime/controller/interpreter.ts';
import { severityOf } from '../controller/joins.ts';
import { joinTableOf } from './frame-pairs.ts';
import { measuresOf } from './measure-join.ts';

export const clipRig = memoize((set: ClipSet): Rig => ({
  ...NO_RIG,
  clips: set,
  joinTable: (from, target) => joinTableOf(set, from, target),
  measureJoin: (before, after, when) =>
    before.kind === 'clip' && after.kind === 'clip'
      ? (bestBy(measuresOf(set, before, after, when), severityOf) ?? null)
      : null,
}));
