import { useMemo, type ReactElement } from 'react';
import type { FrameSet } from '../../../engine/ballz/frames.ts';
import { unusedRanges } from '../../../engine/ballz/unused-frames.ts';
import { lacksParent } from '../../../engine/controller/document.ts';
import { describeFrames } from '../../../engine/controller/references.ts';
import { count } from '../../../runtime/common/prose.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { useController, useGraphs } from '../../scope/document.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';

interface Props {
  frames: FrameSet;
  current: FrameRange;
  onPick: (range: FrameRange) => void;
}

/** The frames that no script shows. The longest runs, which can make a motion of their own, come first. */
export function UnusedFrames({ frames, current, onPick }: Props): ReactElement {
  const controller = useController();
  const guesses = useDescriptions(({ unused }) => unused);
  const isPartial = lacksParent(useGraphs());
  const ranges = useMemo(
    () =>
      unusedRanges(controller, frames).sort(
        (one, other) => other.last - other.first - (one.last - one.first),
      ),
    [controller, frames],
  );
  const total = ranges.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  return (
    <section className="dock-column unused-frames" aria-label="Unused frames">
      <header className="row">
        <h3 className="grow">{isPartial ? 'Unused by this breed' : 'Unused'}</h3>
        <span className="muted">{count(total, 'frame')}</span>
      </header>
      {ranges.length === 0 && <p className="empty">Every frame is shown by some action.</p>}
      <VirtualList items={ranges}>
        {({ first, last, animation, isWhole }) => (
          <button
            className="list-row"
            aria-pressed={first === current[0] && last === current[1]}
            title={`Play ${isWhole ? 'all' : 'part'} of animation ${animation}`}
            onClick={() => onPick([first, last])}
          >
            <span className="mono" style={{ flex: 'none' }}>
              {describeFrames([[first, last]])}
            </span>
            <span className="grow guess clip">{guesses.find(({ id }) => id === first)?.text}</span>
          </button>
        )}
      </VirtualList>
    </section>
  );
}
