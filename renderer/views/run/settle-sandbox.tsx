import { useState, type ReactElement } from 'react';
import { unusedName } from '../../../engine/behavior/edits.ts';
import { showDialog } from '../../scope/dialog.ts';
import { useRun } from '../../scope/run.ts';
import {
  hasUnkeptChanges,
  isNameTaken,
  keepScenario,
  storedScenarios,
} from '../../scope/scenarios.ts';
import { Field, TextInput } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { commitField } from '../../ui/commit-field.ts';

function KeepDialog({ close }: { close: (isSettled: boolean) => void }): ReactElement {
  const { scenario, source } = useRun.getState();
  const stored = storedScenarios();
  // The first offer replaces nothing, since Enter accepts it.
  const [typed, setTyped] = useState(unusedName(scenario.name.trim() || 'Scenario', stored));
  const name = typed.trim();
  const isTaken = isNameTaken(name);
  const replaces = stored.some((other) => other.name === name);
  return (
    <Modal
      title="Keep what you did in the sandbox?"
      onCancel={() => close(false)}
      onSubmit={() => close(keepScenario(name))}
      submitLabel="Keep in Project"
      canSubmit={name !== '' && !isTaken}
      otherButtons={
        <button type="button" className="button" onClick={() => close(true)}>
          Discard
        </button>
      }
    >
      <p>These changes are not part of the project until you keep them as a scenario.</p>
      <Field as="label" label="Keep as">
        <TextInput
          value={typed}

          onFocus={({ target }) => target.select()}
          onChange={setTyped}
        />
      </Field>
      {isTaken ? (
        <p className="error-text">Another scenario has this name.</p>
      ) : (
        <p className="muted">
          {replaces ? `This replaces "${source}".` : 'This adds a scenario, and replaces none.'}
        </p>
      )}
    </Modal>
  );
}

/**
 * Before the run is replaced: asks whether to keep or discard the sandbox's unkept changes, if it has any.
 * Keeping is an edit, so ask this before asking about unsaved edits. Discarding changes nothing yet,
 * so that the user can still back out of a later question. False means cancel.
 */
export async function settleSandbox(): Promise<boolean> {
  commitField();
  if (!hasUnkeptChanges()) return true;
  return (await showDialog<boolean>((close) => <KeepDialog close={close} />)) ?? false;
}
