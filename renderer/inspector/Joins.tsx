import { Play } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { describeJoin, describeMismatch, type ActionJoin } from '../../engine/controller/joins.ts';
import { findAction } from '../../engine/controller/model.ts';
import { currentController, useDocument } from '../state/document.ts';
import { useModel } from '../state/model.ts';
import { preview, usePreview } from '../state/preview.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { ActionRef } from '../ui/references.tsx';
import type { Job } from '../workers/lane.ts';
import { useJob } from '../workers/use-job.ts';
import { Section } from './Section.tsx';

const MOST_ROWS = 40;

function watch({ from, to }: ActionJoin): void {
  const first = findAction(currentController(), from);
  if (first) preview({ from: first.from, target: { action: to, after: from } });
}

/** How well this action meets each one that can come before it or after it. */
export function Joins({ action }: { action: number }): ReactElement | null {
  const document = useDocument();
  const model = useModel((state) => state.model);
  const rule = usePreview((scene) => scene.rule);
  const job = useMemo(
    (): Job<ActionJoin[]> | null =>
      model &&
      (async (jobs, send) => {
        await send.body();
        return jobs.joins(send.document(document), rule, action);
      }),
    [document, model, rule, action],
  );
  const joins = useJob(job);
  if (!joins?.length) return null;
  return (
    <Section title="Joins">
      <table className="table" data-testid="joins">
        <tbody>
          {joins.slice(0, MOST_ROWS).map((join) => (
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
                {join.isPop && 'pop '}
                {describeMismatch(join.mismatch)}
              </td>
              <td className="narrow">
                <IconButton
                  icon={Play}
                  label={`Watch ${join.from} then ${join.to}`}
                  onClick={() => watch(join)}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
