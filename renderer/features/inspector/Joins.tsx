import { Play } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import {
  describeJoin,
  describeMismatch,
  type ActionJoin,
} from '../../../engine/controller/joins.ts';
import { useGraphs } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { openJoin, watchJoin } from '../../scope/joins.ts';
import { useModel } from '../../scope/model.ts';
import { usePreview } from '../../scope/preview.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { ActionRef, nameOf } from '../../views/pickers/references.tsx';

/** Hundreds of actions meet in a pet's standing state, and they would bury the sections below. */
const MOST_ROWS = { clips: 40, frames: 8 };

/** An edit's route and problems come first. */
const SETTLE_MILLISECONDS = 200;

/** How well this action meets each one that can come before it or after it. */
export function Joins({ action }: { action: number }): ReactElement | null {
  const document = useGraphs();
  const model = useModel((state) => state.model);
  const frames = useFrames((state) => state.frames);
  const rule = usePreview((scene) => scene.rule);
  const job = useMemo(
    (): Job<ActionJoin[]> | null =>
      (model ?? frames) &&
      (async (jobs, send) => {
        await send.body();
        return jobs.joins(send.document(document), rule, action);
      }),
    [document, model, frames, rule, action],
  );
  const joins = useJob(job, SETTLE_MILLISECONDS);
  const [showingAllOf, setShowingAllOf] = useState<number | null>(null);
  const most = showingAllOf === action ? Infinity : frames ? MOST_ROWS.frames : MOST_ROWS.clips;
  if (!joins?.length) return null;
  return (
    <Section title="Joins">
      <table className="table" data-testid="joins">
        <tbody>
          {joins.slice(0, most).map((join) => (
            <tr key={`${join.from} ${join.to}`} title={describeJoin(join)}>
              <td className="muted" style={{ width: 48 }}>
                {join.to === action ? 'after' : 'before'}
              </td>
              <td>
                <ActionRef number={join.to === action ? join.from : join.to} link />
              </td>
              <td
                className={`mono ${join.isPop ? 'error-text' : 'muted'}`}
                style={{ width: 78, textAlign: 'right' }}
              >
                <button
                  className="link"
                  style={{ color: 'inherit' }}
                  title="Open this join"
                  onClick={() => openJoin(join)}
                >
                  {join.isPop && 'pop '}
                  {describeMismatch(join.mismatch)}
                </button>
              </td>
              <td className="narrow">
                <IconButton
                  icon={Play}
                  label={`Watch ${[join.from, join.to].map((id) => (model && nameOf(document, 'actions', id)) ?? id).join(' then ')}`}
                  onClick={() => watchJoin(join)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {joins.length > most && (
        <button className="button" onClick={() => setShowingAllOf(action)}>
          Show all {joins.length}
        </button>
      )}
    </Section>
  );
}
