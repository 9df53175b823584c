import { ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import { changeMachineState, makeStart } from '../../../engine/behavior/edits.ts';
import type { Machine, MachineState, Transition } from '../../../runtime/behavior/model.ts';
import { select } from '../../scope/selection.ts';
import { Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { Select } from '../../ui/Select.tsx';
import { PushRules } from './PushRules.tsx';
import { addTransition, editMachine } from './editing.ts';
import { Assignments, Expression, MovementField, NodeName } from './fields.tsx';

interface StateSelectProps {
  label: string;
  states: readonly MachineState[];
  value: string | null | undefined;
  /** What choosing no state means, if that is allowed. */
  none?: string;
  onChange: (name: string | null) => void;
}

function StateSelect({ label, states, value, none, onChange }: StateSelectProps): ReactElement {
  const names = new Set([...states.map(({ name }) => name), ...(value ? [value] : [])]);
  return (
    <Select
      label={label}
      value={value ?? ''}
      options={[...(none ? [''] : []), ...names]}
      textOf={(name) => name || (none ?? '')}
      onChange={(name) => onChange(name || null)}
    />
  );
}

/** With a null name, the transitions from any state. */
export function Exits({ machine, name }: { machine: Machine; name: string | null }): ReactElement {
  const exits = [...machine.transitions.entries()].filter(([, { from }]) => from === name);
  const swap = (one: number, other: number): boolean =>
    editMachine('Reorder transitions', (edited) => {
      const transitions = edited.transitions.map(
        (transition, index, all) =>
          all[index === one ? other : index === other ? one : index] ?? transition,
      );
      return { ...edited, transitions };
    });
  return (
    <Section title="Transitions, in the order tried">
      {exits.map(([index, transition], row) => (
        <div className="row" key={index}>
          <button
            className="list-row grow"
            onClick={() => select({ part: { kind: 'transition', index } })}
          >
            <strong>{transition.to}</strong>
            <span className="mono muted clip grow">{transition.if || 'at once'}</span>
          </button>
          <IconButton
            icon={ArrowUp}
            label={`Try ${transition.to} earlier`}
            disabled={row === 0}
            onClick={() => swap(index, exits[row - 1]?.[0] ?? index)}
          />
        </div>
      ))}
      <StateSelect
        label="Add a transition to"
        states={machine.states}
        value={null}
        none="Add a transition to…"
        onChange={(to) => to && addTransition(name, to)}
      />
    </Section>
  );
}

const LEVELS = [
  { value: 'local', label: 'local' },
  {
    value: 'global',
    label: 'global',
    hint: 'The global machine runs first, and can start a local state',
  },
] as const;

export function StateForm({
  machine,
  state,
}: {
  machine: Machine;
  state: MachineState;
}): ReactElement {
  const { name, global } = state;
  const change = (changed: Partial<MachineState>, typingKey?: string): boolean =>
    editMachine(
      `Edit ${name}`,
      (edited) => changeMachineState(edited, name, changed),
      typingKey && `${name} ${typingKey}`,
    );
  const isStart =
    machine.states.find((other) => Boolean(other.global) === Boolean(global)) === state;
  return (
    <>
      <Section>
        <NodeName name={name} />
        <Field label="Level">
          <Segmented
            label="Level"
            value={global ? 'global' : 'local'}
            options={LEVELS}
            onChange={(level) =>
              change({ global: level === 'global' || undefined, enters: undefined })
            }
          />
          {isStart ? (
            <span className="badge added">start</span>
          ) : (
            <button
              className="link"
              onClick={() => editMachine('Make start', (edited) => makeStart(edited, name))}
            >
              Start here
            </button>
          )}
        </Field>
        {global && (
          <Field label="Starts">
            <StateSelect
              label="Local state to start"
              states={machine.states.filter((other) => !other.global)}
              value={state.enters}
              none="no local state"
              onChange={(enters) => change({ enters: enters ?? undefined })}
            />
          </Field>
        )}
        <MovementField
          actions={state.pushes.flatMap(({ choices }) => choices.map(({ action }) => action))}
          value={state.movement}
          onChange={(movement) => change({ movement })}
        />
      </Section>
      <PushRules rules={state.pushes} onChange={(pushes, key) => change({ pushes }, key)} />
      <Exits machine={machine} name={name} />
      <Assignments
        title="On entry"
        sets={state.sets}
        onChange={(sets, key) => change({ sets }, key)}
      />
    </>
  );
}

export function TransitionForm({
  machine,
  index,
  transition,
}: {
  machine: Machine;
  index: number;
  transition: Transition;
}): ReactElement {
  const change = (changed: Partial<Transition>, typingKey?: string): boolean =>
    editMachine(
      'Edit transition',
      (edited) => ({
        ...edited,
        transitions: edited.transitions.with(index, { ...transition, ...changed }),
      }),
      typingKey,
    );
  return (
    <Section>
      <Field label="From">
        <StateSelect
          label="Leaves"
          states={machine.states}
          value={transition.from}
          none="any state"
          onChange={(from) => change({ from })}
        />
      </Field>
      <Field label="To">
        <StateSelect
          label="Enters"
          states={machine.states}
          value={transition.to}
          onChange={(to) => to && change({ to })}
        />
      </Field>
      <Field label="If">
        <Expression
          label="Condition"
          value={transition.if}
          onChange={(text) => change({ if: text }, `transition ${index}`)}
        />
      </Field>
      <p className="muted">Asked 20 times a second. Ctrl+Space lists what a condition can read.</p>
    </Section>
  );
}
