import { ListVideo, X } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Scenario } from '../../../runtime/behavior/model.ts';
import { count } from '../../../runtime/common/prose.ts';
import { describeChange } from '../../../runtime/creature.ts';
import { useDocument } from '../../scope/document.ts';
import { describeTick } from '../../scope/playback.ts';
import { NEW_SCENARIO, removeChange, runScenario, useRun } from '../../scope/run.ts';
import {
  deleteScenario,
  isNameTaken,
  isUnkept,
  keepScenario,
  renameScenario,
  storedScenarios,
} from '../../scope/scenarios.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { PopoverCard } from '../../ui/PopoverCard.tsx';
import { Select } from '../../ui/Select.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { settleSandbox } from './settle-sandbox.tsx';

function change(changed: Partial<Scenario>): void {
  useRun.setState(({ scenario }) => ({ scenario: { ...scenario, ...changed } }));
}

interface FormProps {
  scenario: Scenario;
  /** The stored scenario that this one began as. */
  original: Scenario | undefined;
}

function ScenarioForm({ scenario, original }: FormProps): ReactElement {
  const { seed, changes } = scenario;
  const name = scenario.name.trim();
  const isTaken = isNameTaken(name);
  const isNewName = name !== '' && !isTaken && name !== original?.name;

  return (
    <form
      className="stack scenario-form"
      onSubmit={(event) => {
        event.preventDefault();
        keepScenario(name);
      }}
    >
      <div className="row">
        <input
          className="grow"
          aria-label="Scenario name"
          placeholder="Name"
          value={scenario.name}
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
      {isTaken ? (
        <p className="error-text">Another scenario has this name.</p>
      ) : (
        original && (
          <p className="muted">Keeping {isNewName ? 'adds a new' : 'updates this'} scenario.</p>
        )
      )}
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
                {entry.set}
                {entry.of !== undefined && ` of ${entry.of}`} to {describeChange(entry)}
              </span>
              <IconButton icon={X} label="Remove this change" onClick={() => removeChange(index)} />
            </div>
          )}
        </VirtualList>
      )}
      <div className="row modal-buttons">
        {original && (
          <>
            <button type="button" className="button" onClick={() => deleteScenario(original)}>
              Delete
            </button>
            <button
              type="button"
              className="button"
              disabled={!isNewName}
              onClick={() => renameScenario(original, name)}
            >
              Rename
            </button>
          </>
        )}
        <button className="button primary" disabled={!name || isTaken}>
          Keep in project
        </button>
      </div>
    </form>
  );
}

async function switchTo(name: string): Promise<void> {
  if (!(await settleSandbox())) return;
  runScenario(storedScenarios().find((other) => other.name === name) ?? NEW_SCENARIO);
}

export function Scenarios(): ReactElement {
  const stored = storedScenarios(useDocument());
  const scenario = useRun((run) => run.scenario);
  const source = useRun((run) => run.source);
  const original = stored.find(({ name }) => name === source);
  const isAltered = isUnkept(scenario, source, stored);

  return (
    <>
      <Select
        label="Scenario"
        className="scenario-select"
        value={original?.name ?? ''}
        options={['', ...stored.map(({ name }) => name)]}
        textOf={(name) => name || 'Free play'}
        onChange={(name) => void switchTo(name)}
      />
      <Popover.Root>
        <Popover.Trigger className="button" title="Edit scenario">
          <ListVideo aria-label="Edit scenario:" />
          {count(scenario.changes.length, 'change')}
          {isAltered && <span className="badge warning">not kept</span>}
        </Popover.Trigger>
        <PopoverCard label="Scenario details" side="top">
          <ScenarioForm scenario={scenario} original={original} />
        </PopoverCard>
      </Popover.Root>
    </>
  );
}
