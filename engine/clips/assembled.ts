import { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Skeleton } from '../../runtime/clips/model.ts';
import { NO_SETTINGS, type ModelSettings } from '../../runtime/clips/settings.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { closedAnimation } from './closing.ts';
import { cutAnimation } from './cut.ts';
import { importedAnimation } from './imported.ts';

/** The skeleton as its file has it, for one that has been given made clips. */
const bareOf = new WeakMap<Skeleton, Skeleton>();
/** A worker gets a new copy of the settings with each message, so the last result is known by its content. */
const lastAssembled = new WeakMap<Skeleton, { recipe: string; whole: Skeleton }>();

/** A cut of a clip that the model no longer has is left out, and so is a clip whose name the model now has. */
function withMadeClips(bare: Skeleton, settings: ModelSettings): Skeleton {
  const { madeClips: made = [], closedLoops = [], rootBone, entries } = settings;
  const lengths = entries.flatMap(({ name, seconds }) =>
    seconds === undefined ? [] : [name, seconds],
  );
  const recipe = JSON.stringify([made, closedLoops, rootBone, lengths]);
  const last = lastAssembled.get(bare);
  if (last?.recipe === recipe) return last.whole;
  const byKey = new Map(
    new ClipSet(bare, NO_SETTINGS).clips.map(({ key, animation }) => [key, animation]),
  );
  for (const clip of made.filter(({ name }) => !byKey.has(name))) {
    const source = clip.kind === 'cut' ? byKey.get(clip.of) : undefined;
    const animation =
      clip.kind === 'cut' ? source && cutAnimation(source, clip) : importedAnimation(bare, clip);
    if (animation) byKey.set(clip.name, { ...animation, isMade: true });
  }
  const open = new ClipSet({ ...bare, animations: [...byKey.values()] }, settings);
  const animations = open.clips.map((clip) =>
    closedLoops.includes(clip.key) ? closedAnimation(open, clip) : clip.animation,
  );
  const whole = { ...bare, animations };
  bareOf.set(whole, bare);
  lastAssembled.set(bare, { recipe, whole });
  return whole;
}

const setsOf = memoize((bare: Skeleton) =>
  memoize(
    (settings: ModelSettings) =>
      new ClipSet(
        settings.madeClips?.length || settings.closedLoops?.length
          ? withMadeClips(bare, settings)
          : bare,
        settings,
      ),
  ),
);

/** A model's clips as they play: its file's, and then those that the project makes. */
export function clipSetOf(skeleton: Skeleton, settings: ModelSettings): ClipSet {
  return setsOf(bareOf.get(skeleton) ?? skeleton)(settings);
}
