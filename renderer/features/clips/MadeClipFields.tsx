import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { unusedName } from '../../../engine/behavior/edits.ts';
import { distinctName } from '../../../engine/clips/clip-names.ts';
import { roundedTime } from '../../../engine/clips/frames.ts';
import {
  addMadeClip,
  changeCut,
  deleteMadeClip,
  renameMadeClip,
} from '../../../engine/clips/made-edits.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import type { CutClip, MadeClip } from '../../../runtime/clips/settings.ts';
import { benchClip, chooseClip, useBench } from '../../scope/bench.ts';
import { edit } from '../../scope/document.ts';
import { showClip } from '../../scope/mixing.ts';
import { clipLabel, currentClips } from '../../scope/model.ts';
import { focusField } from '../../scope/view.ts';
import { CommitInput, NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';

/** Makes a new clip of the one that is showing: the whole of it to trim, the same backwards, or its present pose. */
export function cutCopy(kind: 'trimmed' | 'reversed' | 'idle'): void {
  const [set, clip, { time }] = [currentClips(), benchClip(), useBench.getState()];
  if (!set || !clip) return;
  const name = unusedName(
    `${distinctName(set, clip)} ${kind}`,
    set.clips.map(({ key }) => ({ name: key })),
  );
  const [length, now] = [
    Math.min(clip.seconds, clip.animation.seconds),
    Math.min(roundedTime(time), clip.animation.seconds),
  ];
  const cut: CutClip = {
    kind: 'cut',
    name,
    of: clip.key,
    start: kind === 'idle' ? now : 0,
    end: kind === 'idle' ? now : length,
    ...(kind === 'reversed' && { isReversed: true }),
  };
  if (
    !edit('Add clip', (document) =>
      addMadeClip(document, set.skeleton, cut, kind === 'idle' || clip.loop),
    )
  )
    return;
  showClip(name);
  focusField('clip-name');
}

/** The name and the source of a clip that the project makes. */
export function MadeClipFields({ set, made }: { set: ClipSet; made: MadeClip }): ReactElement {
  const { name } = made;
  const rename = (next: string): void => {
    if (edit('Rename clip', (document) => renameMadeClip(document, set, name, next)))
      chooseClip(next);
  };
  const remove = (): void => {
    if (edit('Delete clip', (document) => deleteMadeClip(document, name)))
      chooseClip(made.kind === 'cut' ? made.of : (set.keys[0] ?? null));
  };
  const change = (cut: CutClip): boolean =>
    edit('Trim clip', (document) => changeCut(document, set, cut));
  const isPose = made.kind === 'cut' && made.start === made.end;
  return (
    <>
      <Field label="Name">
        <CommitInput
          id="clip-name"
          className="grow"
          aria-label="Clip name"
          value={name}
          onCommit={rename}
        />
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={remove} />
      </Field>
      <Field label="From">
        <span className="muted clip">{made.kind === 'cut' ? clipLabel(made.of) : made.file}</span>
        {made.kind === 'cut' && !isPose && (
          <Check
            label="Backwards"
            checked={made.isReversed}
            onChange={(isOn) => change({ ...made, isReversed: isOn || undefined })}
          />
        )}
      </Field>
      {made.kind === 'cut' && (
        <Field label={isPose ? 'Pose at' : 'Stretch'}>
          <NumberInput
            label="Start of the clip"
            value={made.start}
            step={0.05}
            onCommit={(start) => change({ ...made, start, ...(isPose && { end: start }) })}
          />
          {!isPose && <span className="muted">to</span>}
          {!isPose && (
            <NumberInput
              label="End of the clip"
              value={made.end}
              step={0.05}
              onCommit={(end) => change({ ...made, end })}
            />
          )}
          <span className="muted">s</span>
        </Field>
      )}
    </>
  );
}
