import { distinctName } from '../../../../engine/clips/clip-names.ts';
import { NO_LABELS, type Labels } from '../../../../engine/controller/document.ts';
import { namesOf } from '../../../../engine/controller/names.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { memoize } from '../../../../runtime/common/collections.ts';
import { Names } from '../../../../runtime/controller/names.ts';
import { currentGraphs } from '../../../scope/document.ts';
import { currentClips } from '../../../scope/model.ts';

const namesWith = memoize((set: ClipSet) =>
  memoize((labels: Labels) => {
    // A short name that is another clip's whole name would read back as that clip.
    const short = set.clips
      .map((clip) => [clip.key, distinctName(set, clip)] as const)
      .filter(([, name]) => !set.find(name));
    return new Names(labels, NO_LABELS, true, new Map(short));
  }),
);

/** The names that the script editor reads and shows. A model's clips go without what their exporter put in front. */
export function scriptNames(document = currentGraphs(), set = currentClips()): Names {
  return set ? namesWith(set)(document.labels) : namesOf(document);
}
