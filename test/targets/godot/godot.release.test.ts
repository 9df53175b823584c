import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { entityMatrix } from '../../../runtime/clips/entity.ts';
import { sizeOf } from '../../../runtime/clips/model.ts';
import { originOf, transformed } from '../../../runtime/clips/pose.ts';
import { Actor } from '../../../runtime/game/actor.ts';
import { segue } from '../../support/command-line.ts';
import { REAL_DATA, REPOSITORY } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { modelInThree, shipped } from '../../support/game.ts';
import { PUP } from '../../support/gltf.ts';
import { KETTLE } from '../../support/kettle.ts';
import { builtCopy } from '../../support/takes.ts';

/** A system with Godot in it, to be entered with chroot; or else Godot itself. */
const { SEGUE_TEST_GODOT_ROOT: ROOT, SEGUE_TEST_GODOT: PROGRAM } = process.env;

/** Exports a model, has Godot import it, and gives a function that runs a script in the project. */
async function inGodot(path) {
  const project = mkdtempSync(join(ROOT ? join(ROOT, 'tmp') : tmpdir(), 'segue-'));
  onTestFinished(() => rmSync(project, { recursive: true, force: true }));
  expect(await segue('export', 'godot', path, '--out', project)).toMatchObject({ code: 0 });
  function godot(...words) {
    const [command, ...first] = ROOT ? ['chroot', ROOT, 'env', 'HOME=/root', 'godot'] : [PROGRAM];
    const inside = ROOT ? project.slice(ROOT.length) : project;
    const { stdout, stderr } = spawnSync(
      command,
      [...first, '--headless', '--path', inside, ...words],
      { encoding: 'utf8', timeout: 25_000, maxBuffer: Infinity },
    );
    // A chroot has no /proc, which Godot remarks on whatever the project.
    const complaints = (`${stdout}\n${stderr}`.match(/^.*(ERROR|WARNING).*\n.*/gm) ?? []).filter(
      (line) => !line.includes('/proc/self/exe'),
    );
    expect([...new Set(complaints)].slice(0, 5)).toEqual([]);
    return stdout;
  }
  godot('--import');
  return (script, given = {}) => {
    cpSync(join(import.meta.dirname, script), join(project, script));
    writeFileSync(join(project, 'case.txt'), JSON.stringify(given));
    return JSON.parse(/^CASE (.*)/m.exec(godot('--fixed-fps', '60', '-s', script))[1]);
  };
}

/** The same case in the runtime that the editor plays through. */
async function recorded(path, { seed, ticks, calls }) {
  const creature = await shipped(path);
  const actor = (await modelInThree(creature)).create({ seed });
  const [told, poses, travel] = [[], [], [0, 0, 0]];
  let tick = 0;
  actor.moves = false;
  for (const kind of ['action', 'event', 'state'])
    actor.on(kind, (name) => told.push(`${tick} ${kind} ${name}`));
  for (; tick < ticks; tick++) {
    for (const [at, method, ...values] of calls)
      if (at === tick) actor[method.replace(/_.*/, '')](...values);
    for (const seconds of tick ? [0.007, 0.03, 0.013] : [0]) {
      Actor.prototype.update.call(actor, seconds);
      actor.rootMotion.forEach((part, axis) => (travel[axis] += part));
    }
    poses.push(
      actor
        .pose()
        .worldMatrices()
        .map((world) => transformed(originOf(world), entityMatrix(creature.set.entity))),
    );
  }
  return { told, poses, travel, set: creature.set };
}

const FIGHT = [
  [5, 'set_variable', 'speed', 0.7],
  [30, 'set_variable', 'speed', 2.5],
  [50, 'trigger', 'hit'],
  [53, 'trigger', 'attack'],
  [100, 'set_variable', 'strafe', 0.4],
  [170, 'trigger', 'die'],
  [190, 'trigger', 'hit'],
];
const built =
  (source, ...words) =>
  () =>
    builtCopy(source, temporaryFolder(), (...first) => segue(...first, ...words));
const FIGHTER = join(REAL_DATA, 'characters', 'Fighter.glb');

/** The kettle with a priority chain, and scripts that use every kind of step. */
async function withEverything() {
  const path = await built(KETTLE)();
  const projectPath = path.replace('.glb', '.segue.json');
  const project = JSON.parse(readFileSync(projectPath, 'utf8'));
  const { actions } = project.authored;
  actions[2].scripts = [
    'loop 1..3\n  chance 50\n    clip "Armature|Whistle" start 0.2 end 0.8 speed 2 fade 0.15 ease smooth\n  else\n    clip "Armature|Hit" speed -1',
    'clip "Armature|Walk" layer 2 mask (lid, handle) weight strafe additive\nlayer 5 1 0\nclip "Armature|Run" for 0.9 speed speed\nstop layer 2 fade 0.3\nplay 1',
  ];
  actions[3].scripts = ['crossfade 0.3 ease in within 0.4'];
  actions[4].scripts = ['crossfade 0.2 inertial match exit 0.4'];
  actions[5].protectedUntil = 0.4;
  const entries = [
    ['fidget', 'chance(40)', 2],
    ['rest', 'not night and clock % 7 > 5', 1],
    ['go', '', 0],
  ].map(([name, condition, action]) => ({ name, if: condition, action, delay: '0.1 * 3' }));
  project.behavior.brain = {
    kind: 'chain',
    active: 'base',
    waitAction: 0,
    chains: [{ name: 'base', entries }],
  };
  writeFileSync(projectPath, JSON.stringify(project));
  return path;
}

describe.skipIf(!ROOT && !PROGRAM)('in Godot', () => {
  for (const [name, make, calls, ticks, isPresent = true] of [
    ['the kettle', built(KETTLE), [...FIGHT, [120, 'push', 'Sit', true]], 220],
    [
      'the kettle as a companion',
      built(KETTLE, '--behavior', 'companion'),
      [[3, 'set_place', 'owner', [9, 4]]],
      200,
    ],
    [
      'the kettle with every kind of step',
      withEverything,
      [...FIGHT.slice(0, 5), [200, 'push', 'Attack'], [203, 'push', 'Hit']],
      700,
    ],
    [
      'the pup',
      () => PUP,
      [
        [20, 'set_place', 'food', [3, 2]],
        [200, 'set_variable', 'night', true],
      ],
      600,
    ],
    [
      'the hoglet',
      () => join(REPOSITORY, 'samples', 'hoglet', 'models', 'hoglet.bbmodel'),
      [[0, 'set_place', 'owner', [2, 1]]],
      400,
    ],
    [
      'Fighter',
      built(FIGHTER),
      [...FIGHT, [120, 'push', 'Run_Shoot', true]],
      220,
      existsSync(FIGHTER),
    ],
  ])
    it.skipIf(!isPresent)(
      `${name} imports cleanly, does what the preview does, and has its bones within 1%`,
      async () => {
        const path = await make();
        const given = {
          scene: `res://${basename(path).replace(/\.\w+$/, '.tscn')}`,
          seed: 7,
          ticks,
          calls,
        };
        const [played, wanted] = [
          (await inGodot(path))('play-case.gd', given),
          await recorded(path, given),
        ];
        const byTick = (told) =>
          told.toSorted(
            (one, other) => parseInt(one) - parseInt(other) || one.localeCompare(other),
          );
        expect(byTick(played.told)).toEqual(byTick(wanted.told));
        const { skeleton, entity } = wanted.set;
        const size = sizeOf(skeleton) * (entity.scale ?? 1);
        const plain = (text) => text.replace(/[^a-z\d]/gi, '');
        const bones = bonesOf(skeleton).filter(
          (bone) =>
            skeleton.nodes.filter((node) => node.name === skeleton.nodes[bone].name).length === 1,
        );
        const gaps = played.poses.flatMap((places, tick) => {
          const byName = new Map(
            Object.entries(places).map(([known, place]) => [plain(known), place]),
          );
          return bones.map((bone) =>
            Math.hypot(
              ...byName
                .get(plain(skeleton.nodes[bone].name))
                .map((part, axis) => part - wanted.poses[tick][bone][axis]),
            ),
          );
        });
        const worst = gaps.reduce((most, gap) => Math.max(most, gap), 0);
        expect([bones.length > 4, wanted.told.length > 5]).toEqual([true, true]);
        expect(worst / size).toBeLessThan(0.01);
        played.travel.forEach((part, axis) => expect(part).toBeCloseTo(wanted.travel[axis], 2));
      },
      120_000,
    );

  it('runs the demo from the keyboard, with root motion moving the body', async () => {
    const { place, state } = (await inGodot(await built(KETTLE)()))('play-demo.gd');
    expect([state, Math.abs(place[1]) < 0.01]).toEqual(['Dead', true]);
    expect(place[2]).toBeCloseTo(4.8, 0);
  }, 120_000);
});
