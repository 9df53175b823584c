import { useMemo, type ReactElement } from 'react';
import { effectiveController, liveStates } from '../../../engine/controller/document.ts';
import {
  describeJoin,
  describeMismatch,
  type ActionJoin,
} from '../../../engine/controller/joins.ts';
import { isOrdinaryState } from '../../../runtime/controller/model.ts';
import { useGraphs } from '../../scope/document.ts';
import { useGraphView } from '../../scope/graph-view.ts';
import { openJoin } from '../../scope/joins.ts';
import { useBody } from '../../scope/model.ts';
import { usePreview } from '../../scope/preview.ts';
import { useSelection } from '../../scope/selection.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { nameOf } from '../../views/pickers/references.tsx';

/** A larger table cannot be read, so a big controller shows the selected states, and then those that its graph does. */
const MOST_STATES = 40;

/** The worst join on the route between each two states. */
export function RouteMatrix(): ReactElement {
  const [document, body] = [useGraphs(), useBody()];
  const rule = usePreview((scene) => scene.rule);
  const selected = useSelection(({ states }) => states);
  const shown = useGraphView((view) => view.positions);
  const job = useMemo((): Job<{ states: number[]; joins: (ActionJoin | null)[][] }> | null => {
    const all = liveStates(document).filter((state) =>
      isOrdinaryState(effectiveController(document), state),
    );
    const states =
      all.length > MOST_STATES
        ? all
            .filter((state) => shown.has(state) || selected.includes(state))
            .sort((one, other) => Number(selected.includes(other)) - Number(selected.includes(one)))
            .slice(0, MOST_STATES)
        : all;
    return (
      body &&
      (async (jobs, send) => {
        await send.body();
        return { states, joins: await jobs.routeJoins(send.document(document), rule, states) };
      })
    );
  }, [document, body, rule, shown, selected]);
  const { states, joins = [] } = useJob(job, 100) ?? {};
  if (!states)
    return (
      <p className="empty">
        {body ? 'Measuring every route…' : 'Joins are measured once the frames are located.'}
      </p>
    );
  if (states.length < 2)
    return <p className="empty">There are no routes yet. Select an action to see its own joins.</p>;
  const label = (state: number): string => nameOf(document, 'states', state) ?? String(state);
  return (
    <div className="scroll grow">
      <table className="route-matrix" aria-label="The worst join on each route">
        <thead>
          <tr>
            <td className="muted">from ↓ to →</td>
            {states.map((to) => (
              <th key={to} scope="col" title={label(to)}>
                {label(to)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {states.map((from, row) => (
            <tr key={from}>
              <th scope="row" title={label(from)}>
                {label(from)}
              </th>
              {states.map((to, column) => {
                const join = joins[row]?.[column];
                return (
                  <td key={to}>
                    {join && (
                      <button
                        className={join.isPop ? 'is-pop' : ''}
                        title={describeJoin(join)}
                        aria-label={`${label(from)} to ${label(to)}: ${describeJoin(join)}`}
                        onClick={() => openJoin(join)}
                      >
                        {join.isPop && 'pop '}
                        {describeMismatch(join.mismatch)}
                      </button>
                    )}
                  </td>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
