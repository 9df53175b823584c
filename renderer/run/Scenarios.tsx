import { ListVideo, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import { putScenario } from '../../engine/behavior/edits.ts';
import type { Scenario } from '../../engine/behavior/model.ts';
import { describeChange } from '../../engine/behavior/simulation.ts';
import { count } from '../../engine/prose.ts';
import { editBehavior } from '../behavior/editing.ts';
import { useDocument } from '../state/document.ts';
import { describeTick } from '../state/playback.ts';
import { NumberInput } from '../ui/CommitInput.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { VirtualList } from '../ui/VirtualList.tsx';
import { NEW_SCENARIO, runScenario, useRun } from './run.ts';

function change(changed: Partial<Scenario>): void {
  useRun.setState(({ scenario }) => ({ scenario: { ...scenario, ...changed } }));
}

function ScenarioForm({
  scenario,
  isStored,
}: {
  scenario: Scenario;
  isStored: boolean;
}): ReactElement {
  const { name, seed, changes } = scenario;
  const save = (): boolean =>
    editBehavior('Save scenario', (behavior) =>
      putScenario(behavior, { ...scenario, name: name.trim() }),
    );
  const remove = (): boolean =>
    editBehavior('Delete scenario', (behavior) => ({
      ...behavior,
      scenarios: behavior.scenarios.filter((other) => other.name !== name),
    }));
  return (
    <div className="stack scenario-form">
      <div className="row">
        <input
          className="grow"
          aria-label="Scenario name"
          placeholder="Name"
          value={name}
          onChange={({ target }) => change({ name: target.value })}
        />
        <span className="muted">Seed</span>
        <NumberInput
          label="Scenario seed"
          value={seed}
          max={2 ** 32 - 1}
          onCommit={(next) => change({ seed: next })}
        />
      </div>
      {changes.length === 0 ? (
        <p className="muted">What you do in the sandbox is recorded here, with its time.</p>
      ) : (
        <VirtualList
          items={changes}
          style={{ flex: 'none', height: Math.min(changes.length * 26, 182) }}
        >
          {(entry, index) => (
            <div className="row">
              <span className="mono muted">{describeTick(entry.tick)}</span>
              <span className="grow clip">
                {entry.set} to {describeChange(entry)}
              </span>
              <IconButton
                icon={X}
                label="Remove this change"
                onClick={() => change({ changes: changes.toSpliced(index, 1) })}
              />
            </div>
          )}
        </VirtualList>
      )}
      <div className="row modal-buttons">
        {isStored && (
          <button className="button" onClick={remove}>
            Delete
          </button>
        )}
        <button className="button primary" disabled={!name.trim()} onClick={save}>
          Keep in project
        </button>
      </div>
    </div>
  );
}

export function Scenarios(): ReactElement {
  const stored = useDocument().behavior?.scenarios ?? [];
  const scenario = useRun((run) => run.scenario);
  const original = stored.find(({ name }) => name === scenario.name);
  const isAltered =
    scenario.changes !== (original ?? NEW_SCENARIO).changes ||
    scenario.seed !== (original ?? NEW_SCENARIO).seed;
  return (
    <>
      <select
        aria-label="Scenario"
        className="scenario-select"
        value={original?.name ?? ''}
        onChange={({ target }) =>
          runScenario(stored.find(({ name }) => name === target.value) ?? NEW_SCENARIO)
        }
      >
        <option value="">Free play</option>
        {stored.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <Popover.Root>
        <Popover.Trigger className="button" aria-label="Edit scenario">
          <ListVideo />
          {count(scenario.changes.length, 'change')}
          {isAltered && <span className="badge warning">not kept</span>}
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Content
            className="popover"
            side="top"
            align="start"
            sideOffset={4}
            aria-label="Scenario details"
          >
            <ScenarioForm scenario={scenario} isStored={original !== undefined} />
          </Popover.Content>
        </Popover.Portal>
      </Popover.Root>
    </>
  );
}
