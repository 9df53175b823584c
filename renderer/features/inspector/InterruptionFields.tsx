import type { ReactElement } from 'react';
import { setInterruption } from '../../../engine/controller/edits/actions.ts';
import { referencesOf } from '../../../engine/controller/references.ts';
import { isTerminal, type Action } from '../../../runtime/controller/model.ts';
import { edit, useController } from '../../scope/document.ts';
import { useClips } from '../../scope/model.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Field } from '../../ui/Field.tsx';
import { Select } from '../../ui/Select.tsx';

const FIRST_SECONDS = 0.5;
/** Neither can be an event's name, which is never empty and fits on one line. */
const [NEVER, FOR_A_TIME] = ['', '\n'];

/** Whether a model's action cuts into others, and whether they can cut into it. */
export function InterruptionFields({ action }: { action: Action }): ReactElement {
  const { id, to, interrupts, protectedUntil } = action;
  const [set, controller] = [useClips(), useController()];
  const change = (changed: Parameters<typeof setInterruption>[2]): boolean =>
    edit('Set interruption', (document) => setInterruption(document, id, changed));
  const events = [...referencesOf(action).clips].flatMap(
    (key) => set?.find(key)?.events.map(({ name }) => name) ?? [],
  );
  const chosen = typeof protectedUntil === 'number' ? FOR_A_TIME : (protectedUntil ?? NEVER);
  return (
    <>
      <Field label="Pushed">
        <Check
          label={
            to === controller.wildcard ? 'Interrupts, then goes back' : 'Interrupts what is playing'
          }
          checked={interrupts}
          onChange={(isOn) => change({ interrupts: isOn || undefined })}
        />
      </Field>
      <Field label="Guard">
        {isTerminal(controller, to) && action.from !== to ? (
          <span className="muted">Nothing interrupts it: its state is terminal.</span>
        ) : (
          <Select
            label="Protection"
            value={chosen}
            options={[NEVER, FOR_A_TIME, ...events, chosen]}
            textOf={(option) =>
              option === NEVER
                ? 'Can be interrupted'
                : option === FOR_A_TIME
                  ? 'Protected for'
                  : `Protected until ${option}`
            }
            onChange={(option) =>
              change({
                protectedUntil: option === FOR_A_TIME ? FIRST_SECONDS : option || undefined,
              })
            }
          />
        )}
        {typeof protectedUntil === 'number' && (
          <>
            <NumberInput
              label="Protected seconds"
              value={protectedUntil}
              step={0.05}
              onCommit={(seconds) => change({ protectedUntil: seconds })}
            />
            <span className="muted">s</span>
          </>
        )}
      </Field>
    </>
  );
}
