import { X } from 'lucide-react';
import { Suspense, lazy, type ReactElement } from 'react';
import { renameNode } from '../../../engine/behavior/edits.ts';
import { groundSpeedsOf } from '../../../engine/clips/strides.ts';
import { actionIn } from '../../../engine/controller/document.ts';
import type { Assignment } from '../../../runtime/behavior/model.ts';
import { THINGS, type Movement } from '../../../runtime/behavior/world.ts';
import { renameBreakpoint } from '../../scope/breakpoints.ts';
import { currentGraphs, useGraphs } from '../../scope/document.ts';
import { currentClips } from '../../scope/model.ts';
import { select, selectNode } from '../../scope/selection.ts';
import { CommitInput, NumberInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Picker } from '../../ui/Picker.tsx';
import { Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';
import { ActionRef, actionOptions } from '../../views/pickers/references.tsx';
import type { ExpressionProps } from './ExpressionEditor.tsx';
import { editBehavior } from './editing.ts';

const ExpressionEditor = lazy(() => import('./ExpressionEditor.tsx'));

export function Expression(props: ExpressionProps): ReactElement {
  return (
    <Suspense fallback={<div className="well expression grow" />}>
      <ExpressionEditor {...props} />
    </Suspense>
  );
}

export function NodeName({ name, isFixed }: { name: string; isFixed?: boolean }): ReactElement {
  function rename(next: string): void {
    if (!editBehavior('Rename', (behavior) => renameNode(behavior, name, next))) return;
    renameBreakpoint(name, next);
    selectNode(next);
  }
  return (
    <Field as="label" label="Name">
      <CommitInput id="inspector-name" value={name} readOnly={isFixed} onCommit={rename} />
    </Field>
  );
}

interface OptionalActionProps {
  label: string;
  /** What having no action means. */
  none: string;
  value: number | undefined;
  onPick: (action: number | undefined) => void;
}

export function OptionalAction({ label, none, value, onPick }: OptionalActionProps): ReactElement {
  const nothing = <span className="muted">{none}</span>;
  return (
    <Picker<number | undefined>
      label={label}
      options={() => [{ value: undefined, text: none, content: nothing }, ...actionOptions()]}
      onPick={onPick}
    >
      {value === undefined ? nothing : <ActionRef number={value} />}
    </Picker>
  );
}

const MOVEMENTS = { stay: 'Stay', wander: 'Wander', goTo: 'Go to', fleeFrom: 'Flee from' };

export function MovementField({
  value,
  actions,
  onChange,
}: {
  value: Movement | undefined;
  /** Those that play meanwhile, whose stride a new movement takes for its speed. */
  actions: readonly number[];
  onChange: (movement: Movement | undefined) => void;
}): ReactElement {
  function changeKind(kind: keyof typeof MOVEMENTS): void {
    const set = currentClips();
    const [natural] = actions.flatMap((id) =>
      set ? groundSpeedsOf(set, actionIn(currentGraphs(), id)) : [],
    );
    const speed = value?.speed ?? natural ?? 2;
    if (kind === 'stay') onChange(undefined);
    else
      onChange(
        kind === 'wander'
          ? { kind, speed }
          : { kind, speed, thing: kind === 'goTo' ? 'owner' : 'threat' },
      );
  }
  return (
    <Field as="div" label="Moves">
      <div className="row movement">
        <Select
          label="Movement"
          value={value?.kind ?? 'stay'}
          options={['stay', 'wander', 'goTo', 'fleeFrom']}
          textOf={(kind) => MOVEMENTS[kind]}
          onChange={changeKind}
        />
        {value && value.kind !== 'wander' && (
          <Select
            label="Thing"
            value={value.thing}
            options={THINGS}
            onChange={(thing) => onChange({ ...value, thing })}
          />
        )}
        {value && <span className="muted">speed</span>}
        {value && (
          <NumberInput
            label="Movement speed"
            value={value.speed}
            step={0.5}
            max={100}
            onCommit={(speed) => onChange({ ...value, speed })}
          />
        )}
      </div>
    </Field>
  );
}

interface AssignmentsProps {
  title: string;
  sets: readonly Assignment[] | undefined;
  onChange: (sets: readonly Assignment[] | undefined, typingKey?: string) => void;
}

export function Assignments({ title, sets = [], onChange }: AssignmentsProps): ReactElement {
  const variables = useGraphs().behavior?.variables ?? {};
  const [first] = Object.keys(variables);
  const fresh = (variable: string): Assignment => ({
    variable,
    to: typeof variables[variable] === 'number' ? `${variable} + 1` : 'true',
  });
  return (
    <Section title={title}>
      {sets.map(({ variable, to }, index) => (
        <div className="row" key={index}>
          <Select
            label="Variable"
            value={variable}
            options={[variable, ...Object.keys(variables)]}
            onChange={(name) => onChange(sets.with(index, fresh(name)))}
          />
          <span className="muted">to</span>
          <Expression
            label={`New value of ${variable}`}
            value={to}
            type={typeof variables[variable] === 'number' ? 'number' : 'boolean'}
            onChange={(text) => onChange(sets.with(index, { variable, to: text }), `set ${index}`)}
          />
          <IconButton
            icon={X}
            label={`Do not set ${variable}`}
            onClick={() => onChange(sets.length > 1 ? sets.toSpliced(index, 1) : undefined)}
          />
        </div>
      ))}
      <button
        className="link add-link"
        onClick={() =>
          first ? onChange([...sets, fresh(first)]) : select({ part: { kind: 'brain' } })
        }
      >
        {first ? 'Set a variable' : 'Add a variable first…'}
      </button>
    </Section>
  );
}
