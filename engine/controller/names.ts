import type { Clip } from '../../runtime/clips/clip-set.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { Names } from '../../runtime/controller/names.ts';
import { NO_LABELS, isForPetz, type ControllerDocument } from './document.ts';

/** A script printed with numbers alone stays readable whatever is renamed. */
export const NO_NAMES = new Names();

export const NO_NAMES_ON_MODEL = new Names(NO_LABELS, NO_LABELS, true);

const namesOver = memoize((inherited: typeof NO_LABELS) =>
  memoize((own: typeof NO_LABELS) => new Names(own, inherited)),
);

const namesOnModel = memoize((own: typeof NO_LABELS) => new Names(own, NO_LABELS, true));

/** A breed's own names, over those of its species. */
export function namesOf(document: ControllerDocument): Names {
  const { labels, parent } = document;
  if (!isForPetz(document)) return namesOnModel(labels);
  return namesOver(parent?.labels ?? NO_LABELS)(labels);
}

/** Without what exporters put in front: "Armature|Walk" and "animation.wolf.walk" give "Walk" and "walk". */
export function shortName({ key }: Pick<Clip, 'key'>): string {
  return (
    key
      .replace(/^.*\||^animation\.[^.]*\./, '')
      .replace(/\p{Cc}/gu, ' ')
      .trim() || 'clip'
  );
}
