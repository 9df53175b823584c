import type { SettingValue } from '../simulation/settings.ts';
import type { Locomotion } from '../simulation/species.ts';
import { USUAL_INDENTATION, pairLines, type Data } from './layout.ts';
import { UNPRINTABLE } from './scalars.ts';

export interface NewSpecies {
  model: string;
  name?: string;
  locomotion: Locomotion;
  modules: readonly { name: string; settings?: Readonly<Record<string, SettingValue>> }[];
  /** Heads the file. May have several lines. */
  comment?: string;
}

function commentLines(comment: string): string[] {
  return comment
    .trimEnd()
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => `# ${line.replace(UNPRINTABLE, ' ')}`.trimEnd());
}

function moduleItem({ name, settings = {} }: NewSpecies['modules'][number]): Data {
  const given = new Map(Object.entries(settings));
  return given.size > 0 ? new Map([[name, given]]) : name;
}

/** The text of a new `.pet.yml`. Its species id comes from the name that the file is given. */
export function newSpecies({ model, name, locomotion, modules, comment }: NewSpecies): string {
  const pair = (key: string, data: Data): string[] => pairLines(key, data, USUAL_INDENTATION);
  return [
    ...(comment ? commentLines(comment) : []),
    ...(name === undefined ? [] : pair('name', name)),
    ...pair('model', model),
    ...pair('locomotion', locomotion),
    '',
    ...pair('behaviors', modules.map(moduleItem)),
    '',
  ].join('\n');
}
