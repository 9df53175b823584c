import { speciesWarning } from '../../documents/scp/species-warning.ts';
import { describeClipChange, diffClips } from '../../engine/clips/diff.ts';
import { diffControllers, isEmptyDiff } from '../../engine/controller/diff.ts';
import {
  describeActionChange,
  describeHeaderChanges,
  describeRouteChanges,
} from '../../engine/controller/effects.ts';
import { ascending } from '../../runtime/common/collections.ts';
import { Names } from '../../runtime/controller/names.ts';
import { load, type ControllerOptions } from './load.ts';
import type { Report } from './report.ts';

const LISTED_ROUTES = 200;

export async function diff(
  oldPath: string,
  newPath: string,
  options: ControllerOptions,
): Promise<Report> {
  const [old, now] = [await load(oldPath, options), await load(newPath, options)];
  const found = diffControllers(old.controller, now.controller, options.rule);
  const clips = old.clips && now.clips && diffClips(old.clips, now.clips);
  const names = new Names(now.document.labels, (now.document.parent ?? old.document).labels);
  const comparison = { before: old.controller, after: now.controller, rule: options.rule, names };
  const warning = speciesWarning(old.document, now.document);
  const hops = (actions: number[] | null): string => actions?.join(', ') ?? 'no route';

  const describe = (): string[] => [
    ...(warning ? [warning] : []),
    ...(clips ?? []).map((change) => `Clip ${change.clip}: ${describeClipChange(change)}`),
    ...describeHeaderChanges(found),
    ...Object.values(found.actions)
      .flat()
      .sort(ascending)
      .map((id) => `${names.action(id)}: ${describeActionChange(id, comparison)}`),
    `${describeRouteChanges(found)}.`,
    ...found.routes
      .slice(0, LISTED_ROUTES)
      .map(
        ({ from, to, before, after }) => `  ${from} to ${to}: ${hops(after)} (was ${hops(before)})`,
      ),
    ...(found.routes.length > LISTED_ROUTES ? ['  --json lists the rest.'] : []),
  ];
  const isFinding = !isEmptyDiff(found) || Boolean(clips?.length);
  return {
    json: { ...found, ...(clips && { clips }), ...(warning && { notes: [warning] }) },
    lines: () => (isFinding ? describe() : ['No differences.']),
    isFinding,
  };
}
