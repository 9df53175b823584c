import type { ReactElement } from 'react';
import { roundedTime } from '../../../engine/clips/frames.ts';
import type { JoinSettings } from '../../../engine/clips/join-edits.ts';
import type { JoinTrial } from '../../../engine/clips/measure-join.ts';
import { EASES } from '../../../runtime/clips/joining.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';
import { LONGEST_FADE, type Grip } from './JoinBars.tsx';

const BLENDS = {
  linear: 'Cross-fade',
  smooth: 'Cross-fade, eased',
  in: 'Cross-fade, slow start',
  out: 'Cross-fade, slow end',
  inertial: 'Inertial',
};
const LEAVES = { now: 'At once', within: 'At a good moment, within', exit: 'At a set time' };
const USUAL_DELAY = 0.3;

interface Props {
  settings: JoinSettings;
  trial: JoinTrial;
  movable: readonly Grip[];
  onChange: (changed: Partial<JoinSettings>) => void;
}

function keysOf<Key extends string>(labels: Record<Key, string>): Key[] {
  return Object.keys(labels) as Key[];
}

export function JoinForm({ settings, trial, movable, onChange }: Props): ReactElement {
  const { fade, inertial, ease, match, start = 0, within, exit } = settings;
  const leaves = exit !== undefined ? 'exit' : within !== undefined ? 'within' : 'now';
  const seconds = (label: string, key: keyof JoinSettings, value: number): ReactElement => (
    <NumberInput
      label={label}
      value={value}
      step={0.05}
      max={LONGEST_FADE}
      onCommit={(typed) => onChange({ [key]: typed })}
    />
  );
  return (
    <>
      <Field label="Blend">
        <Select
          className="grow"
          label="Kind of blend"
          value={inertial ? 'inertial' : (ease ?? 'linear')}
          options={keysOf(BLENDS)}
          textOf={(kind) => BLENDS[kind]}
          onChange={(kind) =>
            onChange({
              inertial: kind === 'inertial' || undefined,
              ease: EASES.find((one) => one === kind),
            })
          }
        />
        {seconds('Seconds of blending', 'fade', fade)}
      </Field>
      {movable.includes('exit') && (
        <Field label="Leave">
          <Select
            className="grow"
            label="When to leave"
            value={leaves}
            options={keysOf(LEAVES)}
            textOf={(kind) => LEAVES[kind]}
            onChange={(kind) =>
              onChange({
                within: kind === 'within' ? USUAL_DELAY : undefined,
                exit: kind === 'exit' ? roundedTime(trial.left.time) : undefined,
              })
            }
          />
          {exit !== undefined
            ? seconds('Time to leave at', 'exit', exit)
            : within !== undefined && seconds('Longest delay', 'within', within)}
        </Field>
      )}
      {movable.includes('entry') && (
        <Field label="Enter">
          <Select
            className="grow"
            label="Where to enter"
            value={match ? 'Where it fits best' : 'At a set time'}
            options={['Where it fits best', 'At a set time']}
            onChange={() =>
              onChange(
                match
                  ? { match: undefined, start: roundedTime(trial.entered.time) || undefined }
                  : { match: true, start: undefined },
              )
            }
          />
          {!match && seconds('Time to enter at', 'start', start)}
        </Field>
      )}
    </>
  );
}
