import type { Exporter } from '../../../targets/exporter.ts';
import type { OpenFile } from '../../scope/file.ts';
import { useSelection } from '../../scope/selection.ts';
import { saveSetting, useSession } from '../../scope/session.ts';
import type { ExportChoice } from './preview.ts';

function keyOf({ projectPath }: OpenFile, id: string): string {
  return `export ${id} ${projectPath}`;
}

/** This document's last export of this kind. */
export function storedChoice(file: OpenFile, exporter: Exporter): ExportChoice {
  const stored = useSession.getState().settings[keyOf(file, exporter.id)] ?? '{}';
  return { options: {}, folder: null, onSave: false, ...(JSON.parse(stored) as object), exporter };
}

/** The same, but selected actions come before remembered ones. */
export function rememberedChoice(file: OpenFile, exporter: Exporter): ExportChoice {
  const choice = storedChoice(file, exporter);
  const { actions } = useSelection.getState();
  const selected = actions.length > 0 && { actions: actions.join(', ') };
  return { ...choice, options: { ...choice.options, ...selected } };
}

/** The ids of the exporters that were used last: for this document, and for any. */
export function lastExporters(file: OpenFile): [own: string | undefined, any: string | undefined] {
  const { settings } = useSession.getState();
  return [settings[keyOf(file, 'last')], settings['export last']];
}

export function rememberChoice(file: OpenFile, { exporter, ...choice }: ExportChoice): void {
  saveSetting(keyOf(file, exporter.id), JSON.stringify(choice));
  for (const key of [keyOf(file, 'last'), 'export last']) saveSetting(key, exporter.id);
}
