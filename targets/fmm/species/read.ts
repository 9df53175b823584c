import { problem, type Problem } from '../../../engine/checks/problem.ts';
import { InputError } from '../../../engine/errors.ts';
import { baseName } from '../../../formats/file-names.ts';
import type { TextFile } from '../../../formats/text.ts';
import type { SettingValue } from '../simulation/settings.ts';
import {
  DEFAULT_MODULES,
  LOCOMOTIONS,
  type ModuleUse,
  type Species,
} from '../simulation/species.ts';
import { readBehaviors } from './behaviors.ts';
import { SPECIES_KEYS, type KeyContext } from './keys.ts';
import { UnreadableYaml, parseYaml } from './parse.ts';
import { entryAt, nestSections } from './sections.ts';
import { checkStrayKeys } from './stray-keys.ts';
import { describe, isNull, type Tree, type Warn } from './tree.ts';
import { readValue } from './values.ts';
import { readVariants } from './variants.ts';

const RIDABLE_BODY = /^(minecraft:)?((skeleton_|zombie_)?horse|donkey|mule|camel(_husk)?)$/i;

/** The file's name without folders and `.pet.yml`. */
export function speciesStem(fileName: string): string {
  return baseName(fileName).replace(/(\.pet)?\.ya?ml$/i, '');
}

/** Undefined if the locomotion's defaults run. */
function listedModules(top: Tree, warn: Warn): ModuleUse[] | undefined {
  const entry = entryAt(top, ['behaviors']);
  if (!entry) return undefined;
  if (entry.value.kind === 'list') return readBehaviors(entry.value.items, warn);
  const hint = isNull(entry.value) ? 'To run none, write [].' : 'Start each module with "- ".';
  warn(
    entry.line,
    `"behaviors" needs a list but is ${describe(entry.value)}, so the default modules run. ${hint}`,
  );
  return undefined;
}

class SpeciesReader {
  private readonly context: KeyContext;
  private readonly values = new Map<string, SettingValue | undefined>();

  constructor(
    private readonly file: string,
    private readonly top: Tree,
    private readonly warn: Warn,
  ) {
    this.context = { stem: speciesStem(file), locomotion: 'FLYING' };
    // The table has locomotion ahead of the keys whose defaults depend on it.
    for (const key of SPECIES_KEYS) {
      const name = key.path.join('.');
      const fallback = key.fallback(this.context);
      const value = readValue(key, entryAt(top, key.path), fallback, warn) ?? fallback;
      this.values.set(name, value);
      if (name === 'locomotion')
        this.context.locomotion = LOCOMOTIONS.find((one) => one === value) ?? 'FLYING';
    }
  }

  read(): Species {
    const { top, warn, context } = this;
    checkStrayKeys(top, warn);
    this.hold('follow.idleDistance', 'follow.distance', 'follow.teleportDistance');
    this.hold('wildSpawn.maxGroup', 'wildSpawn.minGroup');
    this.hold('wildSpawn.maxLight', 'wildSpawn.minLight');
    this.checkRiding();
    const listed = listedModules(top, warn);
    return {
      file: this.file,
      isEnabled: this.values.get('isEnabled') === true,
      id: this.text('species').toLowerCase(),
      model: this.text('model'),
      locomotion: context.locomotion,
      scale: this.number('scale'),
      babyScale: this.number('babyScale'),
      babyModel: this.values.get('babyModel')?.toString().trim() || undefined,
      swimAnimation: this.text('swimming.animation'),
      riding:
        entryAt(top, ['riding'])?.value.kind === 'map'
          ? {
              animation: this.text('riding.animation'),
              idleAnimation: this.text('riding.idleAnimation'),
            }
          : null,
      follow: {
        distance: this.number('follow.distance'),
        leashDistance: this.number('follow.leashDistance'),
        teleportDistance: this.number('follow.teleportDistance'),
        idleDistance: this.number('follow.idleDistance'),
        roamRadius: this.number('follow.roamRadius'),
        speed: this.number('follow.speed'),
        stay: this.values.get('follow.stay') === true,
      },
      hoverHeight: this.number('float.hoverHeight'),
      hoverVariance: this.number('float.hoverVariance'),
      behaviors:
        listed ??
        DEFAULT_MODULES[context.locomotion].map((name) => ({ name, settings: new Map(), line: 1 })),
      usesDefaults: !listed,
      variants: readVariants(entryAt(top, ['variants']), context, warn),
    };
  }

  private number(name: string): number {
    return Number(this.values.get(name));
  }

  private text(name: string): string {
    return String(this.values.get(name));
  }

  /** Keeps a value from one key's up to a block short of another's. A default moves in silence. */
  private hold(name: string, floor: string, ceiling?: string): void {
    if (this.values.get(name) === undefined) return;
    const value = this.number(name);
    const highest = ceiling ? this.number(ceiling) - 1 : Infinity;
    const held = Math.max(this.number(floor), Math.min(value, highest));
    this.values.set(name, held);
    const entry = entryAt(this.top, name.split('.'));
    if (held === value || !entry || isNull(entry.value)) return;
    const rule =
      held > value ? `cannot be below "${floor}"` : `must be 1 below "${ceiling}" or less`;
    this.warn(entry.line, `"${name}" ${rule}, so ${value} counts as ${held}.`);
  }

  private checkRiding(): void {
    const riding = entryAt(this.top, ['riding']);
    if (riding?.value.kind !== 'map') return;
    const { locomotion } = this.context;
    if (!RIDABLE_BODY.test(this.text('body')))
      this.warn(
        riding.line,
        `Riding needs a body such as HORSE, DONKEY or MULE, and this one is ${this.text('body')}.`,
      );
    if (locomotion !== 'GROUNDED' && locomotion !== 'AMPHIBIOUS')
      this.warn(riding.line, `Riding needs a GROUNDED or AMPHIBIOUS species, not ${locomotion}.`);
  }
}

/** For what has to state or ship a species, where an unreadable file's defaults would pass for facts. */
export function requireSpecies(file: TextFile, path = file.name): Species {
  const { species, problems } = readSpecies(file);
  const fault = problems.find(({ code }) => code === 'species-unreadable');
  if (fault) throw new InputError(path, `line ${fault.place.line}`, fault.message);
  return species;
}

/** A file that cannot be read gives one problem, and the species of an empty file. */
export function readSpecies({ name, text }: TextFile): { species: Species; problems: Problem[] } {
  // A fault behind an alias is met once for each use.
  const problems = new Map<string, Problem>();
  const warn: Warn = (line, message) =>
    problems.set(`${line} ${message}`, problem('species-value', message, { file: name, line }));
  try {
    const top = nestSections(parseYaml(text).entries, warn);
    const species = new SpeciesReader(name, top, warn).read();
    const lineOf = ({ place }: Problem): number => place.line ?? 0;
    return {
      species,
      problems: [...problems.values()].sort((one, other) => lineOf(one) - lineOf(other)),
    };
  } catch (error) {
    if (!(error instanceof UnreadableYaml)) throw error;
    const { line, message } = error;
    return {
      species: new SpeciesReader(name, nestSections([]), warn).read(),
      problems: [
        problem('species-unreadable', `The file cannot be read: ${message}.`, { file: name, line }),
      ],
    };
  }
}
