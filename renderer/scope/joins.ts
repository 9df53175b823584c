import { applyMending, type JoinFigures } from '../../engine/clips/mend.ts';
import type { ActionJoin } from '../../engine/controller/joins.ts';
import { count } from '../../runtime/common/prose.ts';
import { findAction } from '../../runtime/controller/model.ts';
import { currentController, currentGraphs, edit } from './document.ts';
import { notify } from './notices.ts';
import { preview, usePreview } from './preview.ts';
import { scopedStore } from './scope.ts';
import { select } from './selection.ts';
import { showTab, useView, whileBusy } from './view.ts';
import { Lane } from './workers/lane.ts';

/** The pair of actions whose join is open in the Join tab. Without one, it shows the selected action's worst. */
export const useOpenJoin = scopedStore<{
  pair: { from: number; to: number } | null;
  showsRoutes: boolean;
}>(() => ({ pair: null, showsRoutes: false }));

export function openJoin(join: ActionJoin): void {
  const isWayBack = join.after.kind === 'clip' && join.after.path.length === 0;
  select({ actions: [isWayBack ? join.from : join.to] });
  useOpenJoin.setState({ pair: { from: join.from, to: join.to }, showsRoutes: false });
  showTab('join');
}

/** Plays one action and then the other on the stage. */
export function watchJoin({ from, to, state }: ActionJoin): void {
  const first = findAction(currentController(), from);
  if (first)
    preview({
      from: first.from === currentController().wildcard ? state : first.from,
      target: { action: to, after: from },
    });
}

function describeFigures({ pops, worst }: JoinFigures): string {
  return `${count(pops, 'pop')}, with the worst join at ${Number(worst.toPrecision(2))}× the limit`;
}

/** Mends every pop as one undo step. The search runs in a worker. */
export async function mendAll(): Promise<void> {
  const [document, lane] = [currentGraphs(), new Lane()];
  const mending = await whileBusy('Mending…', () => {
    useView.setState({ cancel: () => lane.stop() });
    return lane
      .run(async (jobs, send) => {
        await send.body();
        return jobs.planMending(send.document(document), usePreview.getState().rule);
      })
      .finally(() => lane.stop());
  });
  if (!mending) return;
  if (currentGraphs() !== document)
    throw new Error('The controller changed while it was being mended. Try again.');
  const { changes, before, after } = mending;
  if (changes.length === 0)
    return notify(
      before.pops === 0
        ? 'No join pops.'
        : `No blend would do better than these: ${describeFigures(before)}. A clip that leads from one pose to the other would.`,
    );
  edit('Mend all', (now) => applyMending(now, mending));
  notify(
    `Mended ${count(changes.length, 'step')}. Before: ${describeFigures(before)}. After: ${describeFigures(after)}.`,
  );
}
