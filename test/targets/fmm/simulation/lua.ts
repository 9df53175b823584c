import type { ModuleSource } from '../../../../targets/fmm/simulation/module.ts';
import { PetRun, moduleOf, petOf, type PetRunOptions } from '../../../support/pets.ts';

export const MOVES = `controls = { 'move', 'look' }`;

/** A module with one behavior, whose id is its name. */
export function behavior(name: string, fields: string, moduleFields = ''): ModuleSource {
  const tick = /\btick = f/.test(fields) ? '' : 'tick = function() end,';
  return moduleOf(
    name,
    `behaviors = { ai.behavior { id = '${name}', ${tick} ${fields} } }, ${moduleFields}`,
  );
}

/** A module with one sensor that runs `body` on every tick. */
export function sensor(name: string, body: string, moduleFields = ''): ModuleSource {
  return moduleOf(
    name,
    `sensors = { ai.sensor { id = '${name}', sense = function(c) ${body} end } }, ${moduleFields}`,
  );
}

export interface Options extends PetRunOptions {
  locomotion?: string;
  /** More lines of the species file. */
  species?: string;
}

/** A pet that lists these modules, and nothing else. */
export function running(modules: ModuleSource[], options: Options = {}): PetRun {
  const { locomotion = 'GROUNDED', species = '' } = options;
  const names = modules.map(({ name }) => name.replace('.lua', '')).join(', ');
  const text = `locomotion: ${locomotion}\nbehaviors: [${names}]\n${species}`;
  return new PetRun(petOf(text, ...modules), options);
}

export function printed(run: PetRun): string[] {
  return run.all('print').map(({ name }) => name.replaceAll('\t', ' '));
}

/** Runs `body` on every tick, in a behavior that holds every control. `xyz` shows a point. */
export function ticking(body: string, options: Options = {}): PetRun {
  const controls = `controls = { 'move', 'look', 'jump', 'target', 'attack', 'action' }`;
  const locals = `local pet = c.pet
    local function xyz(p) return p and ('%g,%g,%g'):format(p.x, p.y, p.z) end`;
  return running(
    [behavior('probe', `${controls}, tick = function(c) ${locals} ${body} end`)],
    options,
  );
}

/** What `print` shows for the expressions on the first tick, or else the error. */
export function shown(expressions: string, options: Options = {}): string {
  const run = ticking(`print(${expressions})`, options).to(1);
  return [...printed(run), ...run.all('error').map(({ name }) => name)].join('\n');
}

export function distanceFrom(run: PetRun, [x, z]: readonly [number, number]): number {
  return Math.hypot(run.world.creature[0] - x, run.world.creature[1] - z);
}
