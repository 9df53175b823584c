import type { BrainPlan } from '../../runtime/behavior/brain.ts';
import { brainFor } from '../../runtime/behavior/brains.ts';
import { compileExpression } from '../../runtime/behavior/conditions/compile.ts';
import { scopeWith } from '../../runtime/behavior/conditions/vocabulary.ts';
import { worldRandom } from '../../runtime/behavior/flat-world.ts';
import type { Behavior, BrainModel, Change, Scenario } from '../../runtime/behavior/model.ts';
import { needsBrain } from '../../runtime/behavior/needs-brain.ts';
import type { Random } from '../../runtime/common/random.ts';
import type { Rig } from '../../runtime/controller/interpreter.ts';
import type { Rule } from '../../runtime/controller/routes.ts';
import { Creature, type TickResult } from '../../runtime/creature.ts';
import { effectiveController, type ControllerDocument } from '../controller/document.ts';
import { namesOf } from '../controller/names.ts';
import { hubState } from '../controller/suggestions.ts';
import { SandboxWorld, changeFault } from './world.ts';

export interface RunSetup {
  document: ControllerDocument;
  /** A brain that is no graph, as a Lua pet's, is made for the sandbox that it will live in. */
  behavior: Pick<Behavior, 'variables' | 'triggers'> & {
    brain: BrainModel | ((world: SandboxWorld) => BrainPlan);
  };
  scenario: Pick<Scenario, 'seed' | 'changes'>;
  rule: Rule;
  rig?: Rig | undefined;
  /** Replaces the separate draws of the brain and the player, for comparing a graph with its export. */
  random?: Random;
}

/** A run can still be on its way to a worker when an undo takes the behavior away. */
const NO_BEHAVIOR: RunSetup['behavior'] = {
  variables: {},
  brain: { kind: 'chain', chains: [], active: '' },
};

/** All of a behavior graph's run but its scenario. */
export function graphRun(
  document: ControllerDocument,
  rule: Rule,
  rig: Rig,
): Omit<RunSetup, 'scenario'> {
  return { document, behavior: document.behavior ?? NO_BEHAVIOR, rule, rig };
}

/** A creature in the sandbox, which changes around it as a scenario says. */
export class Simulation extends Creature {
  readonly world: SandboxWorld;
  private readonly variables: Behavior['variables'];
  private readonly changes: Change[];
  private nextChange = 0;

  constructor({
    document,
    behavior: { variables, triggers, brain },
    scenario,
    ...playing
  }: RunSetup) {
    const controller = effectiveController(document);
    const world = new SandboxWorld(variables, worldRandom(scenario.seed));
    const plan = typeof brain === 'function' ? brain(world) : brainFor(brain, needsBrain);
    const scope = scopeWith(variables, plan.stateNames, namesOf(document), playing.rig?.clips);
    super(
      {
        ...playing,
        controller,
        state: controller.neutral ?? hubState(controller),
        names: namesOf(document),
        brain: plan,
        compile: (text, type) => compileExpression(text, type, scope),
        variables,
        triggers,
        seed: scenario.seed,
      },
      world,
    );
    this.world = world;
    this.variables = variables;
    this.changes = scenario.changes.toSorted((one, other) => one.tick - other.tick);
  }

  override step(): TickResult {
    this.world.hasMoved = false;
    for (
      let change = this.changes[this.nextChange];
      change && change.tick <= this.tick;
      change = this.changes[++this.nextChange]
    ) {
      const fault = changeFault(change, this.variables);
      if (fault) this.fault(`The scenario cannot be followed: ${fault}.`);
      else this.set(change.set, change.to);
    }
    return super.step();
  }
}
