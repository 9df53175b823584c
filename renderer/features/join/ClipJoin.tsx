import { Wrench } from 'lucide-react';
import { useMemo, useState, type ReactElement } from 'react';
import { compareFrames } from '../../../engine/clips/frame-pairs.ts';
import { roundedTime } from '../../../engine/clips/frames.ts';
import {
  deciderOf,
  joinSettingsAt,
  setJoin,
  type JoinSettings,
} from '../../../engine/clips/join-edits.ts';
import { tryJoin } from '../../../engine/clips/measure-join.ts';
import { mendedSettings } from '../../../engine/clips/mend.ts';
import { describeJoin, severityOf, type Join } from '../../../engine/controller/joins.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import type { ClipSpan } from '../../../runtime/controller/clip-plan.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { currentGraphs, edit, useController } from '../../scope/document.ts';
import { clipLabel } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { usePreview } from '../../scope/preview.ts';
import { Check } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';
import { HeatMap } from './HeatMap.tsx';
import { JoinBars, type Grip } from './JoinBars.tsx';
import { JoinForm } from './JoinForm.tsx';
import { JoinViews, type Side } from './JoinViews.tsx';

const SPEEDS = [1, 0.5, 0.25, 0.1];

interface Props {
  set: ClipSet;
  join: Join;
  before: ClipSpan;
  after: ClipSpan;
}

/** The editor of one join between two clips. It opens on the worst case, which the user may change for another. */
export function ClipJoin({ set, join, before, after }: Props): ReactElement | null {
  const controller = useController();
  const step = deciderOf(join);
  const isWayBack = after.path.length === 0;
  const stored = JSON.stringify(joinSettingsAt(controller, step) ?? null);
  const [opened] = useState(stored);
  const [asked, setAsked] = useState(join.left ?? { clip: before.clip, time: 0 });
  const [target, setTarget] = useState(join.entered?.clip ?? after.clip);
  const [speed, setSpeed] = useState(0.5);
  const [compares, setCompares] = useState(true);
  const settings = useMemo(() => JSON.parse(stored) as JoinSettings | null, [stored]);
  const sides = useMemo(() => {
    const under = (title: string, given: JoinSettings | undefined): Side[] => {
      const trial = tryJoin(set, before, after, asked, target, given);
      return trial ? [{ title, trial }] : [];
    };
    const earlier =
      opened === stored || isWayBack
        ? under('Plain fade', { fade: join.fade })
        : under('Before', JSON.parse(opened) as JoinSettings);
    return [
      ...(compares ? earlier : []),
      ...under('Now', isWayBack ? undefined : (settings ?? undefined)),
    ];
  }, [set, before, after, asked, target, opened, stored, settings, isWayBack, compares, join.fade]);
  const trial = sides.at(-1)?.trial;
  if (!settings || !trial) return null;

  const { left, entered } = trial;
  // An action that interrupts is meant to be seen at once, so it is given no moment to wait for.
  const movable: Grip[] = isWayBack
    ? ['fade']
    : left.loops && !findAction(controller, step.action)?.interrupts
      ? ['fade', 'entry', 'exit']
      : ['fade', 'entry'];
  const latestEntry = roundedTime(entered.clip.seconds / (entered.loops ? 1 : 2));
  const change = (changed: Partial<JoinSettings>, gesture?: number): void =>
    void edit(
      'Change join',
      (document) => setJoin(document, step, { ...settings, ...changed }),
      gesture === undefined ? undefined : `join ${gesture}`,
    );
  const moved = (grip: Grip, seconds: number): Partial<JoinSettings> =>
    !movable.includes(grip)
      ? {}
      : grip === 'fade'
        ? { fade: seconds }
        : grip === 'exit'
          ? { exit: seconds, within: undefined }
          : { start: Math.min(seconds, latestEntry) || undefined, match: undefined };
  function mend(): void {
    const mended = mendedSettings(currentGraphs(), set, usePreview.getState().rule, step);
    if (mended) edit('Mend', (document) => setJoin(document, step, mended));
    else notify('No other blend would do better here.');
  }
  const {
    steps: [down, across],
    costs,
  } = compareFrames(set, left.clip, entered.clip);
  const clipsOf = (span: ClipSpan): string[] => span.blend?.points.map(({ clip }) => clip) ?? [];
  return (
    <div className="join-editor">
      <JoinViews set={set} sides={sides} speed={speed} />
      <div className="stack scroll join-form">
        <JoinForm settings={settings} trial={trial} movable={movable} onChange={change} />
        <div className="row">
          <button className="button" onClick={mend}>
            <Wrench /> Mend
          </button>
          <Select
            label="Speed of the join’s preview"
            value={speed}
            options={SPEEDS}
            textOf={(one) => `${one}×`}
            onChange={setSpeed}
          />
          <Check label="Side by side" checked={compares} onChange={setCompares} />
        </div>
        <p
          className={severityOf(trial.measure) > 1 ? 'error-text' : 'muted'}
          data-testid="join-verdict"
        >
          {describeJoin(trial.measure)}
        </p>
      </div>
      <div className="stack grow join-middle">
        <div className="row">
          {before.blend && (
            <Select
              label="Clip that is left"
              value={asked.clip}
              options={clipsOf(before)}
              textOf={(key) => `from ${clipLabel(key)}`}
              onChange={(clip) => setAsked({ clip, time: 0 })}
            />
          )}
          {after.blend && (
            <Select
              label="Clip that is entered"
              value={target}
              options={clipsOf(after)}
              textOf={(key) => `into ${clipLabel(key)}`}
              onChange={setTarget}
            />
          )}
          {left.loops && (
            <label className="row grow muted">
              Try it from
              <input
                type="range"
                className="grow"
                min={0}
                max={left.clip.seconds}
                step="any"
                value={asked.time}
                onChange={({ target: { value } }) => setAsked({ ...asked, time: Number(value) })}
              />
            </label>
          )}
        </div>
        <JoinBars
          set={set}
          trial={trial}
          movable={movable}
          onMove={(grip, seconds, gesture) => change(moved(grip, seconds), gesture)}
        />
      </div>
      <HeatMap
        costs={costs}
        rowsOf={clipLabel(left.clip.key)}
        columnsOf={clipLabel(entered.clip.key)}
        chosen={[Math.round(left.time / down), Math.round(entered.time / across)]}
        onPick={([row, column]) =>
          change({
            ...moved('exit', roundedTime(row * down)),
            ...moved('entry', roundedTime(column * across)),
          })
        }
      />
    </div>
  );
}
