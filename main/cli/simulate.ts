import { basename, dirname, join, resolve } from 'node:path';
import type { Sandbox } from '../../documents/document.ts';
import { sandboxOf } from '../../documents/kinds.ts';
import { runOf } from '../../documents/run.ts';
import { InputError } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { Crowd } from '../../engine/sandbox/crowd.ts';
import type { RunSetup } from '../../engine/sandbox/simulation.ts';
import { DRIVES, PET_THINGS, changeFault } from '../../engine/sandbox/world.ts';
import { readScenario } from '../../formats/project/behavior.ts';
import type { LogEntry } from '../../runtime/behavior/brain.ts';
import type { Change, Scenario } from '../../runtime/behavior/model.ts';
import { FIRST_SENSES, THINGS } from '../../runtime/behavior/world.ts';
import { didYouMean, listOf } from '../../runtime/common/prose.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import type { CreateLuaVm } from '../../targets/fmm/simulation/vm.ts';
import { findIgnoringCase, readSource } from '../files/disk.ts';
import { load, loadRig, type ControllerOptions, type Loaded } from './load.ts';
import type { Report } from './report.ts';

export interface SimulateOptions extends ControllerOptions {
  ticks: number;
  scenario?: string | undefined;
  set?: readonly string[] | undefined;
  seed?: number | undefined;
  count?: number | undefined;
}

async function scenarioFor(path: string, behavior: Sandbox, wanted: string): Promise<Scenario> {
  const named = behavior.scenarios.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  const file = named ? null : await findIgnoringCase(resolve(wanted));
  const scenario = named ?? (file ? readScenario(await readSource(file, LIMITS.textBytes)) : null);
  if (!scenario) {
    const known = listOf(behavior.scenarios.map(({ name }) => `"${name}"`)) || 'none';
    throw new InputError(
      path,
      '--scenario',
      `"${wanted}" is neither a file nor one of its scenarios (it has ${known})`,
    );
  }
  scenario.changes.forEach((change, index) => {
    const fault = changeFault(change, behavior.variables);
    if (fault) throw new InputError(file ?? path, `change ${index}`, fault);
  });
  return scenario;
}

function valueOf(text: string): Change['to'] {
  const word = text.trim().toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  if (word === 'none') return null;
  const [x = NaN, y, extra] = word.split(',').map((part) => (part.trim() ? Number(part) : NaN));
  if (y === undefined) return x;
  return extra === undefined && Number.isFinite(x + y) ? [x, y] : NaN;
}

function changeFrom(path: string, { variables }: Sandbox, setting: string): Change {
  const [typed = '', text = ''] = setting.split(/=(.*)/s);
  const known = [
    ...Object.keys({ ...variables, ...FIRST_SENSES }),
    ...THINGS,
    ...PET_THINGS,
    ...DRIVES,
    'creature',
  ];
  const set = known.find((name) => name.toLowerCase() === typed.trim().toLowerCase());
  const change = { tick: 0, set: set ?? typed, to: valueOf(text) };
  const fault = changeFault(change, variables);
  if (fault)
    throw new InputError(
      path,
      `--set ${setting}`,
      `${fault}.${set ? '' : didYouMean(typed, known)}`,
    );
  return change;
}

export async function scenarioOf(
  path: string,
  behavior: Sandbox,
  options: Pick<SimulateOptions, 'scenario' | 'set' | 'seed' | 'count'>,
): Promise<RunSetup['scenario']> {
  const base =
    options.scenario === undefined ? null : await scenarioFor(path, behavior, options.scenario);
  return {
    count: options.count ?? base?.count,
    guests: base?.guests,
    seed: options.seed ?? base?.seed ?? DEFAULT_SEED,
    changes: [
      ...(base?.changes ?? []),
      ...(options.set ?? []).map((setting) => changeFrom(path, behavior, setting)),
    ],
  };
}

async function runFor(
  loaded: Loaded,
  { rule }: Pick<ControllerOptions, 'rule'>,
): Promise<Omit<RunSetup, 'scenario'>> {
  const loadLua = async (): Promise<CreateLuaVm> => (await import('./pets.ts')).sharedLua();
  return runOf(loaded.opened, rule, await loadRig(loaded), loadLua);
}

/** A scenario names its guests by their files, which have to be beside the document's own. */
export async function guestsOf(
  { path }: Loaded,
  { guests = [] }: RunSetup['scenario'],
  { rule }: Pick<ControllerOptions, 'rule'>,
): Promise<RunSetup['guests']> {
  const runs = [];
  for (const { file } of guests) {
    const found = await findIgnoringCase(join(dirname(path), basename(file)));
    const guest = found && (await load(found, { rule }));
    if (!guest || !sandboxOf(guest.opened))
      throw new InputError(
        path,
        '--scenario',
        `its guest "${file}" ${guest ? 'has no behavior' : 'has to be in the same folder'}`,
      );
    runs.push(await runFor(guest, { rule }));
  }
  return runs;
}

export async function simulate(path: string, options: SimulateOptions): Promise<Report> {
  const loaded = await load(path, options);
  const behavior = sandboxOf(loaded.opened);
  if (!behavior)
    throw new InputError(path, null, 'its project has no behavior graph; add one in the editor');
  const scenario = await scenarioOf(path, behavior, options);
  const run = await runFor(loaded, options);
  const guests = await guestsOf(loaded, scenario, options);
  const crowd = new Crowd({ ...run, scenario, guests });
  const isSeveral = options.count !== undefined || crowd.members.length > 1;
  const log: (LogEntry & { creature?: number })[] = [];
  while (crowd.tick < options.ticks)
    crowd.step().forEach((tick, creature) => {
      for (const entry of tick.log) log.push(isSeveral ? { ...entry, creature } : entry);
    });
  crowd.close();
  return {
    json: { log },
    lines: () =>
      log.map(
        ({ tick, creature, type, name, why }) =>
          `${String(tick).padStart(6)}  ${creature === undefined ? '' : `#${creature}`.padEnd(6)}${type.padEnd(10)}${name}${why ? `  (${why})` : ''}`,
      ),
    isFinding: log.some(({ type }) => type === 'error'),
  };
}
