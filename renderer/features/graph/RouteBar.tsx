import { Dices, Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { useCan, useController } from '../../scope/document.ts';
import { preview, usePreview } from '../../scope/preview.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Picker } from '../../ui/Picker.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import {
  ActionRef,
  StatePicker,
  StateRef,
  actionOptions,
} from '../../views/pickers/references.tsx';
import '../../views/pickers/route.css';
import { ForceChoices } from './ForceChoices.tsx';

const RULE_OPTIONS = [
  {
    value: 'flagged',
    label: 'flagged',
    hint: 'Link two states by their first action with the transition flag',
  },
  { value: 'any', label: 'any', hint: 'Link two states by their last action, flagged or not' },
] as const;

export function RouteBar(): ReactElement {
  const { from, target, rule, seed } = usePreview();
  const { wildcard } = useController();
  // A model's links are all on routes unless the user says otherwise, so only a stored rule needs showing.
  const hasRules = useCan('frames') || rule !== 'flagged';
  return (
    <div className="route-bar">
      <div className="row route-ends">
        <span className="muted">From</span>
        <StatePicker
          label="From state"
          value={from}
          keep={(state) => state !== wildcard}
          onPick={(state) => preview({ from: state })}
        />
        <span className="muted">{target && 'state' in target ? 'to' : 'push'}</span>
        <Picker
          label="Action to push"
          options={actionOptions}
          onPick={(action) => preview({ target: { action } })}
        >
          {!target && <span className="muted">Choose an action</span>}
          {target &&
            ('action' in target ? (
              <ActionRef number={target.action} />
            ) : (
              <StateRef number={target.state} />
            ))}
        </Picker>
        <IconButton
          icon={Play}
          label="Play from the start"
          disabled={!target}
          onClick={() => preview({})}
        />
      </div>
      <div className="row">
        <ForceChoices />
        <span className="muted">Seed</span>
        <NumberInput
          label="Seed"
          value={seed}
          max={2 ** 32 - 1}
          onCommit={(next) => preview({ seed: next })}
        />
        <CommandButton id="preview.seed" icon={Dices} />
        {hasRules && (
          <Segmented
            label="Routing rule"
            value={rule}
            options={RULE_OPTIONS}
            onChange={(next) => preview({ rule: next })}
          />
        )}
      </div>
    </div>
  );
}
