import { baseName, stemOf } from '../../formats/file-names.ts';
import { escapeXml } from '../../formats/svg/xml.ts';
import { creatureFiles, engineErrors } from '../creature/files.ts';
import type { MakeExport } from '../exporter.ts';
import { binaryFile } from '../model-copy.ts';
import PAGE from './page/index.html?raw';
import EXAMPLE from './page/main.js?raw';

/** The built files that a page needs, with their licences. */
const WEB_ASSETS = ['segue.js', 'three.js', 'LICENSES.md', 'LICENSES-three.md'] as const;

/** A folder that plays the creature in a page, with no network. */
export const exportWeb: MakeExport = async (source) => {
  const { clips: set, subjectPath } = source;
  const errors = engineErrors(source);
  if (!set || errors.length > 0) return { files: [], notes: [], errors };
  const { model, creature, notes } = await creatureFiles(source, set);
  const fields: Record<string, string> = {
    title: stemOf(baseName(subjectPath)),
    creature: encodeURIComponent(creature.name),
  };
  const assets = await Promise.all(
    WEB_ASSETS.map(async (name) => ({ name, text: await source.webAsset(name) })),
  );
  const page = PAGE.replace(/\{\{(\w+)\}\}/g, (_, field: string) => escapeXml(fields[field] ?? ''));
  return {
    files: [
      { name: 'index.html', text: page },
      { name: 'main.js', text: EXAMPLE },
      binaryFile(model),
      creature,
      ...assets,
    ],
    notes,
    errors,
  };
};
