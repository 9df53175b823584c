import { Viewport } from '../../views/stage/Viewport.tsx';
import { useMemo, type ReactElement } from 'react';
import { applyCure, canCut, type Cure, type CutSearch } from '../../../engine/ballz/cuts.ts';
import { viewOfFrame } from '../../../engine/ballz/view.ts';
import {
  describeJoin,
  describeMismatch,
  type ActionJoin,
  type Join,
} from '../../../engine/controller/joins.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { capitalised } from '../../../runtime/common/prose.ts';
import type { FrameSpan } from '../../../runtime/controller/player.ts';
import { edit, useController } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { watchJoin } from '../../scope/joins.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';
import { useLocalTick } from '../../views/stage/use-local-tick.ts';
import { HeatMap } from './HeatMap.tsx';

interface Props {
  join: Join | ActionJoin;
  before: FrameSpan;
  after: FrameSpan;
}

function describeCure(cure: Cure, { before, after }: Props): string {
  if (cure.kind === 'bridge') return `Play frames ${cure.frames.join(' to ')} between them`;
  const parts = [
    cure.last !== before.last && `end action ${before.play.action} at frame ${cure.last}`,
    cure.first !== after.first && `start action ${after.play.action} at frame ${cure.first}`,
  ];
  return capitalised(parts.filter(Boolean).join(', and '));
}

/** A cure's frames, with a few of those before it and after it. */
function CurePreview({
  cure,
  before,
  after,
}: { cure: Cure } & Pick<Props, 'before' | 'after'>): ReactElement | null {
  const frames = useFrames((state) => state.frames);
  const run = (first: number, last: number): number[] =>
    numbersBetween(0, Math.abs(last - first)).map((step) => first + step * Math.sign(last - first));
  const { last, first } = cure.kind === 'cut' ? cure : { last: before.last, first: after.first };
  const shown = [
    ...run(before.first, last).slice(-8),
    ...(cure.kind === 'bridge' ? run(...cure.frames) : []),
    ...run(first, after.last).slice(0, 8),
  ];
  const frame = shown[useLocalTick(shown.length)] ?? first;
  return frames && <Viewport label="This join, played" view={viewOfFrame(frames, frame)} />;
}

/** Where two ranges of Petz frames could be cut, and which other frames lead from one to the other. */
export function FrameJoin(props: Props): ReactElement {
  const { join, before, after } = props;
  const controller = useController();
  const [cutsBefore, cutsAfter] = [canCut(controller, before), canCut(controller, after)];
  const search = useJob(
    useMemo(
      (): Job<CutSearch | null> => async (jobs, send) => {
        await send.body();
        return jobs.searchCuts(before, after, { before: cutsBefore, after: cutsAfter });
      },
      [before, after, cutsBefore, cutsAfter],
    ),
  );
  function take(cure: Cure): void {
    if (edit('Mend', (document) => applyCure(document, before, after, cure)) && 'from' in join)
      watchJoin(join);
  }
  if (!search) return <p className="empty">Comparing frames…</p>;
  const { lasts, firsts, costs, cures } = search;
  return (
    <div className="join-editor">
      <div className="stack grow join-middle">
        <p className={join.isPop ? 'error-text' : 'muted'} data-testid="join-verdict">
          Frame {before.last} gives way to frame {after.first}. {describeJoin(join)}{' '}
          {cures.length === 0 && 'No cut, and no other frames, would do much better.'}
        </p>
        <div className="join-cures">
          {cures.map((cure) => (
            <div className="stack" key={JSON.stringify(cure)}>
              <CurePreview cure={cure} before={before} after={after} />
              <button className="button" onClick={() => take(cure)}>
                {describeCure(cure, props)}: {describeMismatch(cure.mismatch)}
              </button>
            </div>
          ))}
        </div>
      </div>
      {costs.flat().length > 1 && (
        <HeatMap
          costs={costs}
          rowsOf={`${lasts[0]}–${lasts.at(-1)}`}
          columnsOf={`${firsts[0]}–${firsts.at(-1)}`}
          chosen={[lasts.length - 1, 0]}
          onPick={([row, column]) =>
            take({
              kind: 'cut',
              last: lasts[row] ?? before.last,
              first: firsts[column] ?? after.first,
              mismatch: 0,
            })
          }
        />
      )}
    </div>
  );
}
