import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactElement } from 'react';
import {
  changeActiveChain,
  deleteSuggester,
  isInherited,
  moveSuggester,
  putSuggester,
  renameChain,
  unusedName,
} from '../../../engine/behavior/edits.ts';
import type { PriorityChains, Suggester } from '../../../runtime/behavior/model.ts';
import { activeChain, entriesOf, lineageOf } from '../../../runtime/behavior/nodes.ts';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';
import { ActionPicker } from '../../views/pickers/references.tsx';
import { editChains } from './editing.ts';
import { Assignments, Expression, MovementField, NodeName, OptionalAction } from './fields.tsx';

export function SuggesterForm({
  brain,
  entry,
}: {
  brain: PriorityChains;
  entry: Suggester;
}): ReactElement {
  const { name } = entry;
  const entries = entriesOf(brain);
  const rank = entries.indexOf(entry);
  const chain = activeChain(brain);
  const isOwn = chain?.entries.includes(entry);
  const change = (changed: Partial<Suggester>, typingKey?: string): boolean =>
    editChains(
      `Edit ${name}`,
      (edited) => putSuggester(edited, { ...entry, ...changed }),
      typingKey && `${name} ${typingKey}`,
    );
  const moveTo = (to: number) => (): boolean =>
    editChains('Reorder chain', (edited) => moveSuggester(edited, name, to));
  return (
    <>
      <Section>
        {!isOwn && (
          <p className="muted">
            Inherited from {chain?.extends}. Editing it overrides it in {brain.active}.
          </p>
        )}
        {isOwn && isInherited(brain, name) && (
          <div className="row">
            <p className="grow muted">Overrides the entry of {chain?.extends}.</p>
            <button
              className="button small"
              onClick={() =>
                editChains('Revert suggester', (edited) => deleteSuggester(edited, name))
              }
            >
              Revert
            </button>
          </div>
        )}
        <NodeName name={name} isFixed={isInherited(brain, name)} />
        <Field label="Priority">
          {rank + 1} of {entries.length}
          <IconButton
            icon={ArrowUp}
            label="Ask earlier"
            disabled={rank === 0}
            onClick={moveTo(rank - 1)}
          />
          <IconButton
            icon={ArrowDown}
            label="Ask later"
            disabled={rank === entries.length - 1}
            onClick={moveTo(rank + 1)}
          />
        </Field>
        <Field label="If">
          <Expression
            label="Condition"
            value={entry.if}
            onChange={(text) => change({ if: text }, 'if')}
          />
        </Field>
        <Field label="Push">
          <ActionPicker
            label="Pushed action"
            value={entry.action}
            onPick={(action) => change({ action })}
          />
        </Field>
        <Field label="Delay, s">
          <Expression
            label="Delay"
            type="number"
            value={entry.delay}
            onChange={(delay) => change({ delay }, 'delay')}
          />
        </Field>
        <MovementField
          actions={[entry.action]}
          value={entry.movement}
          onChange={(movement) => change({ movement })}
        />
      </Section>
      <Assignments
        title="On answering"
        sets={entry.sets}
        onChange={(sets, key) => change({ sets }, key)}
      />
    </>
  );
}

export function WaitingForm({ brain }: { brain: PriorityChains }): ReactElement {
  return (
    <Section>
      <p className="muted">Plays during a delay, and while nobody answers. It gives way at once.</p>
      <OptionalAction
        label="Action while waiting"
        none="nothing"
        value={brain.waitAction}
        onPick={(waitAction) =>
          editChains('Set waiting action', (edited) => ({ ...edited, waitAction }))
        }
      />
    </Section>
  );
}

function extend(brain: PriorityChains): PriorityChains {
  const name = unusedName(brain.active, brain.chains);
  return {
    ...brain,
    chains: [...brain.chains, { name, extends: brain.active, entries: [] }],
    active: name,
  };
}

function deleteActive(brain: PriorityChains): PriorityChains {
  const chains = brain.chains.filter(({ name }) => name !== brain.active);
  return { ...brain, chains, active: chains[0]?.name ?? brain.active };
}

export function ChainSettings({ brain }: { brain: PriorityChains }): ReactElement {
  const active = activeChain(brain);
  const bases = brain.chains.filter(
    ({ name }) => !lineageOf(brain, name).some((chain) => chain === active),
  );
  const canDelete =
    brain.chains.length > 1 && !brain.chains.some((chain) => chain.extends === brain.active);
  return (
    <Section>
      <Field as="label" label="Runs">
        <Select
          label="Running chain"
          value={brain.active}
          options={[...brain.chains.map(({ name }) => name), brain.active]}
          onChange={(name) => editChains('Choose chain', (edited) => ({ ...edited, active: name }))}
        />
      </Field>
      <Field as="label" label="Name">
        <CommitInput
          id="inspector-name"
          value={brain.active}
          onCommit={(name) => editChains('Rename chain', (edited) => renameChain(edited, name))}
        />
      </Field>
      <Field as="label" label="Extends">
        <Select
          label="Extends"
          value={active?.extends ?? ''}
          options={['', ...bases.map(({ name }) => name)]}
          textOf={(name) => name || 'nothing'}
          onChange={(name) =>
            editChains('Extend chain', (edited) =>
              changeActiveChain(edited, (chain) => ({ ...chain, extends: name || undefined })),
            )
          }
        />
      </Field>
      <div className="row">
        <button className="button" onClick={() => editChains('Add chain', extend)}>
          New chain that extends this one
        </button>
        <button
          className="button"
          disabled={!canDelete}
          onClick={() => editChains('Delete chain', deleteActive)}
        >
          Delete chain
        </button>
      </div>
    </Section>
  );
}
