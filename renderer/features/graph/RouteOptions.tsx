import { Dices, GitBranch } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import { eventsOfKind } from '../../../engine/controller/timeline.ts';
import { NO_CHOICES, type Choices } from '../../../runtime/controller/interpreter.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import type { BranchKind } from '../../../runtime/controller/run-events.ts';
import { useCan, useController } from '../../scope/document.ts';
import { usePlayback } from '../../scope/playback.ts';
import { preview, usePreview } from '../../scope/preview.ts';
import { select } from '../../scope/selection.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { PopoverCard } from '../../ui/PopoverCard.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { Select } from '../../ui/Select.tsx';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { ActionRef } from '../../views/pickers/references.tsx';

const QUESTIONS: Record<BranchKind, string> = {
  chance: 'chance',
  callback: 'if (the game answers)',
  layerChoice: 'layerIf (the game answers)',
  listen: 'listen',
  dialog: 'dialog',
};

/** With undefined, the choice goes back to chance. */
function force<Kind extends keyof Choices>(
  kind: Kind,
  key: string | number,
  value: Choices[Kind][never] | undefined,
): void {
  const { choices } = usePreview.getState();
  const entries = Object.entries({ ...choices[kind], [key]: value }).filter(
    ([, chosen]) => chosen !== undefined,
  );
  preview({ choices: { ...choices, [kind]: Object.fromEntries(entries) } });
}

function ChoiceList(): ReactElement {
  const controller = useController();
  const choices = usePreview((scene) => scene.choices);
  const timeline = usePlayback(({ performance }) => performance?.timeline);
  const alternatives = [...new Set(timeline?.plays.map((play) => play.action))]
    .flatMap((id) => findAction(controller, id) ?? [])
    .filter((action) => action.scripts.length > 1);
  const branches = new Map(
    timeline ? eventsOfKind(timeline, 'branch').map((branch) => [branch.key, branch]) : [],
  );
  if (alternatives.length + branches.size === 0)
    return <p className="empty">This run has no alternative scripts or branches.</p>;

  return (
    <div className="choice-list">
      {alternatives.map(({ id, scripts }) => (
        <div className="row" key={id}>
          <span className="grow">
            <ActionRef number={id} link />
          </span>
          <Select<number | ''>
            label={`Script of action ${id}`}
            value={choices.scripts[id] ?? ''}
            options={['', ...scripts.keys()]}
            textOf={(script) => (script === '' ? 'Any script' : `Script ${script}`)}
            onChange={(script) => force('scripts', id, script === '' ? undefined : script)}
          />
        </div>
      ))}
      {[...branches].map(([key, { play, path, branch, percent }]) => (
        <div className="row" key={key}>
          <button
            className="row grow"
            title="Show this step"
            onClick={() => select({ actions: [play.action], script: play.script ?? 0, step: path })}
          >
            <ActionRef number={play.action} />
            <span className="mono muted">
              {QUESTIONS[branch]} {percent}
            </span>
          </button>
          <select
            aria-label={`Branch ${key}`}
            value={String(choices.branches[key] ?? '')}
            onChange={({ target }) =>
              force('branches', key, target.value ? target.value === 'true' : undefined)
            }
          >
            <option value="">{percent === null ? 'Yes (default)' : 'By chance'}</option>
            <option value="true">Always</option>
            <option value="false">Never</option>
          </select>
        </div>
      ))}
    </div>
  );
}

const RULE_OPTIONS = [
  {
    value: 'flagged',
    label: 'flagged',
    hint: 'Link two states by their first action with the transition flag',
  },
  { value: 'any', label: 'any', hint: 'Link two states by their last action, flagged or not' },
] as const;

function SeedAndRule(): ReactElement {
  const { rule, seed } = usePreview();
  // A model's links are all on routes unless the user says otherwise, so only a stored rule needs showing.
  const hasRules = useCan('frames') || rule !== 'flagged';
  return (
    <div className="row route-options">
      <span className="muted">Seed</span>
      <NumberInput
        label="Seed"
        value={seed}
        max={2 ** 32 - 1}
        onCommit={(next) => preview({ seed: next })}
      />
      <CommandButton id="preview.seed" icon={Dices} />
      {hasRules && (
        <>
          <span className="grow" />
          <span className="muted">Route by</span>
          <Segmented
            label="Routing rule"
            value={rule}
            options={RULE_OPTIONS}
            onChange={(next) => preview({ rule: next })}
          />
        </>
      )}
    </div>
  );
}

export function RouteOptions(): ReactElement {
  const forced = usePreview(
    ({ choices }) => Object.keys(choices.scripts).length + Object.keys(choices.branches).length,
  );
  const rule = usePreview((scene) => scene.rule);
  return (
    <Popover.Root>
      <Popover.Trigger className="button" title="Choose the seed, or force a script or a branch">
        <GitBranch />
        Options
        {rule !== 'flagged' && <span className="badge warning">{rule}</span>}
        {forced > 0 && <span className="badge warning">{forced}</span>}
      </Popover.Trigger>
      <PopoverCard label="Options of the preview" align="end">
        <SeedAndRule />
        <ChoiceList />
        {forced > 0 && (
          <button className="list-row link" onClick={() => preview({ choices: NO_CHOICES })}>
            Leave all to chance
          </button>
        )}
      </PopoverCard>
    </Popover.Root>
  );
}
