import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { bearingAt, placeTimeline, worldPoseAt } from '../../../engine/ballz/glue.ts';
import { figureOf } from '../../../engine/ballz/look/figure.ts';
import { ballzRig, matchPoses, poseOf } from '../../../engine/ballz/pose.ts';
import { eventsOfKind, playThrough } from '../../../engine/controller/timeline.ts';
import { readScp } from '../../../formats/scp/read.ts';
import { sourceAt } from '../../support/creatures.ts';
import { writeScp } from '../../../formats/scp/write.ts';
import { load } from '../../../main/cli/load.ts';
import { usualFigureOf } from '../../../main/cli/render.ts';
import { ticksIn } from '../../../runtime/controller/player.ts';
import { segue } from '../../support/command-line.ts';
import { REAL_DATA, SAMPLE_FOLDER, hasRealData } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { modelInThree } from '../../support/game.ts';

const MOUSE = join(SAMPLE_FOLDER, 'mouse.scp');

async function exported(path, ...words) {
  const out = temporaryFolder();
  const { code, stderr } = await segue(
    'export',
    'godot',
    path,
    '--as',
    'pet',
    '--out',
    out,
    ...words,
  );
  expect([code, stderr]).toEqual([0, '']);
  const file = JSON.parse(readFileSync(join(out, 'pet.creature.json'), 'utf8'));
  return { file, glb: new Uint8Array(readFileSync(join(out, 'pet.glb'))) };
}

/** Pushes actions in the editor and in three.js. Gives when each starts in both, and how far the balls are apart at the most. */
async function sideBySide(path, creature, ids) {
  const loaded = await load(path);
  const [{ controller }, pet] = [loaded, await usualFigureOf(loaded)];
  const pushes = ids.map((action) => ({ action }));
  // Each action keeps one script, since a model draws no numbers for sounds and would choose others.
  const first = (actions) =>
    actions.map((action) => ({ ...action, scripts: action.scripts.slice(0, 1) }));
  const request = { from: controller.neutral, pushes, rule: 'flagged', seed: 1 };
  const timeline = playThrough(
    { ...controller, actions: first(controller.actions) },
    request,
    ballzRig(pet.frames),
  );
  const performance = { timeline, placements: placeTimeline(timeline, pet.frames) };
  creature.file.controller.actions = first(creature.file.controller.actions);

  const game = (await modelInThree(creature)).create({ brain: false });
  const started = [];
  let [tick, worst, offset] = [0, 0, undefined];
  game.on('action', (name) => started.push(`${name}@${tick}`));
  for (const id of ids) game.push(id);
  game.update(0);
  // The editor leaves the creature turned as its first frame is.
  game.object.rotation.y = -matchPoses(
    pet.frames,
    worldPoseAt(performance, pet.frames, 0),
    poseOf(pet.frames, pet.frames.standingFrame),
  ).turn;
  const solid = game.nodes.filter(
    ({ name }) => /^ball/.test(name) && !pet.look.eyes.some(({ iris }) => name === `ball${iris}`),
  );
  for (tick = 1; tick < ticksIn(timeline.seconds); tick++) {
    game.update(0.05);
    game.object.updateMatrixWorld(true);
    const figure = figureOf(pet, bearingAt(performance, pet.frames, tick / 20), {
      x: 0,
      y: 0,
      z: -1,
    });
    const gaps = solid.map((node) => {
      const { x, y, z } = figure[node.name.slice(4)].centre;
      return node.getWorldPosition(new Vector3()).sub(new Vector3(x, -y, -z).multiplyScalar(0.01));
    });
    offset ??= gaps[0].clone();
    worst = Math.max(worst, ...gaps.map((gap) => gap.distanceTo(offset)));
  }
  const wanted = eventsOfKind(timeline, 'start')
    .filter(({ play }) => play.layer === null)
    .map(
      ({ play, at }) => `${creature.file.actionNames[play.action]}@${Math.max(0, ticksIn(at) - 1)}`,
    );
  const { min, max } = creature.file.bounds;
  return {
    started,
    wanted,
    worst: worst / new Vector3(...min).distanceTo(new Vector3(...max)),
    game,
  };
}

describe('the sample mouse', () => {
  it('is a valid model, which takes its SCP’s routes and moves as the editor shows it', async () => {
    // Without its behavior, and with a run that turns as it goes.
    const folder = temporaryFolder();
    cpSync(SAMPLE_FOLDER, folder, { recursive: true, filter: (name) => !name.endsWith('.json') });
    const path = join(folder, 'mouse.scp');
    const { controller, names } = await load(MOUSE);
    const [running, listening] = ['run', 'listen'].map((name) => names.actions.numberOf(name));
    const veer = { kind: 'fudge', fudger: 0, setting: 'drift', value: 4 };
    const actions = controller.actions.map((action) =>
      action.id === running
        ? {
            ...action,
            scripts: [{ steps: [veer, ...action.scripts[0].steps, { ...veer, value: 0 }] }],
          }
        : action,
    );
    writeFileSync(
      path,
      writeScp({ ...readScp(sourceAt(MOUSE)), controller: { ...controller, actions } }),
    );
    const ids = [running, running, listening, running];
    const creature = await exported(path, '--actions', ids.join());
    expect((await validateBytes(creature.glb)).issues.numErrors).toBe(0);
    const run = await sideBySide(path, creature, ids);
    expect(Math.abs(run.game.object.rotation.y)).toBeGreaterThan(0.5);
    expect(run.started).toEqual(run.wanted);
    expect(run.started.length).toBeGreaterThan(ids.length);
    expect(run.worst).toBeLessThan(0.01);
  });

  it('lives by its behavior, which moves it', async () => {
    const mouse = (await modelInThree(await exported(MOUSE))).create();
    const told = new Set();
    for (const kind of ['state', 'error']) mouse.on(kind, (name) => told.add(`${kind} ${name}`));
    for (let frame = 0; frame < 1200; frame++) mouse.update(0.05);
    expect([...told].filter((line) => line.startsWith('error'))).toEqual([]);
    expect([told.size > 2, mouse.object.position.length() > 0.5]).toEqual([true, true]);
  });
});

describe.skipIf(!hasRealData)('the game’s cat', () => {
  const CAT = join(REAL_DATA, 'petz', 'cat', 'CAT.scp');

  it('exports some of its actions, with the routes between them', async () => {
    const creature = await exported(CAT, '--actions', '680,1');
    const run = await sideBySide(CAT, creature, [680, 1, 680]);
    const [started, wanted] = [run.started, run.wanted].map((lines) =>
      lines.map((line) => line.split('@')),
    );
    expect(started.map(([name]) => name)).toEqual(wanted.map(([name]) => name));
    // A clip cannot know which pose it will follow, and one of these joins takes the editor a tick more.
    expect(wanted.at(-1)[1] - started.at(-1)[1]).toBe(1);
  });

  it('is too large to export whole, and says what to do', async () => {
    const { code, stderr } = await segue('export', 'web', CAT, '--out', temporaryFolder());
    expect([code, stderr]).toEqual([2, expect.stringMatching(/--actions.*Choose fewer/)]);
  });
});
