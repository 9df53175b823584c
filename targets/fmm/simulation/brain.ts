import { problem, type Problem, type ProblemCode } from '../../../engine/checks/problem.ts';
import type { SandboxWorld } from '../../../engine/sandbox/world.ts';
import type { Body, Brain, BrainReport } from '../../../runtime/behavior/brain.ts';
import { TICKS_PER_SECOND } from '../../../runtime/behavior/world.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { NOTHING_SHOWING } from './animation.ts';
import { baseFaults } from './clip-faults.ts';
import { Context } from './context.ts';
import { ModuleLibrary } from './library.ts';
import { Memory, type ShownMemory } from './memory.ts';
import { MOST_CALLBACKS, Mind, type MindHost } from './mind.ts';
import type { ModuleSource, PetBehavior, PetSensor } from './module.ts';
import type { PetModel } from './pet-model.ts';
import { buildProgram, type Program } from './program.ts';
import type { Showing } from './showing.ts';
import { SimulatedPet } from './simulated-pet.ts';
import { variantOf, type Species } from './species.ts';
import { GROUND } from './terrain.ts';
import { list, table, typeOf } from './values.ts';
import type { CreateLuaVm, LuaHandle, LuaVm } from './vm.ts';

export const MOST_INSTRUCTIONS = 20_000;

const MOST_PRINTS_A_TICK = 20;

/** A pet, ready to run. */
export interface PetSetup {
  species: Species;
  /** What is wrong with its file. */
  speciesProblems?: readonly Problem[];
  /** The model of the variant to run. */
  variant?: string | undefined;
  modules: readonly ModuleSource[];
  /** Null if it was not found. */
  model: PetModel | null;
  createVm: CreateLuaVm;
}

export interface Answer {
  tick: number;
  answer: boolean | 'failed';
  /** The behavior that holds a control which it needs, and goes before it. */
  blocker: string | null;
}

export interface Meter {
  last: number;
  most: number;
}

/** Its records are replaced, never changed, so a recording can share them. */
export interface PetReport {
  /** Behavior ids by control. */
  holders: Readonly<Record<string, string>>;
  /** The latest `can_start` of each stopped behavior, by id. */
  answers: ReadonlyMap<string, Answer>;
  /** Instructions, by "id.callback". */
  meters: ReadonlyMap<string, Meter>;
  memories: readonly ShownMemory[];
  callbacks: number;
  preemption: { tick: number; winner: string; losers: readonly string[] } | null;
  /** Above the ground, in blocks. */
  height: number;
  size: number;
  glow: number | null;
  showing: Showing;
}

/** What a pet's brain has reported beside the things that every brain does. Ask it only of a pet's run. */
export function petReportIn(report: BrainReport | null | undefined): PetReport | undefined {
  return report?.details as PetReport | undefined;
}

/** Runs a species' Lua modules, as FreeMinecraftModels does. */
export class PetBrain implements Brain {
  /** What has gone wrong so far, each once. */
  readonly problems: Problem[] = [];
  private readonly vm: LuaVm;
  private readonly library: ModuleLibrary;
  private pet: SimulatedPet | null = null;
  private running: { program: Program; isWild: boolean; mind: Mind; memory: Memory } | null = null;
  private readonly reported = new Set<string>();
  private readonly answers = new Map<string, Answer>();
  private readonly meters = new Map<string, Meter>();
  private preemption: PetReport['preemption'] = null;
  private why = 'No behavior has started yet.';
  private prints = 0;

  constructor(
    private readonly setup: PetSetup,
    private readonly body: Body,
    /** Its draws are for the spots that the plugin picks. `math.random` draws from the brain's own stream. */
    private readonly world: SandboxWorld,
    private readonly seed: number,
  ) {
    this.vm = setup.createVm({
      random: body.senses.random,
      print: (text) =>
        this.prints++ < MOST_PRINTS_A_TICK &&
        body.log('print', text.slice(0, 500), this.pet?.caller.label),
    });
    this.library = new ModuleLibrary(this.vm, setup.modules, (name) =>
      this.pet?.notSimulated(name),
    );
  }

  tick(): void {
    const tick = Math.round(this.body.senses.clock * TICKS_PER_SECOND);
    // Made on the first tick, once the scenario has set the sandbox up.
    const pet = (this.pet ??= this.createPet());
    if (pet.isRemoved) return;
    this.prints = 0;
    pet.startTick(tick);
    const { mind, memory } =
      this.running?.isWild === pet.is('wild') ? this.running : this.start(pet);
    memory.startTick(tick);
    // A rider takes the body from the behaviors.
    if (pet.isRidden) mind.stopAll('preempted');
    else mind.advance(tick);
    if (pet.isRemoved) mind.stopAll('entity_removed');
    pet.endTick();
  }

  report(): BrainReport & { details: PetReport } {
    const { running, pet, answers, preemption, why } = this;
    const active = [...(running?.mind.running ?? [])].map(({ id }) => id);
    const holders = [...(running?.mind.holders ?? [])].map(
      ([control, { id }]) => [control, id] as const,
    );
    const height = (pet?.motion.position.y ?? GROUND) - GROUND;
    return {
      active,
      passedOver: [...answers].flatMap(([id, { answer }]) =>
        answer === false && !active.includes(id) ? [id] : [],
      ),
      fired: null,
      why,
      showing: pet?.animation.showing ?? NOTHING_SHOWING,
      stance: { y: height, size: pet?.size ?? 1 },
      details: {
        holders: Object.fromEntries(holders),
        answers: new Map(answers),
        meters: new Map(this.meters),
        memories: running?.memory.report() ?? [],
        callbacks: running?.mind.callbacks ?? 0,
        preemption,
        height,
        size: pet?.size ?? 1,
        glow: pet?.glow ?? null,
        showing: pet?.animation.showing ?? NOTHING_SHOWING,
      },
    };
  }

  close(): void {
    this.vm.close();
  }

  private createPet(): SimulatedPet {
    const { species, variant, model } = this.setup;
    const warn = (code: ProblemCode, text: string): void => {
      const place = this.vm.caller();
      this.fail(text, problem(code, text, { file: place?.chunk, line: place?.line }));
    };
    for (const { code, text } of model ? baseFaults(model) : [])
      this.fail(text, problem(code, text, { file: species.file, line: 1 }));
    const worn = variantOf(species, variant)?.model ?? species.model;
    return new SimulatedPet(this.body, this.world, species, worn, model, warn);
  }

  /** A wild pet and an owned one have a program each, so taming one starts it afresh. */
  private start(pet: SimulatedPet): NonNullable<PetBrain['running']> {
    const { species, variant } = this.setup;
    const isWild = pet.is('wild');
    this.running?.mind.stopAll('program_replaced');
    const program = buildProgram(species, variantOf(species, variant), this.library, isWild);
    for (const found of [
      ...(this.setup.speciesProblems ?? []),
      ...this.library.problems,
      ...program.problems,
    ])
      this.fail(found.message + found.place.file, found);
    const modules = program.modules.map(({ module }) => module);
    const memory = new Memory(new Map(modules.flatMap(({ memories }) => [...memories])));
    const host = this.hostFor(pet, program, new Context(pet, memory.object));
    const mind = new Mind(
      modules.flatMap(({ behaviors }) => behaviors),
      modules.flatMap(({ sensors }) => sensors),
      host,
      this.seed,
      pet.tick,
    );
    this.answers.clear();
    return (this.running = { program, isWild, mind, memory });
  }

  private hostFor(pet: SimulatedPet, { modules }: Program, context: Context): MindHost {
    const homes = new Map<PetBehavior | PetSensor, { settings: LuaHandle; file: string }>();
    for (const { module, settings } of modules) {
      const values = [...settings].map(
        ([key, value]) => [key, typeof value === 'object' ? list(value) : value] as const,
      );
      const home = {
        settings: this.vm.keep(table(Object.fromEntries(values))),
        file: module.source.name,
      };
      for (const owner of [...module.behaviors, ...module.sensors]) homes.set(owner, home);
    }
    return {
      run: (owner, callback, controls, reason) => {
        const handle = (
          'sense' in owner ? owner.sense : owner.callbacks[callback as 'tick']
        ) as LuaHandle;
        const { settings, file } = homes.get(owner) ?? {};
        const label = `${owner.id}.${callback}`;
        pet.caller = { label, controls, isSensor: callback === 'sense' };
        const { value, failure, instructions } = this.vm.call(
          handle,
          [context.tableWith(settings), reason],
          MOST_INSTRUCTIONS,
        );
        const meter = this.meters.get(label);
        if (meter?.last !== instructions)
          this.meters.set(label, {
            last: instructions,
            most: Math.max(meter?.most ?? 0, instructions),
          });
        const isQuestion = callback.startsWith('can_');
        if (!failure && (!isQuestion || typeof value === 'boolean'))
          return !isQuestion || value === true;
        const cause =
          failure?.message ?? `it returned ${typeOf(value)}, but has to return true or false`;
        const place = { file: failure?.chunk ?? file, line: failure?.line ?? handle.line };
        const found = problem(failure ? 'callback-failed' : 'not-boolean', '', place);
        this.fail(`${label} ${failure?.kind}`, {
          ...found,
          message: `${label} failed: ${cause.slice(0, 500).replace(/[^.?]$/, '$&.')}`,
        });
        return 'failed';
      },
      started: ({ id, priority }, displaced) => {
        const losers = displaced.map((other) => other.id);
        const why = `priority ${priority}${losers.length > 0 ? `, taking over from ${listOf(losers)}` : ''}`;
        if (losers.length > 0) this.preemption = { tick: pet.tick, winner: id, losers };
        this.why = `${id} started at ${why}.`;
        this.body.log('enter', id, why);
      },
      stopped: ({ id, controls }, reason, by) => {
        context.release(controls);
        this.answers.delete(id);
        this.body.log('exit', id, by ? `${reason} by ${by.id}` : reason);
      },
      answered: ({ id }, answer, blocker) =>
        this.answers.set(id, { tick: pet.tick, answer, blocker: blocker?.id ?? null }),
      skipped: (id, callback) => {
        const lost = callback === 'stop' ? 'was lost' : 'had to wait';
        const text = `The pet passed its ${count(MOST_CALLBACKS, 'callback')} in one tick, so ${id}.${callback} ${lost}.`;
        this.fail(
          lost,
          problem('callback-budget', text, { file: this.setup.species.file, line: 1 }),
        );
      },
    };
  }

  /** Logged once for each `key`. Only what stops code from running counts as an error. */
  private fail(key: string, found: Problem): void {
    if (this.reported.size === this.reported.add(key).size) return;
    const { file, line } = found.place;
    this.problems.push(found);
    const type = ({ error: 'error', warning: 'warning', info: 'note' } as const)[found.severity];
    this.body.log(type, found.message, file && `${file}, line ${line}`);
  }
}
