import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { guessAction } from '../../../engine/behavior/templates/starters.ts';
import type { PushChoice, PushRule } from '../../../runtime/behavior/model.ts';
import { currentGraphs } from '../../scope/document.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { Select } from '../../ui/Select.tsx';
import { ActionPicker } from '../../views/pickers/references.tsx';
import { Expression, OptionalAction } from './fields.tsx';

interface ListProps<Item> {
  value: Item;
  /** Null removes it. */
  onChange: (value: Item | null, typingKey?: string) => void;
}

function replaced<Item>(items: readonly Item[], index: number, item: Item | null): Item[] {
  return item === null ? items.toSpliced(index, 1) : items.with(index, item);
}

function newChoice(): PushChoice {
  return { action: guessAction(currentGraphs(), 'idle') };
}

function ChoiceRow({
  value,
  onChange,
  isAlone,
}: ListProps<PushChoice> & { isAlone: boolean }): ReactElement {
  return (
    <div className="choice">
      <div className="row choice-actions">
        <ActionPicker
          label="Pushed action"
          value={value.action}
          onPick={(action) => onChange({ ...value, action })}
        />
        <OptionalAction
          label="Layered action"
          none="no layer"
          value={value.layered}
          onPick={(layered) => onChange({ ...value, layered })}
        />
        <span className="grow" />
        {!isAlone && (
          <span className="muted" title="Weight">
            ×
          </span>
        )}
        {!isAlone && (
          <NumberInput
            label="Weight"
            value={value.weight ?? 1}
            step={0.5}
            onCommit={(weight) => onChange({ ...value, weight })}
          />
        )}
        {!isAlone && <IconButton icon={X} label="Remove choice" onClick={() => onChange(null)} />}
      </div>
      <div className="row">
        <span className="muted">if</span>
        <Expression
          label="Condition of the push"
          allowsElse
          value={value.if ?? ''}
          onChange={(text) => onChange({ ...value, if: text || undefined }, 'if')}
        />
      </div>
    </div>
  );
}

const TIMINGS = {
  idle: 'Whenever the queue is empty',
  enter: 'On entry, queued',
  interrupt: 'On entry, interrupting',
};

function RuleCard({ value, onChange }: ListProps<PushRule>): ReactElement {
  const { when, interrupt, choices } = value;
  const retime = (timing: string): void =>
    onChange({
      ...value,
      when: timing === 'idle' ? 'idle' : 'enter',
      interrupt: timing === 'interrupt' || undefined,
    });
  return (
    <div className="card">
      <div className="row">
        <Select
          label="When to push"
          className="grow"
          value={when === 'enter' && interrupt ? 'interrupt' : when}
          options={['idle', 'enter', 'interrupt']}
          textOf={(timing) => TIMINGS[timing]}
          onChange={retime}
        />
        <IconButton icon={X} label="Remove push" onClick={() => onChange(null)} />
      </div>
      {choices.map((choice, index) => (
        <ChoiceRow
          key={index}
          value={choice}
          isAlone={choices.length === 1}
          onChange={(next, key) =>
            onChange(
              { ...value, choices: replaced(choices, index, next) },
              key && `${index} ${key}`,
            )
          }
        />
      ))}
      <button
        className="link add-link"
        title="One choice is picked, by weight, among those whose condition holds. “else” holds when no other condition does."
        onClick={() => onChange({ ...value, choices: [...choices, newChoice()] })}
      >
        Add a choice
      </button>
    </div>
  );
}

export function PushRules({
  rules,
  onChange,
}: {
  rules: readonly PushRule[];
  onChange: (rules: PushRule[], typingKey?: string) => void;
}): ReactElement {
  return (
    <Section title="Pushes">
      {rules.map((rule, index) => (
        <RuleCard
          key={index}
          value={rule}
          onChange={(next, key) =>
            onChange(replaced(rules, index, next), key && `push ${index} ${key}`)
          }
        />
      ))}
      <button
        className="link add-link"
        onClick={() => onChange([...rules, { when: 'idle', choices: [newChoice()] }])}
      >
        Add a push
      </button>
    </Section>
  );
}
