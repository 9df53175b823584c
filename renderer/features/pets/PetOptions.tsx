import { useState, type ReactElement } from 'react';
import { baseName, stemOf } from '../../../formats/file-names.ts';
import {
  LOCOMOTIONS,
  LOCOMOTION_LABELS,
  type Locomotion,
} from '../../../targets/fmm/simulation/species.ts';
import { showDialog } from '../../scope/dialog.ts';
import { Field, TextInput } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Select } from '../../ui/Select.tsx';

export interface PetOptions {
  name: string;
  locomotion: Locomotion;
}

interface Props {
  modelPath: string;
  close: (options: PetOptions | null) => void;
}

function PetOptionsDialog({ modelPath, close }: Props): ReactElement {
  const [name, setName] = useState(stemOf(baseName(modelPath)));
  const [locomotion, setLocomotion] = useState<Locomotion>('GROUNDED');
  return (
    <Modal
      title={`New pet from ${baseName(modelPath)}`}
      submitLabel="Create"
      canSubmit={name.trim() !== ''}
      onCancel={() => close(null)}
      onSubmit={() => close({ name: name.trim(), locomotion })}
    >
      <Field label="Name">
        <TextInput className="grow" label="Name" value={name} onChange={setName} />
      </Field>
      <Field label="Locomotion">
        <Select
          className="grow"
          label="Locomotion"
          value={locomotion}
          options={LOCOMOTIONS}
          textOf={(option) => `${LOCOMOTION_LABELS[option]} (${option})`}
          onChange={setLocomotion}
        />
      </Field>
      <p className="muted">
        It starts with the usual modules for its locomotion. Tick others in the list, watch it run,
        then save or export.
      </p>
    </Modal>
  );
}

export function askPetOptions(modelPath: string): Promise<PetOptions | null> {
  return showDialog<PetOptions>((close) => (
    <PetOptionsDialog modelPath={modelPath} close={close} />
  ));
}
