import type { ReactElement } from 'react';
import { renameAnimationState } from '../../../engine/behavior/edits.ts';
import { labelAction, labelState } from '../../../engine/controller/edits/labels.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import { edit, useGraphs, useNames } from '../../scope/document.ts';
import { CommitInput } from '../../ui/CommitInput.tsx';
import { Field } from '../../ui/Field.tsx';

interface Props {
  kind: 'states' | 'actions';
  number: number;
}

export function LabelFields({ kind, number }: Props): ReactElement {
  const name = useNames()[kind].nameOf(number) ?? '';
  const note = useGraphs().labels[kind][number]?.note ?? '';
  const guess = useDescriptions((all) => all[kind].get(number)?.text);
  const label = kind === 'states' ? labelState : labelAction;
  return (
    <>
      <Field as="label" label="Name">
        <CommitInput
          id="inspector-name"
          placeholder="Kept in the project file"
          value={name}
          onCommit={(next) =>
            edit('Rename', (document) =>
              kind === 'states'
                ? renameAnimationState(document, number, next)
                : labelAction(document, number, { name: next }),
            )
          }
        />
      </Field>
      {guess && (
        <Field as="div" label="Guess">
          <span className="guess" title="Worked out from the frames, scripts and sounds">
            {guess}
          </span>
        </Field>
      )}
      <Field as="label" label="Note">
        <textarea
          rows={1}
          data-committed=""
          value={note}
          onChange={({ target }) =>
            edit(
              'Edit note',
              (document) => label(document, number, { note: target.value }),
              `note ${kind} ${number}`,
            )
          }
        />
      </Field>
    </>
  );
}
