import type { Body, Brain, BrainPlan } from '../../runtime/behavior/brain.ts';
import { REAL_SPEED } from '../../runtime/clips/blend.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { guessAction } from '../behavior/templates/starters.ts';
import { groundSpeedsOf } from '../clips/strides.ts';
import { actionIn, type ControllerDocument } from '../controller/document.ts';
import type { SandboxWorld } from './world.ts';

/** In the sandbox's units a second, for a creature whose strides are not known. */
const USUAL_SPEEDS = { walk: 2, run: 5 };

export function drivingSpeeds(
  document: ControllerDocument,
  clips: ClipSet | null | undefined,
): typeof USUAL_SPEEDS {
  const speedsOf = (gait: 'walk' | 'run'): number[] =>
    clips ? groundSpeedsOf(clips, actionIn(document, guessAction(document, gait))) : [];
  const [walk, run] = [speedsOf('walk')[0], speedsOf('run').at(-1)];
  return walk ? { walk, run: run && run > walk ? run : 2 * walk } : USUAL_SPEEDS;
}

/** Lets the user take the creature from its brain. One that a game would steer by `speed` keeps its brain, and is steered so. */
class Driven implements Brain {
  private gait: number | null = null;
  private wasDriven = false;

  constructor(
    private readonly brain: Brain,
    private readonly body: Body,
    private readonly world: SandboxWorld,
    private readonly gaitAt: (speed: number) => number,
    private readonly scale: number,
  ) {}

  tick(): void {
    const { world, body, brain } = this;
    if (world.isFallen && !Object.hasOwn(world.values, 'die')) return;
    const drive = world.drives.creatureMoves;
    const [x, y] = drive ?? [0, 0];
    const speed = Math.hypot(x, y);
    if (typeof world.values[REAL_SPEED] === 'number') {
      if (drive || this.wasDriven) world.set(REAL_SPEED, speed / this.scale);
      if (speed > 0) world.face([world.creature[0] + x, world.creature[1] + y]);
      this.wasDriven = Boolean(drive);
      return brain.tick();
    }
    const gait = speed > 0 ? this.gaitAt(speed) : null;
    if (gait !== this.gait) body.interrupt();
    this.gait = gait;
    if (gait === null) return brain.tick();
    if (body.isIdle()) body.push({ action: gait }, 'it is being driven');
    world.moveAt(x, y);
  }

  report: Brain['report'] = () => this.brain.report();
  onSet: NonNullable<Brain['onSet']> = (name, value) => this.brain.onSet?.(name, value);
}

export function drivable(
  plan: BrainPlan,
  world: SandboxWorld,
  document: ControllerDocument,
  clips: ClipSet | undefined,
): BrainPlan {
  let known: { walk: number; run: number; between: number } | undefined;
  function gaitAt(speed: number): number {
    const { walk, run } = known ? USUAL_SPEEDS : drivingSpeeds(document, clips);
    known ??= {
      walk: guessAction(document, 'walk'),
      run: guessAction(document, 'run'),
      between: (walk + run) / 2,
    };
    return speed > known.between ? known.run : known.walk;
  }
  return {
    ...plan,
    create(body, seed) {
      const brain = plan.create(body, seed);
      return brain && new Driven(brain, body, world, gaitAt, clips?.entity.scale ?? 1);
    },
  };
}
