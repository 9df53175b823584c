import type { Animal } from '../../runtime/animal/animal.ts';
import type { AnimalConfig } from '../../runtime/animal/config.ts';
import { NOTHING, groupBy } from '../../runtime/common/collections.ts';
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
import { Creature, type CreatureSetup, type TickResult } from '../../runtime/creature.ts';
import { effectiveController, type ControllerDocument } from '../controller/document.ts';
import { namesOf } from '../controller/names.ts';
import { hubState } from '../controller/suggestions.ts';
import { drivable } from './driving.ts';
import { SandboxWorld, boundsFor, changeFault, type Bounds } from './world.ts';

export interface RunSetup {
  document: ControllerDocument;
  /** A brain that is no graph, as a Lua pet's, is made for the sandbox that it will live in. */
  behavior: Pick<Behavior, 'variables' | 'triggers'> & {
    brain: BrainModel | ((world: SandboxWorld) => BrainPlan);
  };
  scenario: Omit<Scenario, 'name'>;
  /** For each of the scenario's guests, all of its run but the scenario. Null where its document is not at hand. */
  guests?: readonly (Omit<RunSetup, 'scenario' | 'guests'> | null)[] | undefined;
  rule: Rule;
  rig?: Rig | undefined;
  /** Replaces the separate draws of the brain and the player, for comparing a graph with its export. */
  random?: Random;
}

/** What a crowd gives each of its creatures. */
export interface Membership extends Pick<CreatureSetup, 'Player'> {
  bounds?: Bounds;
  animalOf?: (config: Partial<AnimalConfig>) => Animal;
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
  /** By tick. */
  changes: ReadonlyMap<number, readonly Change[]>;

  constructor(
    { document, behavior: { variables, triggers, brain }, scenario, rule, rig, random }: RunSetup,
    { bounds = boundsFor(brain), animalOf, Player }: Membership = {},
  ) {
    const controller = effectiveController(document);
    const world = new SandboxWorld(variables, worldRandom(scenario.seed), bounds);
    const plan =
      typeof brain === 'function'
        ? brain(world)
        : drivable(
            brainFor(brain, (model, body, seed) => needsBrain(model, body, seed, animalOf)),
            world,
            document,
            rig?.clips,
          );
    const scope = scopeWith(variables, plan.stateNames, namesOf(document), rig?.clips);
    super(
      {
        rule,
        rig,
        random,
        Player,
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
    this.changes = groupBy(scenario.changes, ({ tick }) => tick);
  }

  override step(): TickResult {
    this.world.hasMoved = false;
    for (const change of this.changes.get(this.tick) ?? NOTHING) {
      const fault = changeFault(change, this.variables);
      if (fault) this.fault(`The scenario cannot be followed: ${fault}.`);
      else this.set(change.set, change.to);
    }
    this.world.moveOwner();
    return super.step();
  }
}
