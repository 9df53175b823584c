import { EditError } from '../../../engine/errors.ts';
import { allUses, type ModuleUse } from '../simulation/species.ts';
import { addModule, removeModule } from './edit.ts';
import { readSpecies } from './read.ts';
import { writeScalar } from './scalars.ts';

function usesIn(text: string): ModuleUse[] {
  return allUses(readSpecies({ name: '', text }).species);
}

/** In the species and every variant. Only the name changes, so its settings and comments stay. */
export function renameModule(text: string, old: string, name: string): string {
  // Adding a module writes the defaults out, where the file has no list yet.
  const { usesDefaults } = readSpecies({ name: '', text }).species;
  const listed = usesDefaults ? removeModule(addModule(text, null, name), null, name) : text;
  const lines = listed.split('\n');
  const escaped = old.replace(/\W/g, '\\$&');
  const item = new RegExp(`((?:-\\s|[[,{])\\s*)(["']?)${escaped}\\2(?=\\s*(?:[:,\\]#]|$))`, 'i');
  const spelt = writeScalar(name);
  for (const { line } of usesIn(listed).filter((use) => use.name === old))
    lines[line - 1] = lines[line - 1]?.replace(item, (_, lead: string) => lead + spelt) ?? '';
  const renamed = lines.join('\n');
  const namesOf = (source: string): string[] => usesIn(source).map((use) => use.name);
  if (
    namesOf(renamed).join() !==
    namesOf(listed)
      .map((one) => (one === old ? name : one))
      .join()
  )
    throw new EditError(`${old} could not be renamed in the species file. List ${name} by hand.`);
  return renamed;
}

/** Both names are ids of Segue's making, which need no quotes. The value and its comment stay. */
export function renameSetting(text: string, line: number, old: string, name: string): string {
  const lines = text.split('\n');
  const key = new RegExp(`\\b${old}(?=["']?\\s*:)`);
  return lines.with(line - 1, lines[line - 1]?.replace(key, name) ?? '').join('\n');
}
