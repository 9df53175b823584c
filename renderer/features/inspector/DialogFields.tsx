import type { ReactElement } from 'react';
import { partnerOf, proposedPartner, takesTurns } from '../../../engine/controller/dialog.ts';
import { labelAction } from '../../../engine/controller/edits/labels.ts';
import { findAction, type Action } from '../../../runtime/controller/model.ts';
import { edit, useController, useGraphs } from '../../scope/document.ts';
import { preview, previewAction, usePreview } from '../../scope/preview.ts';
import { Check, Field } from '../../ui/Field.tsx';
import { Picker } from '../../ui/Picker.tsx';
import { Section } from '../../ui/Section.tsx';
import { ActionRef, actionOptions } from '../../views/pickers/references.tsx';

export function DialogFields({ action }: { action: Action }): ReactElement | null {
  const [document, controller] = [useGraphs(), useController()];
  const isAlone = usePreview((scene) => scene.isAlone ?? false);
  if (!takesTurns(action)) return null;
  const [partner, proposed] = [partnerOf(document, action.id), proposedPartner(controller, action)];
  const canAnswer = ({ value }: { value: number }): boolean => {
    const other = findAction(controller, value);
    return other !== undefined && takesTurns(other);
  };
  function choose(id: number): void {
    edit('Choose partner', (before) =>
      labelAction(before, action.id, { partner: id === proposed?.id ? undefined : id }),
    );
    previewAction(action.id);
  }
  return (
    <Section title="Two-pet dialog">
      <Field as="div" label="Partner">
        <Picker label="Partner" options={() => actionOptions().filter(canAnswer)} onPick={choose}>
          {partner ? <ActionRef number={partner.id} /> : <span className="muted">None found</span>}
        </Picker>
      </Field>
      <Field label="">
        <Check
          label="Play both pets"
          checked={!isAlone}
          onChange={(isOn) => preview({ isAlone: !isOn })}
        />
      </Field>
      <p className="muted">
        This pet {action.fields?.dialogRole === 0 ? 'goes' : 'waits'} first.{' '}
        {partner === proposed
          ? 'The pairing is inferred from roles, turns and nearby numbers; no file says how the game pairs them.'
          : 'You chose this partner, for previews and checks. The game makes its own choice.'}
      </p>
    </Section>
  );
}
