import { needsAsMachine } from '../../../../engine/behavior/needs-as-machine.ts';
import { clipSetOf } from '../../../../engine/clips/assembled.ts';
import { clipRig } from '../../../../engine/clips/rig.ts';
import { Simulation, graphRun } from '../../../../engine/sandbox/simulation.ts';
import { builtFrom, pupSet } from '../../../support/gltf.ts';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Behavior, Scenario } from '../../../../runtime/behavior/model.ts';
import { mapSteps } from '../../../../runtime/controller/steps.ts';
import { MOST_INSTRUCTIONS } from '../../../../targets/fmm/simulation/brain.ts';
import { MOST_CALLBACKS } from '../../../../targets/fmm/simulation/mind.ts';
import { compare, type Comparison } from './comparison.ts';
import { HOGLET, exported, problemsOf, reopened, sample, type Graph } from './exports.ts';
import { chains, graphsOf, machines, scenarios } from './generated-graphs.ts';

type Story = Pick<Scenario, 'seed' | 'changes'>;

const RUNS = Number(process.env.PET_EXPORT_RUNS ?? 25);

function sideBySide(graph: Graph, story: Story, seconds: number): Comparison {
  const pet = reopened(exported(graph, { keepsOwnerFirst: false }));
  const run = compare(graph, pet, story, seconds);
  expect(run.faults).toEqual([]);
  expect(run.mostInstructions).toBeLessThan(MOST_INSTRUCTIONS);
  expect(run.mostCallbacks).toBeLessThan(MOST_CALLBACKS);
  return run;
}

function distinct(entries: readonly string[]): string[] {
  return [...new Set(entries.map((entry) => entry.replace(/@\d+$/, '')))].sort();
}

describe('the hoglet', () => {
  const story = HOGLET.document.behavior.scenarios[0] as Story;

  it.each([1, 2, 3])('does what its graph does, tick for tick, on seed %i', (seed) => {
    const { graph, pet } = sideBySide(HOGLET, { ...story, seed }, 60);
    expect(pet).toEqual(graph);
    expect(distinct(pet.states)).toEqual(['Approach', 'Beg', 'Look', 'Nap', 'Rest', 'Stroll']);
    expect(pet.animations.map((entry) => entry.split('@')[0]).join(' ')).toMatch(
      /sit_to_sleep (sleep )+sleep_to_sit sit_to_idle/,
    );
  });

  it.each([
    ['a route', 'stand = { "wake", "stand_up" }', 'stand = { "stand_up" }'],
    ['a length', 'idle_to_sit = { seconds = 0.6', 'idle_to_sit = { seconds = 0.7'],
    ['a setting', 'stroll_to_rest_seconds = 4', 'stroll_to_rest_seconds = 5'],
    ['the replay of loops', '\n  replay_loop()', ''],
  ])('differs from its graph once %s is changed', (_, text, replacement) => {
    const pet = reopened(exported(HOGLET, { keepsOwnerFirst: false }));
    const modules = pet.modules.map((one) => ({
      ...one,
      text: one.text.replace(text, replacement),
    }));
    const run = compare(HOGLET, { ...pet, modules }, story, 60);
    expect(run.faults).toEqual([]);
    expect(run.pet.animations).not.toEqual(run.graph.animations);
  });
});

it('the pup does what its graph does, and leaves the pounce on its clip’s event', async () => {
  const pup = await sample('pup/pup.glb');
  const changes = [
    { tick: 0, set: 'night', to: true },
    { tick: 500, set: 'night', to: false },
  ];
  const { graph, pet } = sideBySide(pup, { seed: 1, changes }, 90);
  expect(pet).toEqual(graph);
  expect(pet.states.join(' ')).toMatch(/Stroll@\d+ Rest@\d+ Nap@\d+ Zoomies@\d+ Pounce@\d+ Stand/);
  expect(problemsOf(reopened(exported(pup)), pup.clips)).toEqual([]);
});

/** Layers and sounds take random draws that a pet does not, so they would put the two out of step. */
function withoutExtras({ document, clips }: Graph): Graph {
  const actions = document.controller.actions.map((action) => ({
    ...action,
    scripts: action.scripts.map(({ steps }) => ({
      steps: mapSteps(steps, (step) => (/^(layer|sound|fudge)/.test(step.kind) ? null : step)),
    })),
  }));
  const behavior = JSON.parse(JSON.stringify(document.behavior), (key, value: unknown) =>
    key === 'layered' ? undefined : value,
  ) as Behavior;
  return {
    clips,
    document: { ...document, behavior, controller: { ...document.controller, actions } },
  };
}

it.each(['mouse.segue.json', 'scavenger.segue.json'])(
  'the mouse of %s enters the same states, with frames timed as animations',
  async (project) => {
    const mouse = await sample(`mouse/${project}`);
    const changes = ['food', 'water', 'owner'].map((set) => ({ tick: 0, set, to: null }));
    const { graph, pet } = sideBySide(withoutExtras(mouse), { seed: 1, changes }, 60);
    expect(pet.states).toEqual(graph.states);
    expect(pet.draws).toBe(graph.draws);
    expect(pet.states.length).toBeGreaterThan(5);
    expect(pet.animations.length).toBeGreaterThan(20);
    expect(problemsOf(reopened(exported(mouse)), null)).toEqual([]);
  },
);

it.each([
  ['machines', machines],
  ['chains', chains],
])(
  'generated %s do what their graphs do, tick for tick',
  (_, brains) => {
    let lively = 0;
    fc.assert(
      fc.property(graphsOf(brains), scenarios, (generated, story) => {
        const { graph, pet, isCut } = sideBySide(generated, story, 12);
        fc.pre(!isCut);
        expect(pet).toEqual(graph);
        expect(problemsOf(reopened(exported(generated)), generated.clips)).toEqual([]);
        if (distinct(pet.states).length > 1 && distinct(pet.animations).length > 1) lively++;
      }),
      { seed: 6, numRuns: RUNS, endOnFailure: true },
    );
    expect(lively).toBeGreaterThan(RUNS / 2);
  },
  RUNS * 4000,
);

describe('a built pup', async () => {
  const set = await pupSet();
  const built = (style) => {
    const document = builtFrom(set, style);
    return { document, clips: clipSetOf(set.skeleton, document.model) };
  };

  it('is the same companion as a pet', () => {
    const changes = [
      { tick: 0, set: 'owner', to: [-5, 2] },
      { tick: 1500, set: 'night', to: true },
    ];
    const { graph, pet } = sideBySide(built('companion'), { seed: 1, changes }, 100);
    expect(pet.states).toEqual(graph.states);
    expect(distinct(pet.states)).toEqual(expect.arrayContaining(['Follow', 'Look', 'Sleep']));
  });

  it('lives by its needs as a pet, just as the state machine that stands for them does', () => {
    const { document, clips } = built('animal');
    const result = exported({ document, clips }, { keepsOwnerFirst: false });
    expect(result.notes.join()).toMatch(/grazes where it stands.*no threat/);
    expect(result.files[0].text).toMatch(/hunger_rate = 0.008/);
    const behavior = needsAsMachine(document.behavior, document.behavior.brain);
    const story = { seed: 1, changes: [{ tick: 0, set: 'water', to: null }] };
    const { graph, pet, faults, mostInstructions } = compare(
      { document: { ...document, behavior }, clips },
      reopened(result),
      story,
      300,
    );
    expect([pet.states, faults, mostInstructions < MOST_INSTRUCTIONS]).toEqual([
      graph.states,
      [],
      true,
    ]);
    expect(distinct(pet.states)).toEqual([
      'drink',
      'eat',
      'idle',
      'rest',
      'search_food',
      'search_water',
      'wander',
    ]);
    const kit = new Simulation({
      ...graphRun(document, 'flagged', clipRig(clips)),
      scenario: story,
    });
    while (!kit.step().log.some(({ name }) => name === 'search_food'));
    expect(
      Number(pet.states.find((entry) => entry.startsWith('search_food')).split('@')[1]),
    ).toBeCloseTo(kit.tick, -1);
  }, 60_000);
});
