import { putSuggester } from '../../../engine/behavior/edits.ts';
import { starterBehavior } from '../../../engine/behavior/templates/starters.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';

/** The template's chain, and one that extends it to run from a threat where that one charges. */
export function scavenger(document: ControllerDocument): Behavior {
  const behavior = starterBehavior(document, 'chain');
  if (behavior.brain.kind !== 'chain') throw new Error('expected a chain');
  const chains = [...behavior.brain.chains, { name: 'coward', extends: 'monster', entries: [] }];
  const brain = putSuggester(
    { ...behavior.brain, chains, active: 'coward' },
    {
      name: 'aggression',
      if: 'danger',
      action: 30,
      delay: '0',
      movement: { kind: 'fleeFrom', thing: 'threat', speed: 7 },
    },
  );
  const changes = [
    { tick: 0, set: 'creature', to: [0, 2] },
    { tick: 240, set: 'creature', to: [0, 0] },
    { tick: 240, set: 'threat', to: [2, 1] },
    { tick: 400, set: 'threat', to: null },
  ] as const;
  return { ...behavior, brain, scenarios: [{ name: 'Food, then a threat', seed: 1, changes }] };
}

/** Needs that grow fast enough to watch, and radii that fit the sandbox. */
export function forager(document: ControllerDocument): Behavior {
  const behavior = starterBehavior(document, 'needs');
  if (behavior.brain.kind !== 'needs') throw new Error('expected needs');
  const { cues } = namesOf(document);
  const { modes, deeds } = behavior.brain;
  return {
    ...behavior,
    brain: {
      ...behavior.brain,
      preset: 'field mouse',
      config: {
        diet: 'omnivore',
        hungerRate: 0.04,
        thirstRate: 0.02,
        fatigueRate: 0.04,
        dangerRadius: 5,
        safeRadius: 9,
        wanderRadius: 5,
        walkSpeed: 2.5,
      },
      modes: { ...modes, eat: 11, drink: 7, flee: 30 },
      deeds: {
        ...deeds,
        eat: { action: 40, confirmOn: cues.numberOf('gnawObject') },
        attack: { action: 10, confirmOn: cues.numberOf('land') },
      },
    },
    scenarios: [
      {
        name: 'Hungry, and disturbed',
        seed: 1,
        changes: [
          { tick: 0, set: 'hunger', to: 0.8 },
          { tick: 360, set: 'creature', to: [0, 0] },
          { tick: 360, set: 'threat', to: [3, 1] },
          { tick: 480, set: 'threat', to: null },
        ],
      },
    ],
  };
}
