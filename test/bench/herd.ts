import { clipSetOf } from '../../engine/clips/assembled.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import { Crowd } from '../../engine/sandbox/crowd.ts';
import { Recording } from '../../engine/sandbox/recording.ts';
import { REEL_TICKS } from '../../engine/sandbox/reel.ts';
import { graphRun } from '../../engine/sandbox/simulation.ts';
import { TICKS_PER_SECOND } from '../../runtime/behavior/world.ts';
import { builtFrom, pupSet } from '../support/gltf.ts';
import { inTurns, milliseconds, report, reportRatio } from './measure.ts';

const SECONDS = 60;

const pup = await pupSet();
const document = builtFrom(pup, 'animal');
const run = graphRun(document, 'flagged', clipRig(clipSetOf(pup.skeleton, document.model)));
const setupOf = (count: number) => ({ ...run, scenario: { seed: 1, changes: [], count } });

const living = (count: number) => () =>
  milliseconds(() => {
    const crowd = new Crowd(setupOf(count));
    while (crowd.tick < SECONDS * TICKS_PER_SECOND) crowd.step();
  });

function changingAt(tick: number): () => Promise<number> {
  const recording = new Recording(setupOf(8), [null]);
  recording.reelAt(tick);
  let round = 0;
  return () =>
    milliseconds(() => {
      recording.follow([{ tick: tick + 1, set: 'threat', to: [25, ++round / 10] }]);
      recording.reelAt(tick);
    });
}

console.log('A herd of pups that live by their needs');
const [sixteen, fifty, most] = await inTurns(5, living(16), living(50), living(128));
report('fifty, as a share of a core', fifty / (10 * SECONDS), 10, '%');
reportRatio('each of 128, against each of 16', most / 128, sixteen / 16, 1.25);
const [early, late] = await inTurns(
  15,
  changingAt(REEL_TICKS),
  changingAt(3600 * TICKS_PER_SECOND),
);
reportRatio('a change after an hour, against after 10 s', late, early, 1.25);
