import { fromBase64 } from '@exodus/bytes/base64.js';
import { InputError } from '../../../engine/errors.ts';
import { readPresets } from '../../../formats/animal/presets.ts';
import type { Preset } from '../../../runtime/animal/config.ts';
import { pickPath } from '../../files/pick.tsx';
import { answer, api } from '../../scope/api.ts';
import { showDialog } from '../../scope/dialog.ts';
import { Modal } from '../../ui/Modal.tsx';
import { editNeeds } from './editing.ts';

function choosePreset(presets: readonly Preset[]): Promise<Preset | null> {
  return showDialog<Preset>((close) => (
    <Modal title="Which preset?" onCancel={() => close(null)}>
      <div>
        {presets.map((preset) => (
          <button type="button" key={preset.id} className="list-row" onClick={() => close(preset)}>
            {preset.id}
          </button>
        ))}
      </div>
    </Modal>
  ));
}

export async function importPreset(): Promise<void> {
  const path = await pickPath({
    mode: 'open',
    title: 'Import an animal preset',
    extensions: ['json'],
  });
  if (!path) return;
  const { base64 } = await answer(api.files.read.$post({ json: { path } }));
  const presets = readPresets({ name: path, bytes: fromBase64(base64) });
  if (presets.length === 0) throw new InputError(path, null, 'it holds no presets');
  const preset = presets.length > 1 ? await choosePreset(presets) : presets[0];
  if (preset)
    editNeeds('Import preset', (needs) => ({ ...needs, preset: preset.id, config: preset.config }));
}
