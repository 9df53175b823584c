import { join } from 'node:path';
import { ballzRig } from '../../engine/ballz/pose.ts';
import { Simulation, type RunSetup } from '../../engine/sandbox/simulation.ts';
import { readProject } from '../../formats/project/project.ts';
import type { LogEntry, LogType } from '../../runtime/behavior/brain.ts';
import type {
  AnimalNeeds,
  Behavior,
  Change,
  Machine,
  MachineState,
  PriorityChains,
  PushChoice,
  Suggester,
  Transition,
} from '../../runtime/behavior/model.ts';
import { action, documentOf, link } from './controllers.ts';
import { SAMPLE, documentAt, framesAt, sourceAt } from './creatures.ts';
import { SAMPLE_FOLDER } from './data.ts';

export const CUE = 8;

/** Actions 0 to 3 loop in state 1 for 1, 4, 4 and 20 ticks. Action 6 raises `CUE` after 3 of its 6. */
export const TINY = documentOf(
  [
    action(0, 1, 1, 'frame 0'),
    action(1, 1, 1, 'frames 10..13'),
    action(2, 1, 1, 'frames 20..23'),
    action(3, 1, 1, 'frames 30..49'),
    link(4, 1, 2, 'frames 50..54'),
    link(5, 2, 1, 'frames 60..64'),
    action(6, 1, 1, `frames 70..72\ncue ${CUE}\nframes 73..75`),
    action(7, 2, 2, 'frames 80..83'),
    action(8, 3, 3, 'frames 90..93'),
  ],
  { states: { 1: { name: 'standing' }, 2: { name: 'sitting up' } } },
);

type Pushed = number | PushChoice;

function choicesOf(pushed: Pushed[]): PushChoice[] {
  return pushed.map((one) => (typeof one === 'number' ? { action: one } : one));
}

export function onEntry(...pushed: Pushed[]): Pick<MachineState, 'pushes'> {
  return { pushes: [{ when: 'enter', choices: choicesOf(pushed) }] };
}

export function interrupting(...pushed: Pushed[]): Pick<MachineState, 'pushes'> {
  return { pushes: [{ when: 'enter', interrupt: true, choices: choicesOf(pushed) }] };
}

export function whenIdle(...pushed: Pushed[]): Pick<MachineState, 'pushes'> {
  return { pushes: [{ when: 'idle', choices: choicesOf(pushed) }] };
}

export function machine(
  states: Record<string, Partial<MachineState>>,
  ...transitions: [from: Transition['from'], to: string, condition: string][]
): Machine {
  return {
    kind: 'machine',
    anyPosition: [0, 0],
    states: Object.entries(states).map(([name, rest]) => ({
      name,
      position: [0, 0],
      pushes: [],
      ...rest,
    })),
    transitions: transitions.map(([from, to, condition]) => ({ from, to, if: condition })),
  };
}

export function suggester(name: string, condition: string, id = 1, delay = '0'): Suggester {
  return { name, if: condition, action: id, delay };
}

export function chain(...entries: Suggester[]): PriorityChains {
  return { kind: 'chain', active: 'base', chains: [{ name: 'base', entries }] };
}

/** An animal whose needs do not grow by themselves. */
export function needs({ config, ...rest }: Partial<AnimalNeeds> = {}): AnimalNeeds {
  return {
    kind: 'needs',
    preset: 'animal',
    config: { hungerRate: 0, thirstRate: 0, fatigueRate: 0, ...config },
    modes: {},
    deeds: {},
    ...rest,
  };
}

export function behaviorOf(
  brain: Behavior['brain'],
  variables: Behavior['variables'] = {},
): Behavior {
  return { variables, brain, scenarios: [] };
}

export function changes(...rows: [tick: number, set: string, to: Change['to']][]): Change[] {
  return rows.map(([tick, set, to]) => ({ tick, set, to }));
}

export function setupOf(
  what: Behavior | Behavior['brain'],
  timed: readonly Change[] = [],
  seed = 1,
): RunSetup {
  const behavior = 'kind' in what ? behaviorOf(what) : what;
  return { document: TINY, behavior, scenario: { seed, changes: timed }, rule: 'flagged' };
}

export const SAMPLES = ['mouse', 'scavenger', 'forager'];

/** A sample project, under its own scenario. */
export function sampleSetup(name: string): RunSetup {
  const { behavior } = readProject(sourceAt(join(SAMPLE_FOLDER, `${name}.segue.json`)));
  if (!behavior?.scenarios[0]) throw new Error(`${name} has no scenario`);
  return {
    document: { ...documentAt(SAMPLE), behavior },
    behavior,
    scenario: behavior.scenarios[0],
    rule: 'flagged',
    rig: ballzRig(framesAt(SAMPLE)),
  };
}

export class Run extends Simulation {
  readonly entries: LogEntry[] = [];

  /** Runs every tick before this one. */
  to(tick: number): this {
    while (this.tick < tick) this.entries.push(...this.step().log);
    return this;
  }

  all(type: LogType): LogEntry[] {
    return this.entries.filter((entry) => entry.type === type);
  }

  named(type: LogType): string[] {
    return this.all(type).map(({ name }) => name);
  }

  /** As "name@tick". */
  timed(type: LogType): string[] {
    return this.all(type).map(({ name, tick }) => `${name}@${tick}`);
  }
}

export function run(ticks: number, ...setup: Parameters<typeof setupOf>): Run {
  return new Run(setupOf(...setup)).to(ticks);
}
