import type { Exporter } from '../../../targets/exporter.ts';
import type { OpenFile } from '../../scope/file.ts';
import { useSelection } from '../../scope/selection.ts';
import { saveSetting, useSession } from '../../scope/session.ts';
import type { ExportChoice } from './preview.ts';

function keyOf({ projectPath }: OpenFile, { id }: Exporter): string {
  return `export ${id} ${projectPath}`;
}

/** The options and the folder of this document's last export of this kind. Selected actions come before remembered ones. */
export function rememberedChoice(file: OpenFile, exporter: Exporter): ExportChoice {
  const stored = useSession.getState().settings[keyOf(file, exporter)] ?? '{}';
  const { options = {}, folder = null } = JSON.parse(stored) as Partial<ExportChoice>;
  const { actions } = useSelection.getState();
  const selected = actions.length > 0 && { actions: actions.join(', ') };
  return { exporter, folder, options: { ...options, ...selected } };
}

export function rememberChoice(file: OpenFile, { exporter, ...choice }: ExportChoice): void {
  saveSetting(keyOf(file, exporter), JSON.stringify(choice));
}
