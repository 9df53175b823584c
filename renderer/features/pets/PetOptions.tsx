import { useState, type ReactElement, type ReactNode } from 'react';
import {
  LOCOMOTIONS,
  LOCOMOTION_LABELS,
  type Locomotion,
} from '../../../targets/fmm/simulation/species.ts';
import { showDialog } from '../../scope/dialog.ts';
import { Field } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';

export interface PetOptions {
  name: string;
  locomotion: Locomotion;
}

interface Props {
  title: string;
  submitLabel: string;
  advice: ReactNode;
  first: PetOptions;
}

function PetOptionsDialog(
  props: Props & { close: (options: PetOptions | null) => void },
): ReactElement {
  const { title, submitLabel, advice, first, close } = props;
  const [options, setOptions] = useState(first);
  const { name, locomotion } = options;
  return (
    <Modal
      title={title}
      submitLabel={submitLabel}
      canSubmit={name.trim() !== ''}
      onCancel={() => close(null)}
      onSubmit={() => close({ ...options, name: name.trim() })}
    >
      <Field label="Name">
        <input
          className="grow"
          aria-label="Name"
          value={name}
          onChange={({ target }) => setOptions({ ...options, name: target.value })}
        />
      </Field>
      <Field label="Locomotion">
        <select
          className="grow"
          aria-label="Locomotion"
          value={locomotion}
          onChange={({ target }) =>
            setOptions({ ...options, locomotion: target.value as Locomotion })
          }
        >
          {LOCOMOTIONS.map((option) => (
            <option key={option} value={option}>
              {LOCOMOTION_LABELS[option]} ({option})
            </option>
          ))}
        </select>
      </Field>
      <p className="muted">{advice}</p>
    </Modal>
  );
}

export function askPetOptions(props: Props): Promise<PetOptions | null> {
  return showDialog<PetOptions>((close) => <PetOptionsDialog {...props} close={close} />);
}
