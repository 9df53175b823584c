import type { ReactElement, ReactNode } from 'react';
import { describeSeconds } from '../../../runtime/clips/clip-set.ts';
import { clipLabel, currentClips } from '../../scope/model.ts';
import { Picker, type Option } from '../../ui/Picker.tsx';

interface Props {
  label: string;
  children: ReactNode;
  /** With it, the list starts with this choice, which picks null. */
  none?: string;
  onPick: (clip: string | null) => void;
}

export function ClipPicker({ label, children, none, onPick }: Props): ReactElement {
  const options = (): Option<string | null>[] => [
    ...(none ? [{ value: null, text: none, content: <span className="muted">{none}</span> }] : []),
    ...(currentClips()?.clips ?? []).map(({ key, seconds }) => ({
      value: key,
      text: key,
      content: (
        <>
          <span className="clip">{clipLabel(key)}</span>
          <kbd>{describeSeconds(seconds)}</kbd>
        </>
      ),
    })),
  ];
  return (
    <Picker label={label} options={options} onPick={onPick}>
      <span className="clip">
        {typeof children === 'string' && currentClips()?.find(children)
          ? clipLabel(children)
          : children}
      </span>
    </Picker>
  );
}
