import type { ReactElement } from 'react';
import { allAnimations, usedAnimations } from '../../../engine/ballz/unused-frames.ts';
import { HIGHEST_FRAME } from '../../../engine/controller/edits/scripts.ts';
import type { FrameRange } from '../../../runtime/controller/steps.ts';
import { useController, useNames } from '../../scope/document.ts';
import { useFrames } from '../../scope/frames.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Picker, type Option } from '../../ui/Picker.tsx';

interface Props {
  range: FrameRange;
  onChange: (range: FrameRange) => void;
}

export function RangeFields({
  label,
  range: [first, last],
  onChange,
}: Props & { label: string }): ReactElement {
  return (
    <>
      <NumberInput
        label={`${label}: first`}
        value={first}
        max={HIGHEST_FRAME}
        onCommit={(frame) => onChange([frame, last])}
      />
      <span className="muted">to</span>
      <NumberInput
        label={`${label}: last`}
        value={last}
        max={HIGHEST_FRAME}
        onCommit={(frame) => onChange([first, frame])}
      />
    </>
  );
}

/** Picks a named clip or a whole animation. */
export function RangePicker({ range, onChange }: Props): ReactElement {
  const frames = useFrames((state) => state.frames);
  const controller = useController();
  const names = useNames();
  const animations = frames ? allAnimations(frames) : [];
  const option = (value: FrameRange, text: string, isUnused = false): Option<FrameRange> => ({
    value,
    text: isUnused ? `${text} unused` : text,
    content: (
      <>
        {text}
        {isUnused && <span className="badge added">unused</span>}
        <kbd>{value.join('–')}</kbd>
      </>
    ),
  });
  function options(): Option<FrameRange>[] {
    const used = frames && usedAnimations(controller, frames);
    return [
      ...[...names.clips].map(([name, value]) => option(value, name)),
      ...animations.map(({ animation, first, last }) =>
        option([first, last], `animation ${animation}`, !used?.has(animation)),
      ),
    ];
  }
  const clip = names.clipOf(range);
  const animation = animations.find(({ first, last }) => first <= range[0] && range[0] <= last);
  return (
    <Picker label="Clip or animation" options={options} onPick={onChange}>
      <span className="clip">
        {clip ?? (animation ? `animation ${animation.animation}` : 'Choose')}
      </span>
    </Picker>
  );
}
