import { escapeXml } from '../../formats/svg/xml.ts';
import { engineExport } from '../creature/files.ts';
import { binaryFile } from '../model-copy.ts';
import PAGE from './page/index.html?raw';
import EXAMPLE from './page/main.js?raw';

/** The built files that a page needs, with their licences. */
const WEB_ASSETS = ['segue.js', 'three.js', 'LICENSES.md', 'LICENSES-three.md'] as const;

/** A folder that plays the creature in a page, with no network. */
export const exportWeb = engineExport(async ({ stem, model, creature }, source) => {
  const fields: Record<string, string> = {
    title: stem,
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
    notes: [],
  };
});
