import type { AnimalConfig } from './config.ts';
import { planForDanger } from './danger.ts';
import { copyOf } from './geometry.ts';
import { someNeeds, stepSeconds, type Observation, type Resolution } from './inputs.ts';
import {
  AnimalError,
  NEEDS,
  type Needs,
  type Outcome,
  type PendingAction,
  type Status,
  type StepAnswer,
} from './model.ts';
import { growNeeds, planForNeeds, relieve, setNeed } from './needs.ts';
import { planForLeisure } from './roaming.ts';
import { completeConfig } from './settings.ts';
import { stand, type Deed, type Plan, type Situation } from './situation.ts';
import {
  INSTANT,
  SAVE_VERSION,
  copyState,
  initialState,
  savedAnimal,
  type AnimalState,
  type SavedAnimal,
} from './state.ts';
import { halt, steer } from './steering.ts';
import { nonNegative, validated } from './validate.ts';

const DEAD = stand('idle', 'Not alive');

function live(situation: Situation): Plan {
  const { config, state, observed } = situation;
  if (observed.home || !state.home) state.home = copyOf(observed.home ?? observed.position);
  state.secondsToAct = Math.max(0, state.secondsToAct - observed.dt);
  state.secondsToWander = Math.max(0, state.secondsToWander - observed.dt);
  growNeeds(situation);
  const plan = planForDanger(situation) ?? planForNeeds(situation) ?? planForLeisure(situation);
  if (plan.mode === 'rest') relieve(config, state, 'fatigue', config.restRecovery * observed.dt);
  return plan;
}

/**
 * The decisions of one animal. It moves nothing and consumes nothing: the game applies each
 * velocity and confirms each action. For speed, `step` trusts its types; the kit checks untyped input.
 */
export class Animal {
  private settings: AnimalConfig;
  private state: AnimalState;
  private pending: PendingAction | null = null;

  constructor(config: Partial<AnimalConfig> = {}) {
    this.settings = completeConfig(config);
    this.state = initialState(this.settings.seed);
  }

  get config(): Readonly<AnimalConfig> {
    return this.settings;
  }

  step(observed: Observation): StepAnswer {
    validated(stepSeconds, observed.dt, 'dt');
    const { state } = this;
    const situation = { config: this.settings, state, observed, pending: this.pending };
    const plan = observed.alive ? live(situation) : DEAD;
    const velocity = observed.alive ? steer(situation, plan) : halt(situation);
    const { mode, reason, goal } = plan;
    state.mode = mode;
    state.reason = reason;
    state.goal = goal;
    const action = (this.pending = this.actionFor(plan.deed));
    return {
      mode,
      reason,
      needs: { ...this.state.needs },
      fear: state.fear,
      goal,
      action,
      velocity,
    };
  }

  /** Confirms or fails the pending action. Either way, its token is spent. */
  resolve({ token, success, amount }: Resolution): Outcome {
    const action = this.pending;
    if (action?.token !== token) {
      const now = action ? `the pending action has ${action.token}` : 'no action is pending';
      throw new AnimalError(`stale action token ${token}: ${now}.`);
    }
    const offered = validated(nonNegative, amount ?? action.amount, 'amount');
    const counted = success ? Math.min(offered, action.amount) : 0;
    if (counted > 0 && action.kind !== 'attack') {
      relieve(this.settings, this.state, action.kind === 'eat' ? 'hunger' : 'thirst', counted);
    }
    this.pending = null;
    return { ...this.status(), success, amount: counted };
  }

  /** A need that is left out keeps its value. */
  setNeeds(needs: Partial<Needs>): Status {
    this.requireNoAction('set the needs');
    const values = validated(someNeeds, needs, 'needs');
    for (const need of NEEDS) {
      const value = values[need];
      if (value !== undefined) setNeed(this.settings, this.state, need, value);
    }
    return this.status();
  }

  status(): Status {
    const { mode, reason, fear, goal } = this.state;
    return { mode, reason, needs: { ...this.state.needs }, fear, goal, action: this.pending };
  }

  /** Plain data that survives JSON. */
  save(): SavedAnimal {
    this.requireNoAction('save');
    return { version: SAVE_VERSION, config: { ...this.settings }, state: copyState(this.state) };
  }

  /** Takes the settings and state of a save, once all of it is checked. Drops a pending action. */
  load(saved: unknown): Status {
    ({ config: this.settings, state: this.state } = validated(savedAnimal, saved, 'saved'));
    this.pending = null;
    return this.status();
  }

  /** An independent twin. Unlike `save`, it may be taken while an action is pending. */
  clone(): Animal {
    const twin = new Animal();
    twin.settings = this.settings;
    twin.state = copyState(this.state);
    twin.pending = this.pending;
    return twin;
  }

  /** What a command would answer, leaving this animal as it is. */
  preview<Answer>(command: (copy: Animal) => Answer): Answer {
    return command(this.clone());
  }

  /** A pending action lasts for as long as each step still wants it. */
  private actionFor(deed: Deed | null): PendingAction | null {
    const { pending, state } = this;
    if (!deed) return null;
    if (pending?.kind === deed.kind && pending.target === deed.target) return pending;
    if (state.secondsToAct > INSTANT) return null;
    state.secondsToAct = this.settings.actionInterval;
    return { kind: deed.kind, token: ++state.lastToken, target: deed.target, amount: deed.amount };
  }

  private requireNoAction(what: string): void {
    if (!this.pending) return;
    const { kind, token } = this.pending;
    throw new AnimalError(
      `Cannot ${what} while an action is pending: resolve token ${token} (${kind}) first.`,
    );
  }
}
