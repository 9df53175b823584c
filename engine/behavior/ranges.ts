import type { Behavior } from '../../runtime/behavior/model.ts';
import { DANGER_DISTANCE, THINGS, type Thing } from '../../runtime/behavior/world.ts';
import { memoize } from '../../runtime/common/collections.ts';
import { mapExpressions } from './expressions.ts';

/** The distances that a graph's conditions hold against each thing: numbers, or the names of variables. */
export const rangesOf = memoize((behavior: Behavior): { thing: Thing; range: string }[] => {
  const found = new Map<string, { thing: Thing; range: string }>();
  mapExpressions(behavior, (text) => {
    const spelt = text.replace(/\bdanger\b/gi, `distance(threat) < ${DANGER_DISTANCE}`);
    for (const [, name = '', range = ''] of spelt.matchAll(
      /distance\(\s*(\w+)\s*\)\s*[<>]=?\s*([\w.]+)/gi,
    )) {
      const thing = THINGS.find((known) => known === name.toLowerCase());
      if (thing) found.set(`${thing} ${range}`, { thing, range });
    }
    return text;
  });
  return [...found.values()];
});
