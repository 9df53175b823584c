import { Wrench } from 'lucide-react';
import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { placeOfSpan } from '../../../engine/controller/edits/scripts.ts';
import { describeMismatch, type ActionJoin, type Join } from '../../../engine/controller/joins.ts';
import { currentGraphs, useCan, useGraphs } from '../../scope/document.ts';
import { useOpenJoin } from '../../scope/joins.ts';
import { useBody, useClips } from '../../scope/model.ts';
import { usePreview } from '../../scope/preview.ts';
import { useSelection } from '../../scope/selection.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { Select } from '../../ui/Select.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { ActionRef, nameOf } from '../../views/pickers/references.tsx';
import { ClipJoin } from './ClipJoin.tsx';
import { FrameJoin } from './FrameJoin.tsx';
import { RouteMatrix } from './RouteMatrix.tsx';
import './join.css';

type AnyJoin = Join | ActionJoin;

/** It stays the same while the join is edited, so that the editor keeps its place. */
function keyOf(join: AnyJoin): string {
  return 'from' in join ? `${join.from} ${join.to}` : JSON.stringify(placeOfSpan(join.after));
}

function labelOf(join: AnyJoin): string {
  const name = (id: number): string => nameOf(currentGraphs(), 'actions', id) ?? `action ${id}`;
  const where = !('from' in join)
    ? `Before step ${(join.after.path[0] ?? 0) + 1}`
    : join.after.path.length === 0
      ? `Back into ${name(join.to)}`
      : `After ${name(join.from)}`;
  return `${where} · ${join.isPop ? 'pop ' : ''}${describeMismatch(join.mismatch)}`;
}

function Bar({ children }: { children: ReactNode }): ReactElement {
  const [showsRoutes, hasModel] = [useOpenJoin((open) => open.showsRoutes), useCan('clips')];
  const hasAction = useSelection(({ actions }) => actions.length === 1);
  return (
    <div className="row join-heading">
      {children}
      <span className="grow" />
      {hasAction && (
        <button
          className="button small"
          onClick={() => useOpenJoin.setState({ showsRoutes: !showsRoutes })}
        >
          {showsRoutes ? 'The selected action' : 'All routes'}
        </button>
      )}
      {hasModel && <CommandButton id="joins.mendAll" icon={Wrench} text="Mend all" />}
    </div>
  );
}

function JoinsOfAction({ action }: { action: number }): ReactElement {
  const [document, body, set] = [useGraphs(), useBody(), useClips()];
  const rule = usePreview((scene) => scene.rule);
  const pair = useOpenJoin((open) => open.pair);
  const [chosen, setChosen] = useState(pair && `${pair.from} ${pair.to}`);
  const joins = useJob(
    useMemo(
      (): Job<AnyJoin[]> | null =>
        body &&
        (async (jobs, send) => {
          await send.body();
          return jobs.ownJoins(send.document(document), rule, action);
        }),
      [document, body, rule, action],
    ),
    60,
  );
  const join = joins?.find((one) => keyOf(one) === chosen) ?? joins?.[0];
  if (join && keyOf(join) !== chosen) setChosen(keyOf(join));
  const { before, after } = join ?? {};
  const key =
    join &&
    `${keyOf(join)} ${before?.kind === 'clip' && before.clip} ${after?.kind === 'clip' && after.clip}`;
  return (
    <>
      <Bar>
        <strong className="clip">
          <ActionRef number={action} />
        </strong>
        {join && joins && (
          <Select
            label="Join"
            value={keyOf(join)}
            options={joins.map(keyOf)}
            textOf={(wanted) => labelOf(joins.find((one) => keyOf(one) === wanted) ?? join)}
            onChange={setChosen}
          />
        )}
      </Bar>
      {!join && (
        <p className="empty">
          {!body
            ? 'Joins are measured once the frames are located.'
            : joins
              ? 'Nothing comes before this action that it has to meet.'
              : 'Measuring…'}
        </p>
      )}
      {join && set && before?.kind === 'clip' && after?.kind === 'clip' && (
        <ClipJoin key={key} set={set} join={join} before={before} after={after} />
      )}
      {join && before?.kind === 'frames' && after?.kind === 'frames' && (
        <FrameJoin
          key={[before.first, before.last, after.first, after.last].join()}
          join={join}
          before={before}
          after={after}
        />
      )}
    </>
  );
}

export function JoinPanel(): ReactElement {
  const action = useSelection(({ actions }) => (actions.length === 1 ? actions[0] : undefined));
  const { showsRoutes, pair } = useOpenJoin();
  if (action !== undefined && !showsRoutes)
    return <JoinsOfAction key={`${action} ${pair?.from} ${pair?.to}`} action={action} />;
  return (
    <>
      <Bar>
        <span className="muted">
          The worst join on each route, by how far its poses are apart. Click one, or select a link,
          to open it.
        </span>
      </Bar>
      <RouteMatrix />
    </>
  );
}
