import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { clipRig } from '../../engine/clips/rig.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { Simulation, graphRun } from '../../engine/sandbox/simulation.ts';
import { ARENA } from '../../engine/sandbox/world.ts';
import { readModel } from '../../main/files/model-files.ts';
import { REPOSITORY } from '../support/data.ts';

/**
 * A case to a line: a sample's `model`, a `document` over it, a `seed`, so many `ticks`, the game's
 * `calls` as [tick, "set" | "push" | "cut in", name, value], and the editor's `log` of that run.
 */
export const CASES_FILE = join(import.meta.dirname, 'cases.jsonl');

export function storedCases() {
  return readFileSync(CASES_FILE, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

export const modelOf = ({ model }) => join(REPOSITORY, 'samples', model);

export async function clipsOf(one) {
  return clipSetOf((await readModel(modelOf(one))).skeleton, one.document.model);
}

/** Lines of "tick kind name". Within a tick, runtimes may tell of things in any order. */
export const inOrder = (log) =>
  log.toSorted((one, other) => parseInt(one) - parseInt(other) || (one < other ? -1 : 1));

const KINDS = { enter: 'state', animation: 'action', event: 'event' };

/** Null if the creature reaches the sandbox's edge, which a game lacks, or if the editor gives up on a script. */
export function editorLog({ document, seed, ticks, calls }, set) {
  const empty = { creature: [0, 0], home: [0, 0], owner: null, food: null, water: null };
  const changes = [
    ...Object.entries(empty).map(([name, to]) => ({ tick: 0, set: name, to })),
    ...calls
      .filter(([, call]) => call === 'set')
      .map(([tick, , name, to]) => ({ tick, set: name, to })),
  ];
  const run = new Simulation({
    ...graphRun(document, 'flagged', clipRig(set)),
    scenario: { seed, changes },
  });
  const told = [];
  for (let tick = 0; tick < ticks; tick++) {
    for (const [at, call, name] of calls) {
      if (at === tick && call !== 'set')
        run.push(namesOf(document).actions.numberOf(name), call === 'cut in');
    }
    const { log, events } = run.step();
    for (const { type, name } of log) if (KINDS[type]) told.push(`${tick} ${KINDS[type]} ${name}`);
    for (const { kind, clip } of events) if (kind === 'clip') told.push(`${tick} clip ${clip}`);
    const [x, y] = run.world.creature;
    if (Math.abs(x) >= ARENA.x || Math.abs(y) >= ARENA.y || run.player.cut) return null;
  }
  return inOrder(told);
}

/** The first few lines that only one of two logs has, each with "+" if it is the played one's. */
export function differences(played, recorded) {
  const missing = [...recorded];
  const extra = played.filter(
    (line) => !missing.includes(line) || !missing.splice(missing.indexOf(line), 1),
  );
  return inOrder([
    ...extra.map((line) => `${line} +`),
    ...missing.map((line) => `${line} -`),
  ]).slice(0, 6);
}
