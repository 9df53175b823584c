import { ballzRig } from '../../engine/ballz/pose.ts';
import { MOUSE_BEHAVIOR } from '../../engine/behavior/templates/mouse.ts';
import { Recording } from '../../engine/sandbox/recording.ts';
import { REEL_TICKS } from '../../engine/sandbox/reel.ts';
import { Simulation, type RunSetup } from '../../engine/sandbox/simulation.ts';
import { TICKS_PER_SECOND, TICK_SECONDS } from '../../runtime/behavior/world.ts';
import { seededRandom } from '../../runtime/common/random.ts';
import { NO_CHOICES } from '../../runtime/controller/interpreter.ts';
import { Player } from '../../runtime/controller/player.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import { forager, scavenger } from '../../samples/mouse/source/behaviors.ts';
import { SAMPLE, documentAt, framesAt } from '../support/creatures.ts';

const HOUR = 3600 * TICKS_PER_SECOND;
const REPEATS = 5;

/** Runs on to a tick, keeping whatever it keeps. */
type Runner = (until: number) => void;

const [document, frames] = [documentAt(SAMPLE), framesAt(SAMPLE)];
const rig = ballzRig(frames);

function simulating(setup: RunSetup): Runner {
  const simulation = new Simulation(setup);
  return (until) => {
    while (simulation.tick < until) simulation.step();
  };
}

function recording(setup: RunSetup): Runner {
  const reels = new Recording(setup, [frames]);
  let tick = 0;
  return (until) => {
    for (; tick < until; tick += REEL_TICKS) reels.reelAt(tick);
  };
}

function pushesInAnHour(setup: RunSetup): number[] {
  const simulation = new Simulation(setup);
  return Array.from({ length: HOUR }).flatMap(() =>
    simulation.step().log.flatMap(({ type, action }) => (type === 'action' ? (action ?? []) : [])),
  );
}

/** The player alone, given the next of these actions whenever it has nothing to play. */
function playing(actions: readonly number[]): Runner {
  const { controller } = document;
  const player = new Player({
    router: routerFor(controller, 'flagged'),
    state: controller.neutral ?? 0,
    random: seededRandom(1),
    rig,
    choices: NO_CHOICES,
  });
  let [tick, next] = [0, 0];
  return (until) => {
    for (; tick < until; tick++) {
      if (player.isIdle) player.push({ action: actions[next++ % actions.length] ?? 0 });
      player.advance(TICK_SECONDS);
    }
  };
}

function medianSecondsAnHour(start: () => Runner): number {
  const times = Array.from({ length: REPEATS }, () => {
    const before = performance.now();
    start()(HOUR);
    return (performance.now() - before) / 1000;
  });
  return times.sort((one, other) => one - other)[REPEATS >> 1] ?? NaN;
}

function heapGrowth(runner: Runner): string {
  const [one = NaN, ten = NaN] = [1, 10].map((hours) => {
    runner(hours * HOUR);
    gc?.();
    const { heapUsed } = process.memoryUsage();
    // Used once more, so that the collector cannot have taken the run itself.
    runner(hours * HOUR);
    return heapUsed;
  });
  return `${(ten / one).toFixed(2)} (${(one / 2 ** 20).toFixed(1)} MB after 1 h)`;
}

console.log(`Simulation; times are the median of ${REPEATS}`);

const samples = {
  mouse: MOUSE_BEHAVIOR,
  scavenger: scavenger(document),
  forager: forager(document),
};
for (const [sample, behavior] of Object.entries(samples)) {
  const scenario = behavior.scenarios[0] ?? { seed: 1, changes: [] };
  const setup: RunSetup = { document, behavior, scenario, rule: 'flagged', rig };
  const pushes = pushesInAnHour(setup);
  const bare = medianSecondsAnHour(() => playing(pushes));
  const seconds = medianSecondsAnHour(() => simulating(setup));
  console.log(`${sample} (${behavior.brain.kind})`);
  console.log(
    `  an hour simulated: ${seconds.toFixed(3)} s, ${Math.round(3600 / seconds)}x real time, ${(seconds / bare).toFixed(1)}x the bare player's time`,
  );
  console.log(`  an hour recorded:  ${medianSecondsAnHour(() => recording(setup)).toFixed(3)} s`);
  console.log(
    `  heap, 10 h / 1 h:  simulation ${heapGrowth(simulating(setup))}, recording ${heapGrowth(recording(setup))}`,
  );
}
