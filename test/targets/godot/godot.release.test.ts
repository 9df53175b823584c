import { putAction } from '../../../engine/controller/edits/actions.ts';
import { labelAction } from '../../../engine/controller/edits/labels.ts';
import * as z from 'zod';
import { writeGlb } from '../../../formats/gltf/add-animations.ts';
import { openContainer } from '../../../formats/gltf/container.ts';
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { sizeOf } from '../../../runtime/clips/model.ts';
import { exportGodot } from '../../../targets/godot/exporter.ts';
import { differences, modelOf, storedCases } from '../../cases/cases.ts';
import { playedInThree } from '../../cases/in-three.ts';
import { FIGHT } from '../../cases/record.ts';
import { segue } from '../../support/command-line.ts';
import { REAL_DATA, SAMPLE_FOLDER } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { engineSource, modelInThree, shipped } from '../../support/game.ts';
import { PUP } from '../../support/gltf.ts';
import { KETTLE } from '../../support/kettle.ts';
import { builtCopy } from '../../support/takes.ts';

/** A system with Godot in it, to be entered with chroot; or else Godot itself. */
const { SEGUE_TEST_GODOT_ROOT: ROOT, SEGUE_TEST_GODOT: PROGRAM } = process.env;
const FIGHTER = join(REAL_DATA, 'characters', 'Fighter.glb');

const ROBOT = join(REAL_DATA, 'gltf', 'RobotExpressive.glb');

const newProject = () => mkdtempSync(join(ROOT ? join(ROOT, 'tmp') : tmpdir(), 'segue-'));
const remove = (project) => rmSync(project, { recursive: true, force: true });

function godot(project, ...words) {
  const [command, ...first] = ROOT ? ['chroot', ROOT, 'env', 'HOME=/root', 'godot'] : [PROGRAM];
  const inside = ROOT ? project.slice(ROOT.length) : project;
  const { stdout, stderr } = spawnSync(
    command,
    [...first, '--headless', '--path', inside, ...words],
    { encoding: 'utf8', timeout: 100_000, maxBuffer: Infinity },
  );
  // A chroot has no /proc, which Godot remarks on whatever the project; so it does on a mesh with no UVs.
  const complaints = (`${stdout}\n${stderr}`.match(/^.*(ERROR|WARNING).*\n.*/gm) ?? []).filter(
    (line) => !/\/proc\/self\/exe|UVs are required/.test(line),
  );
  expect([...new Set(complaints)].slice(0, 5)).toEqual([]);
  return stdout;
}

function runScript(project, script, given = {}) {
  cpSync(join(import.meta.dirname, script), join(project, script));
  writeFileSync(join(project, 'case.txt'), JSON.stringify(given));
  return JSON.parse(/^CASE (.*)/m.exec(godot(project, '--fixed-fps', '60', '-s', script))[1]);
}

async function writeExport(project, source) {
  for (const { name, text, isBase64 } of (await exportGodot(source, {})).files) {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), text, isBase64 ? 'base64' : 'utf8');
  }
}

/** A project that the command line has exported, and Godot has imported. */
async function exported(path) {
  const project = newProject();
  onTestFinished(() => remove(project));
  expect(await segue('export', 'godot', path, '--out', project)).toMatchObject({ code: 0 });
  godot(project, '--import');
  return project;
}

/** Plays a case in Godot and in JavaScript, and holds the first to the second. Returns Godot's log. */
async function expectSameRun(project, stem, creature, { seed, ticks, calls }) {
  const played = runScript(project, 'play-case.gd', {
    scene: `res://${stem}.tscn`,
    seed,
    ticks,
    calls,
  });
  const wanted = await playedInThree(creature, { seed, ticks, calls });
  expect(differences(played.log, wanted.log).join()).toBe('');
  const { skeleton, entity } = creature.set;
  const size = sizeOf(skeleton) * (entity.scale ?? 1);
  const plain = (text) => text.replace(/[^a-z\d]/gi, '');
  const bones = bonesOf(skeleton).filter(
    (bone) => skeleton.nodes.filter((node) => node.name === skeleton.nodes[bone].name).length === 1,
  );
  const gaps = played.poses.flatMap((places, tick) => {
    const byName = new Map(Object.entries(places).map(([known, place]) => [plain(known), place]));
    return bones.map((bone) =>
      Math.hypot(
        ...byName
          .get(plain(skeleton.nodes[bone].name))
          .map((part, axis) => part - wanted.poses[tick][bone][axis]),
      ),
    );
  });
  const worst = gaps.reduce((most, gap) => Math.max(most, gap), 0);
  expect([bones.length > 4, wanted.log.length > 5]).toEqual([true, true]);
  expect(worst / size).toBeLessThan(0.01);
  played.travel.forEach((part, axis) => expect(part).toBeCloseTo(wanted.travel[axis], 2));
  return played.log;
}

describe.skipIf(!ROOT && !PROGRAM)('in Godot', () => {
  describe('in one project', () => {
    let project;
    beforeAll(async () => {
      project = newProject();
      for (const one of storedCases()) {
        const source = await engineSource(modelOf(one), () => one.document);
        await writeExport(project, { ...source, subjectPath: `${one.name}.glb` });
      }
      godot(project, '--import');
    }, 200_000);
    afterAll(() => remove(project));

    it.each(storedCases().map((one) => [one.name, one]))(
      'the case "%s" plays as recorded, with its bones within 1%',
      async (name, one) => {
        const log = await expectSameRun(
          project,
          name,
          await shipped(modelOf(one), () => one.document),
          one,
        );
        expect(differences(log, one.log)).toEqual([]);
      },
      60_000,
    );
  });

  for (const [name, make, calls, isPresent = true] of [
    ['the pup', () => PUP, [[100, 'set', 'night', true]]],
    [
      'Fighter',
      () => builtCopy(FIGHTER, temporaryFolder(), segue),
      [...FIGHT, [120, 'cut in', 'Run_Shoot']],
      existsSync(FIGHTER),
    ],
  ])
    it.skipIf(!isPresent)(
      `${name} imports cleanly, does what the preview does, and has its bones within 1%`,
      async () => {
        const path = await make();
        const stem = basename(path).replace(/\.\w+$/, '');
        await expectSameRun(await exported(path), stem, await shipped(path), {
          seed: 7,
          ticks: 220,
          calls,
        });
      },
      120_000,
    );

  it('masks a bone that Godot has renamed, since another has its name', async () => {
    const one = storedCases().find(({ document }) =>
      /"mask":\["lid"/.test(JSON.stringify(document)),
    );
    const path = join(temporaryFolder(), 'twins.glb');
    const { gltf, binary } = openContainer(
      { name: path, bytes: readFileSync(modelOf(one)) },
      z.looseObject({}),
    );
    gltf.nodes.find((node) => node.name === 'thigh_left').name = 'lid';
    writeFileSync(path, writeGlb(gltf, binary));
    const project = newProject();
    onTestFinished(() => remove(project));
    await writeExport(project, await engineSource(path, () => one.document));
    godot(project, '--import');
    await expectSameRun(project, 'twins', await shipped(path, () => one.document), one);
  }, 120_000);

  it.skipIf(!existsSync(ROBOT))(
    'lets what is below a layer show where the layer’s clip has no track',
    async () => {
      const path = await builtCopy(ROBOT, temporaryFolder(), segue);
      const steps = [{ kind: 'clip', clip: 'Dance', options: { layer: 1, mask: ['Torso'] } }];
      const change = (document) =>
        putAction(document, { id: 99, from: 0, to: 0, flagged: false, scripts: [{ steps }] });
      const named = (document) => labelAction(change(document), 99, { name: 'above' });
      const project = newProject();
      onTestFinished(() => remove(project));
      await writeExport(project, await engineSource(path, named));
      godot(project, '--import');
      const calls = [
        [10, 'cut in', 'above'],
        [30, 'cut in', 'Wave'],
      ];
      await expectSameRun(project, 'RobotExpressive', await shipped(path, named), {
        seed: 1,
        ticks: 70,
        calls,
      });
    },
    120_000,
  );

  it('the mouse imports cleanly as balls and lines, and lives as it does in JavaScript', async () => {
    const project = await exported(join(SAMPLE_FOLDER, 'mouse.scp'));
    const file = JSON.parse(readFileSync(join(project, 'mouse.creature.json'), 'utf8'));
    const glb = new Uint8Array(readFileSync(join(project, 'mouse.glb')));
    const set = (await modelInThree({ file, glb })).species.rig.clips;
    const calls = [
      [100, 'cut in', 'groom'],
      [200, 'set', 'pickedUp', true],
    ];
    await expectSameRun(project, 'mouse', { file, glb, set }, { seed: 7, ticks: 300, calls });
  }, 120_000);

  it('runs the demo from the keyboard, with root motion moving the body', async () => {
    const project = await exported(await builtCopy(KETTLE, temporaryFolder(), segue));
    const { place, state } = runScript(project, 'play-demo.gd');
    expect([state, Math.abs(place[1]) < 0.01]).toEqual(['Dead', true]);
    expect(place[2]).toBeCloseTo(4.8, 0);
  }, 120_000);
});
