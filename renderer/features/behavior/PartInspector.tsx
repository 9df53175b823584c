import { Octagon, Trash2, X } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { addVariable, deleteVariable } from '../../../engine/behavior/edits.ts';
import type { BehaviorPart } from '../../../engine/behavior/part.ts';
import { MODES } from '../../../runtime/animal/model.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import { entriesOf } from '../../../runtime/behavior/nodes.ts';
import type { Value } from '../../../runtime/behavior/world.ts';
import { hasBreakpoint } from '../../scope/breakpoints.ts';
import { useRun } from '../../scope/run.ts';
import { TextInput } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { ValueInput } from '../../ui/ValueInput.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { BRAIN_TITLES } from './BehaviorPanel.tsx';
import { ChainSettings, SuggesterForm, WaitingForm } from './ChainForms.tsx';
import { Exits, StateForm, TransitionForm } from './MachineForms.tsx';
import { ModeForm, NeedsSettings } from './NeedsForms.tsx';
import { editBehavior } from './editing.ts';

function Variables({
  variables,
  triggers = [],
}: Pick<Behavior, 'variables' | 'triggers'>): ReactElement {
  const [name, setName] = useState('');
  const add = (first: Value | 'trigger') => (): void => {
    if (editBehavior('Add variable', (behavior) => addVariable(behavior, name.trim(), first)))
      setName('');
  };
  return (
    <Section title="Variables, and their first values">
      {Object.entries(variables).map(([variable, value]) => (
        <div className="row" key={variable}>
          <span className="mono grow clip">{variable}</span>
          {triggers.includes(variable) ? (
            <span className="badge" title="It goes off again once the behavior has acted on it">
              trigger
            </span>
          ) : (
            <ValueInput
              label={`First value of ${variable}`}
              value={value}
              onChange={(first) =>
                editBehavior('Set variable', (behavior) => ({
                  ...behavior,
                  variables: { ...behavior.variables, [variable]: first },
                }))
              }
            />
          )}
          <IconButton
            icon={X}
            label={`Delete ${variable}`}
            onClick={() =>
              editBehavior('Delete variable', (behavior) => deleteVariable(behavior, variable))
            }
          />
        </div>
      ))}
      <div className="row wrap">
        <TextInput
          className="whole-row"
          label="New variable"
          placeholder="New variable"
          value={name}

          onChange={setName}
        />
        <button className="button" disabled={!name.trim()} onClick={add(false)}>
          Add switch
        </button>
        <button className="button" disabled={!name.trim()} onClick={add(0)}>
          Add number
        </button>
        <button className="button" disabled={!name.trim()} onClick={add('trigger')}>
          Add trigger
        </button>
      </div>
    </Section>
  );
}

function titleOfPart({ brain }: Behavior, part: BehaviorPart): string {
  if (part.kind === 'module') return 'Module';
  if (part.kind === 'node')
    return { machine: 'Behavior state', chain: 'Suggester', needs: `Mode ${part.name}` }[
      brain.kind
    ];
  return { brain: BRAIN_TITLES[brain.kind], any: 'Any state', transition: 'Transition' }[part.kind];
}

function PartForm({
  behavior,
  part,
}: {
  behavior: Behavior;
  part: BehaviorPart;
}): ReactElement | undefined {
  const { brain, variables } = behavior;
  const name = part.kind === 'node' ? part.name : null;

  if (brain.kind === 'needs') {
    const mode = MODES.find((candidate) => candidate === name);
    return mode ? <ModeForm brain={brain} mode={mode} /> : <NeedsSettings brain={brain} />;
  }
  if (part.kind === 'brain') {
    return (
      <>
        {brain.kind === 'chain' && <ChainSettings brain={brain} />}
        <Variables variables={variables} triggers={behavior.triggers} />
      </>
    );
  }
  if (brain.kind === 'chain') {
    const entry = entriesOf(brain).find((candidate) => candidate.name === name);
    return entry ? <SuggesterForm brain={brain} entry={entry} /> : <WaitingForm brain={brain} />;
  }
  if (part.kind === 'any') return <Exits machine={brain} name={null} />;
  if (part.kind === 'transition') {
    const transition = brain.transitions[part.index];
    return (
      transition && <TransitionForm machine={brain} index={part.index} transition={transition} />
    );
  }
  const state = brain.states.find((candidate) => candidate.name === name);
  return state && <StateForm machine={brain} state={state} />;
}

/** Takes the inspector's place while something in the behavior graph is selected. */
export function PartInspector({
  behavior,
  part,
}: {
  behavior: Behavior;
  part: BehaviorPart;
}): ReactElement {
  const breaks = useRun((run) => part.kind === 'node' && hasBreakpoint(part.name, run));
  return (
    <section className="panel" aria-label="Inspector">
      <div className="panel-bar inspector-bar">
        <h2 className="clip">{titleOfPart(behavior, part)}</h2>
        <span className="grow" />
        <CommandButton id="behavior.break" icon={Octagon} pressed={breaks} />
        <CommandButton id="edit.delete" icon={Trash2} />
      </div>
      <div className="scroll">
        <PartForm key={JSON.stringify(part)} behavior={behavior} part={part} />
      </div>
    </section>
  );
}
