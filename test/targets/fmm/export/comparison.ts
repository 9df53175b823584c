import { clipRig } from '../../../../engine/clips/rig.ts';
import { Simulation, type RunSetup } from '../../../../engine/sandbox/simulation.ts';
import type { Scenario } from '../../../../runtime/behavior/model.ts';
import { WAITING } from '../../../../runtime/behavior/nodes.ts';
import { TICKS_PER_SECOND } from '../../../../runtime/behavior/world.ts';
import { Animator } from '../../../../runtime/clips/animator.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { seededRandom } from '../../../../runtime/common/random.ts';
import { NO_RIG } from '../../../../runtime/controller/interpreter.ts';
import { ticksIn, type TimedEvent } from '../../../../runtime/controller/player.ts';
import type { LuaPet } from '../../../../targets/fmm/lua-pet.ts';
import { petReportIn } from '../../../../targets/fmm/simulation/brain.ts';
import { isBlockbenchSet } from '../../../../targets/fmm/simulation/graph-clips.ts';
import { poseOf } from '../../../../targets/fmm/simulation/showing.ts';
import { petSetup } from '../../../support/pets.ts';
import { asPetModel, type Graph } from './exports.ts';

/** Each entry is "what@tick". */
export interface Trace {
  /** The active states, whenever one is entered or left. */
  states: string[];
  animations: string[];
  draws: number;
}

export interface Comparison {
  graph: Trace;
  pet: Trace;
  /** The pet's errors and warnings. */
  faults: string[];
  /** For a Blockbench model: the ticks on which the preview does not fade, and the largest difference in a bone's matrix on them. */
  poses: { compared: number; worst: number };
  /** That difference on the ticks on which it does fade. */
  worstInFades: number;
  mostInstructions: number;
  mostCallbacks: number;
  /** The graph's own run ended early, on an action that calls itself without end. */
  isCut: boolean;
}

/** A pet cannot know where an SCP's frames repeat a pose, which the preview skips. */
const FRAMES_RIG = { ...NO_RIG, repeatsPose: () => false };

/** What the preview shows on the body, with each pass of a loop counted as an animation. */
class Showings {
  private loop: { clip: string; at: number; seconds: number; passes: number } | null = null;

  constructor(private readonly clips: ClipSet | null) {}

  startedIn(tick: number, events: readonly TimedEvent[]): string[] {
    const started: string[] = [];
    for (const event of events) {
      if (event.kind === 'stop' && !event.layer) this.loop = null;
      if (event.kind !== 'clip' || event.isMissing || event.options.layer > 0) continue;
      if (event.continues) continue;
      const { clip, at, options } = event;
      const seconds = this.clips?.find(clip)?.seconds ?? 0;
      this.loop = options.loop && seconds > 0 ? { clip, at, seconds, passes: 1 } : null;
      started.push(clip);
    }
    const { loop } = this;
    if (loop && ticksIn(loop.at + loop.passes * loop.seconds) <= tick) {
      loop.passes++;
      started.push(loop.clip);
    }
    return started;
  }
}

function counting(seed: number, trace: Trace): RunSetup['random'] {
  const random = seededRandom(seed);
  return () => {
    trace.draws++;
    return random();
  };
}

function follower(trace: Trace): (active: string[], isEntered: boolean, tick: number) => void {
  let before = '';
  return (active, isEntered, tick) => {
    const now = active.join(' + ');
    if (isEntered || now !== before) trace.states.push(`${now}@${tick}`);
    before = now;
  };
}

/**
 * Runs a graph and its export side by side, on the same draws. The plugin chooses a pet's paths, so
 * before each tick the pet is put where the graph's creature stands.
 */
export function compare(
  { document, clips }: Graph,
  lua: LuaPet,
  scenario: Pick<Scenario, 'seed' | 'changes'>,
  seconds: number,
  petClips = asPetModel(clips),
): Comparison {
  const blank = (): Trace => ({ states: [], animations: [], draws: 0 });
  const [graph, pet] = [blank(), blank()];
  const result: Comparison = {
    graph,
    pet,
    faults: [],
    poses: { compared: 0, worst: 0 },
    worstInFades: 0,
    mostInstructions: 0,
    mostCallbacks: 0,
    isCut: false,
  };
  const graphRun = new Simulation({
    document,
    behavior: document.behavior,
    scenario,
    rule: 'flagged',
    rig: clips ? clipRig(clips) : FRAMES_RIG,
    random: counting(scenario.seed, graph),
  });
  const petRun = new Simulation({
    ...petSetup(lua, { clips: petClips ?? undefined }),
    scenario,
    random: counting(scenario.seed, pet),
  });
  const [followGraph, followPet] = [follower(graph), follower(pet)];
  const showings = new Showings(clips);
  const prefix = lua.modules[0]?.name.replace(/\.lua$/, '_');
  let entries = '';

  try {
    for (let tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
      petRun.world.creature = graphRun.world.creature;
      const { log, events } = graphRun.step();
      const active = graphRun.brain?.report().active.filter((name) => name !== WAITING) ?? [];
      followGraph(
        active,
        log.some(({ type }) => type === 'enter'),
        tick,
      );
      graph.animations.push(...showings.startedIn(tick, events).map((clip) => `${clip}@${tick}`));

      for (const { type, name, why } of petRun.step().log) {
        if (type === 'animation' && why.startsWith('by ') && name !== 'graph_end')
          pet.animations.push(`${name.replace(/^graph_(?!death)/, '')}@${tick}`);
        if (type === 'error' || type === 'warning') result.faults.push(`${name} ${why}`);
      }
      const report = petReportIn(petRun.brain?.report());
      const { animator } = graphRun.performer ?? {};
      if (clips && isBlockbenchSet(clips)) {
        // At a loop's wrap the preview shows the end of one pass, and the plugin the start of the next.
        const previewed = new Animator(clips, animator.save());
        previewed.advance(1e-5);
        const [one, other] = [previewed.pose(), poseOf(petClips.skeleton, report.showing)].map(
          (pose) => pose.worldMatrices().flatMap((matrix) => [...matrix]),
        );
        const gap = Math.max(...one.map((value, index) => Math.abs(value - other[index])));
        const { compared, worst } = result.poses;
        if (animator.save().layers[0].length > 1)
          result.worstInFades = Math.max(result.worstInFades, gap);
        else result.poses = { compared: compared + 1, worst: Math.max(worst, gap) };
      }
      const recall = (...keys: string[]): string[] =>
        keys.flatMap(
          (key) => report?.memories.find(({ name }) => name === prefix + key)?.text ?? [],
        );
      const states = recall('global_state', 'state').map((text) => JSON.parse(text) as string);
      const since = recall('global_since', 'since').join();
      followPet(states, since !== entries && states.length > 0, tick);
      entries = since;
      const meters = [...(report?.meters.values() ?? [])].map(({ most }) => most);
      result.mostInstructions = Math.max(result.mostInstructions, ...meters);
      result.mostCallbacks = Math.max(result.mostCallbacks, report?.callbacks ?? 0);
    }
  } finally {
    petRun.close();
  }
  return { ...result, isCut: graphRun.player.cut !== null };
}
