import type { Problem, ProblemCode } from '../../../engine/checks/problem.ts';
import { SandboxWorld } from '../../../engine/sandbox/world.ts';
import type { Body } from '../../../runtime/behavior/brain.ts';
import type { Change } from '../../../runtime/behavior/model.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import { DEFAULT_SEED, seededRandom } from '../../../runtime/common/random.ts';
import { PetBrain } from '../simulation/brain.ts';
import type { PetModel } from '../simulation/pet-model.ts';
import { PET_VARIABLES } from '../simulation/simulated-pet.ts';
import type { CreateLuaVm, LuaHandle, LuaResult } from '../simulation/vm.ts';
import { modulesIn, placeFor, type Lineup } from './lineups.ts';

/** A thing's place is an offset from the pet. Each scene keeps what it does not change. */
const SCENES: readonly Record<string, Change['to']>[] = [
  { owner: [2, 0] },
  { night: true, campfire: [1, 1] },
  { rain: true, threat: [1, 0] },
  { night: false, threat: null, owner: [15, 0] },
  { rain: false, staying: true },
  { owner: null },
  { staying: false },
  { night: true },
  { wild: true, owner: [0.5, 0] },
  { night: false, baby: true, leaves: [0, 0], crop: [0, 0], threat: [1, 0] },
  { night: true, rain: true, owner: null, home: null },
  { migrating: true },
];

/** The longest probe interval of the shipped modules, and a tick to spare. */
const SCENE_TICKS = 11;
/** So that costly modules cannot slow typing down. */
const INSTRUCTIONS_A_RUN = 150_000;

/** The rest come from loading, which is checked without running. */
const RUN_TIME_CODES: readonly ProblemCode[] = [
  'callback-failed',
  'callback-budget',
  'not-boolean',
  'missing-animation',
  'fatal-animation',
  'layered-animation',
  'unknown-effect',
  'not-simulated',
];

/** A Lua pet only senses, and here nobody watches it. */
function bodyIn(world: SandboxWorld): Body {
  const ignore = (): void => undefined;
  return {
    senses: {
      world,
      random: world.random,
      clock: 0,
      time: 0,
      done: false,
      cues: new Set(),
      animationState: 0,
      active: [],
    },
    isIdle: () => true,
    push: ignore,
    interrupt: ignore,
    move: ignore,
    log: ignore,
    consume: ignore,
    assigner: () => ignore,
    compile: () => {
      throw new Error('A Lua pet has no expressions.');
    },
  };
}

/** Counts instructions, and does not run a callback again once it has hit a hard limit. */
function thrifty(createVm: CreateLuaVm, meter: { spent: number }): CreateLuaVm {
  return (options) => {
    const vm = createVm(options);
    const runaways = new Map<LuaHandle, LuaResult>();
    return {
      run: (...values) => vm.run(...values),
      keep: (table) => vm.keep(table),
      caller: () => vm.caller(),
      close: () => vm.close(),
      call(callback, ...rest) {
        const known = runaways.get(callback);
        if (known) return known;
        const result = vm.call(callback, ...rest);
        meter.spent += result.instructions;
        if (result.failure && result.failure.kind !== 'error') runaways.set(callback, result);
        return result;
      },
    };
  };
}

function play(lineup: Lineup, model: PetModel | null, createVm: CreateLuaVm): Problem[] {
  const world = new SandboxWorld(PET_VARIABLES, seededRandom(DEFAULT_SEED));
  const body = bodyIn(world);
  const meter = { spent: 0 };
  const setup = {
    species: lineup.species,
    variant: lineup.variant?.model,
    modules: modulesIn(lineup).map(({ source }) => source),
    model,
    createVm: thrifty(createVm, meter),
  };
  const brain = new PetBrain(setup, body, world, DEFAULT_SEED);
  try {
    if (lineup.species.locomotion === 'AQUATIC') world.set('creature', world.places.water);
    let tick = 0;
    for (const [index, scene] of SCENES.entries()) {
      const [x, y] = world.creature;
      for (const [name, to] of Object.entries(scene))
        world.set(name, to && typeof to === 'object' ? [x + to[0], y + to[1]] : to);
      const allowance = (INSTRUCTIONS_A_RUN * (index + 1)) / SCENES.length;
      for (let step = 0; step < SCENE_TICKS && meter.spent < allowance; step++) {
        body.senses.clock = tick++ / TICKS_PER_SECOND;
        world.hasMoved = false;
        brain.tick();
      }
    }
    return brain.problems;
  } finally {
    brain.close();
  }
}

/** What goes wrong when the modules really run, briefly, in each of a dozen situations. */
export function probe(lineup: Lineup, model: PetModel | null, createVm: CreateLuaVm): Problem[] {
  const modules = modulesIn(lineup);
  const misled = new Set<string | undefined>();
  return play(lineup, model, createVm).flatMap((found) => {
    const { code, place, message } = found;
    const module = modules.find(({ source }) => source.name === place.file);
    if (code === 'callback-budget') return lineup.kind === 'unlisted' ? [] : found;
    if (!RUN_TIME_CODES.includes(code) || !module) return [];
    // After an empty answer from Segue, a failure may not be the author's.
    if (code === 'not-simulated') misled.add(place.file);
    else if (misled.has(place.file) && found.severity === 'error') return [];
    const isUndeclared = message.includes('is not declared under memories');
    if (isUndeclared && lineup.kind === 'unlisted') return [];
    return {
      ...found,
      code: isUndeclared ? 'undeclared-memory' : code,
      place: placeFor(lineup, module, place.line ?? 1),
    };
  });
}
