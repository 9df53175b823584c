import { findAction } from '../../runtime/controller/model.ts';
import type { Router } from '../../runtime/controller/routes.ts';
import {
  ENDLESS_LOOP,
  operandBounds,
  unhandledStep,
  type Operand,
  type Step,
} from '../../runtime/controller/steps.ts';
import { LIMITS } from '../limits.ts';

/**
 * For each state, the chance of being in it without having played the target yet. Negative keys
 * hold what no further step affects: see `STUCK` and `stoppedIn`.
 */
type Spread = ReadonlyMap<number, number>;

/** In an endless loop. */
const STUCK = -1;

/** The key for a script that an end marker has stopped in a state. It is its own inverse. */
function stoppedIn(state: number): number {
  return -2 - state;
}

function resumed(spread: Spread): Spread {
  return mix(
    [...spread].map(([key, chance]) => [
      chance,
      new Map([[key < STUCK ? stoppedIn(key) : key, 1]]),
    ]),
  );
}

type Effect = (spread: Spread) => Spread;

const NEGLIGIBLE = 1e-12;
/** A draw wider than this is sampled at even intervals, and a loop longer than this is cut. */
const MOST_VALUES = 1000;

function mix(parts: readonly (readonly [weight: number, spread: Spread])[]): Spread {
  const mixed = new Map<number, number>();
  for (const [weight, spread] of parts) {
    for (const [state, chance] of spread) {
      if (weight * chance > NEGLIGIBLE) mixed.set(state, (mixed.get(state) ?? 0) + weight * chance);
    }
  }
  return mixed;
}

function average(spreads: readonly Spread[]): Spread {
  return mix(spreads.map((spread) => [1 / spreads.length, spread]));
}

function valuesOf(operand: Operand): number[] {
  const [lowest, highest] = operandBounds(operand);
  const length = Math.min(highest - lowest + 1, MOST_VALUES);
  const interval = (highest - lowest + 1) / length;
  return Array.from({ length }, (_, index) => lowest + Math.floor(index * interval));
}

class ChanceSolver {
  private readonly results = new Map<string, Spread>();
  private depth = 0;
  private work = 0;

  constructor(
    private readonly router: Router,
    private readonly target: number,
  ) {}

  call(id: number, spread: Spread, layered: boolean): Spread {
    return this.perform(id, layered ? spread : this.routeTo(id, spread), layered);
  }

  private routeTo(id: number, spread: Spread): Spread {
    const start = findAction(this.router.controller, id)?.from;
    if (start === undefined) return spread;
    return this.perState(spread, (state, certain) =>
      this.router
        .route(state, start)
        .actions.reduce((reached, hop) => this.perform(hop, reached, false), certain),
    );
  }

  private perform(id: number, spread: Spread, layered: boolean): Spread {
    const { controller } = this.router;
    const action = findAction(controller, id);
    if (!action || this.depth > LIMITS.depth) return spread;
    if (id === this.target) return this.perState(spread, () => new Map());
    const enter = (state: number, before: Spread): Spread =>
      layered || state === controller.wildcard
        ? before
        : this.perState(before, () => new Map([[state, 1]]));

    return this.perState(enter(action.from, spread), (state, certain) => {
      const key = `${id} ${state} ${layered}`;
      if (!this.results.has(key)) {
        // An action that calls itself finds this entry, which ends the recursion.
        this.results.set(key, certain);
        this.depth++;
        const ends = action.scripts.map((script) => this.run(script.steps, certain, layered));
        this.depth--;
        this.results.set(key, enter(action.to, ends.length > 0 ? resumed(average(ends)) : certain));
      }
      return this.results.get(key) ?? certain;
    });
  }

  private perState(spread: Spread, effect: (state: number, certain: Spread) => Spread): Spread {
    return mix(
      [...spread].map(([state, chance]) => {
        const certain = new Map([[state, 1]]);
        return [chance, state < 0 ? certain : effect(state, certain)];
      }),
    );
  }

  private run(allSteps: readonly Step[], start: Spread, layered: boolean): Spread {
    const steps = allSteps.filter((step) => step.kind !== 'comment');
    return steps.reduce((spread, step, index) => {
      const anyOf = (operand: Operand, effect: (id: number) => Spread): Spread =>
        average(valuesOf(operand).map(effect));
      switch (step.kind) {
        case 'call':
        case 'layer':
        case 'layerChoice':
          return anyOf(step.action, (id) =>
            this.repeat(step.times, spread, (now) =>
              this.call(id, now, layered || step.kind !== 'call'),
            ),
          );
        case 'route':
          return layered ? spread : anyOf(step.action, (id) => this.routeTo(id, spread));
        case 'loop': {
          const after = this.repeat(step.times, spread, (now) => this.run(step.body, now, layered));
          const isEndless = step.times === ENDLESS_LOOP && !layered;
          return isEndless ? this.perState(after, () => new Map([[STUCK, 1]])) : after;
        }
        case 'verb':
          if (step.verb !== 'endPos') return spread;
          return this.perState(spread, (state) => new Map([[stoppedIn(state), 1]]));
        case 'ask':
          return this.run(step.body, spread, layered);
        case 'chance': {
          const next = steps[index + 1];
          const taken = this.run(step.body, spread, layered);
          const skipped = next?.kind === 'else' ? this.run(next.body, spread, layered) : spread;
          return anyOf(step.percent, (percent) => {
            const share = Math.min(Math.max(percent / 100, 0), 1);
            return mix([
              [share, taken],
              [1 - share, skipped],
            ]);
          });
        }
        case 'else':
        case 'clip':
        case 'stop':
        case 'blend':
        case 'crossfade':
        case 'frame':
        case 'frames':
        case 'framesTo':
        case 'cue':
        case 'sound':
        case 'fudge':
        case 'resetFudger':
        case 'glue':
        case 'raw':
          return spread;
        default:
          return unhandledStep(step);
      }
    }, start);
  }

  private repeat(times: Operand, start: Spread, effect: Effect): Spread {
    let spread = start;
    let done = 0;
    return average(
      valuesOf(times).map((wanted) => {
        const passes = Math.min(wanted, MOST_VALUES);
        for (; done < passes && spread.size > 0 && this.work++ < LIMITS.traceSteps; done++) {
          spread = effect(spread);
        }
        return spread;
      }),
    );
  }
}

/**
 * The chance that one push plays `target`, as a call, a layer or a hop. It is worked out, not
 * sampled. Questions to the game count as answered yes, and a recalled script as a fresh draw.
 */
export function chanceOfPlaying(
  router: Router,
  from: number,
  push: number,
  target: number,
): number {
  const unplayed = new ChanceSolver(router, target).call(push, new Map([[from, 1]]), false);
  const chance = 1 - [...unplayed.values()].reduce((sum, share) => sum + share, 0);
  return Math.round(chance * 1e9) / 1e9 || 0;
}

export function describeChance(chance: number): string {
  if (chance === 0) return 'never';
  if (chance === 1) return 'always';
  if (chance > 0.9995) return 'over 99.9%';
  const percent = chance < 0.001 ? 'under 0.1%' : `${Number((chance * 100).toFixed(1))}%`;
  return chance < 0.4 ? `${percent} (about 1 in ${Math.round(1 / chance)})` : percent;
}
