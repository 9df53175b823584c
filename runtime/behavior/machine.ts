import { secondsSince, type Body, type Brain, type BrainReport } from './brain.ts';
import type { Expression } from './conditions/formula.ts';
import { ELSE, type Machine, type MachineState, type PushChoice, type PushRule } from './model.ts';

type Level = 'global' | 'local';

interface Choice extends PushChoice {
  condition: Expression | typeof ELSE | null;
}

interface Exit {
  index: number;
  to: State;
  condition: Expression;
}

interface State {
  model: MachineState;
  level: Level;
  rules: (Omit<PushRule, 'choices'> & { choices: Choice[] })[];
  /** In the order that they are tried: those from any state first. */
  exits: Exit[];
  assign: () => void;
}

interface Visit {
  state: State;
  since: number;
  /** It has had its turn to push, so an empty queue means that it is done. */
  hasPushed: boolean;
}

const LEVELS: readonly Level[] = ['global', 'local'];

export function isElse(text: string | undefined): boolean {
  return text?.trim().toLowerCase() === ELSE;
}

/** The Petz model: a global machine above a local one, each with one active state. */
export class MachineBrain implements Brain {
  private readonly states = new Map<string, State>();
  private readonly visits: Record<Level, Visit | null> = { global: null, local: null };
  private hasStarted = false;
  private fired: number | null = null;
  private why = '';

  constructor(
    machine: Machine,
    private readonly body: Body,
  ) {
    const conditionOf = (text = ''): Choice['condition'] =>
      isElse(text) ? ELSE : text.trim() ? body.compile(text, 'boolean') : null;
    for (const model of machine.states) {
      const rules = model.pushes.map((rule) => ({
        ...rule,
        choices: rule.choices.map((choice) => ({ ...choice, condition: conditionOf(choice.if) })),
      }));
      const level = model.global ? 'global' : 'local';
      this.states.set(model.name, {
        model,
        level,
        rules,
        exits: [],
        assign: body.assigner(model.sets),
      });
    }
    const anyFirst = [...machine.transitions.entries()].sort(
      ([, one], [, other]) => Number(one.from !== null) - Number(other.from !== null),
    );
    for (const [index, transition] of anyFirst) {
      const to = this.states.get(transition.to);
      if (!to) continue;
      const exit = { index, to, condition: body.compile(transition.if, 'boolean') };
      for (const state of this.states.values()) {
        const applies =
          transition.from === null
            ? state.level === to.level && state !== to
            : state.model.name === transition.from;
        if (applies) state.exits.push(exit);
      }
    }
  }

  tick(): void {
    if (!this.hasStarted) this.start();
    for (const level of LEVELS) {
      this.takeTransition(level);
      const visit = this.visits[level];
      if (visit && this.body.isIdle()) this.runRules(visit, 'idle');
    }
    // The global state may steer, but cannot move a creature whose local state stays put.
    const { global, local } = this.visits;
    const allowsMoving = !local || local.state.model.movement !== undefined;
    if (allowsMoving) this.body.move(global?.state.model.movement ?? local?.state.model.movement);
  }

  report(): BrainReport {
    return { active: this.body.senses.active, passedOver: [], fired: this.fired, why: this.why };
  }

  private start(): void {
    this.hasStarted = true;
    for (const level of LEVELS) {
      const first = [...this.states.values()].find((state) => state.level === level);
      if (first && !this.visits[level]) this.enter(first, 'it is the start');
    }
  }

  private lookFrom(visit: Visit): void {
    const { senses } = this.body;
    senses.time = secondsSince(visit.since, senses);
    senses.done = visit.hasPushed && this.body.isIdle();
  }

  private takeTransition(level: Level): void {
    const visit = this.visits[level];
    const { senses } = this.body;
    // A state lasts at least a tick, so that two of them cannot hand over for ever.
    if (!visit || visit.since === senses.clock) return;
    this.lookFrom(visit);
    for (const { condition, index, to } of visit.state.exits) {
      if (!condition.evaluate(senses)) continue;
      this.fired = index;
      const why = `from ${visit.state.model.name}: ${condition.explain(senses)}`;
      this.body.consume(condition);
      return this.enter(to, why);
    }
  }

  private enter(state: State, why: string): void {
    const { body, visits } = this;
    const { name, enters } = state.model;
    const left = visits[state.level];
    if (left) body.log('exit', left.state.model.name);
    const visit = { state, since: body.senses.clock, hasPushed: state.rules.length === 0 };
    visits[state.level] = visit;
    body.senses.active = LEVELS.flatMap((level) => visits[level]?.state.model.name ?? []);
    body.log('enter', name, why);
    if (!why.startsWith('started by')) this.why = `${name}, ${why}`;
    this.lookFrom(visit);
    state.assign();
    this.runRules(visit, 'enter');

    const local = state.level === 'global' ? this.states.get(enters ?? '') : undefined;
    if (local?.level === 'local') this.enter(local, `started by ${name}`);
  }

  private runRules(visit: Visit, when: PushRule['when']): void {
    for (const rule of visit.state.rules) {
      if (rule.when !== when) continue;
      this.lookFrom(visit);
      visit.hasPushed = true;
      const choice = this.choose(rule.choices);
      if (!choice) continue;
      if (rule.interrupt && when === 'enter') this.body.interrupt();
      const { action, layered, condition } = choice;
      const because =
        condition && condition !== ELSE ? `: ${condition.explain(this.body.senses)}` : '';
      this.body.push({ action, layered }, `by ${visit.state.model.name}${because}`);
      if (condition && condition !== ELSE) this.body.consume(condition);
    }
  }

  private choose(choices: readonly Choice[]): Choice | undefined {
    const { senses } = this.body;
    const holding = choices.filter(
      ({ condition }) => condition && condition !== ELSE && condition.evaluate(senses),
    );
    const eligible = choices.filter(
      (choice) =>
        (choice.weight ?? 1) > 0 &&
        (!choice.condition ||
          (choice.condition === ELSE ? holding.length === 0 : holding.includes(choice))),
    );
    if (eligible.length < 2) return eligible[0];
    let draw = senses.random() * eligible.reduce((sum, { weight = 1 }) => sum + weight, 0);
    return eligible.find(({ weight = 1 }) => (draw -= weight) < 0) ?? eligible.at(-1);
  }
}
