import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { validateBytes } from 'gltf-validator';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { SandboxWorld } from '../../../engine/sandbox/world.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { worldRandom } from '../../../runtime/behavior/flat-world.ts';
import { needsBrain } from '../../../runtime/behavior/needs-brain.ts';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { entityMatrix } from '../../../runtime/clips/entity.ts';
import { sizeOf } from '../../../runtime/clips/model.ts';
import { originOf, transformed } from '../../../runtime/clips/pose.ts';
import { checkCreatureFile } from '../../../runtime/game/creature-file.ts';
import { REAL_DATA, REPOSITORY } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { modelInThree, shipped } from '../../support/game.ts';
import { PUP, builtFrom } from '../../support/gltf.ts';
import { KETTLE, living } from '../../support/kettle.ts';
import { builtCopy } from '../../support/takes.ts';

const schema = z.fromJSONSchema(
  JSON.parse(readFileSync(join(REPOSITORY, 'docs', 'creature.schema.json'), 'utf8')),
);
const HOGLET = join(REPOSITORY, 'samples', 'hoglet', 'models', 'hoglet.bbmodel');
const built = async (source, style = 'character') => {
  const skeleton = (await readModel(source)).skeleton;
  return shipped(await builtCopy(source, temporaryFolder(), async () => {}), ({ model }) =>
    builtFrom(clipSetOf(skeleton, model), style),
  );
};
const FIGHT = [
  [5, 'speed', 0.7],
  [30, 'speed', 2.5],
  [50, 'hit', true],
  [53, 'attack', true],
  [110, 'strafe', 0.4],
  [140, 'die', true],
];
const real = (name) => join(REAL_DATA, name);

describe.each(
  [
    [KETTLE, () => built(KETTLE), FIGHT],
    ['an animal', () => built(KETTLE, 'animal'), [[1, 'hunger', 0.9]]],
    [PUP, () => shipped(PUP), [[100, 'night', true]]],
    [HOGLET, () => shipped(HOGLET), []],
    ...['characters/Fighter.glb', 'gltf/DracoAstronaut.glb'].map((name) => [
      real(name),
      () => built(real(name)),
      FIGHT,
    ]),
  ].map(([path, ...rest]) => [basename(path), path, ...rest]),
)('%s, in three.js', (name, path, make, given) => {
  it.skipIf(name !== path && !existsSync(path))(
    'does what the editor does, with its bones where the editor has them',
    async () => {
      const creature = await make();
      const { document, set, file, glb } = creature;
      expect(schema.safeParse(file).error).toBeUndefined();
      const errorsIn = async (bytes) =>
        (await validateBytes(bytes)).issues.messages.filter(({ severity }) => severity === 0);
      if (!path.startsWith(REAL_DATA)) expect(await errorsIn(glb)).toEqual([]);

      const rows = given.filter(
        ([, set]) => set === 'hunger' || set === 'night' || set in file.variables,
      );
      const editor = living({ document, set }, ...rows);
      const game = (await modelInThree(creature)).create({
        world: new SandboxWorld(file.variables, worldRandom(1)),
        needsBrain,
      });
      game.moves = false;
      const told = [];
      for (const [kind, type] of [
        ['action', 'animation'],
        ['event', 'event'],
        ['state', 'enter'],
      ])
        game.on(kind, (name) => told.push(`${type} ${name}`));
      let worst = 0;
      for (let tick = 0; tick < 300; tick++) {
        for (const [at, name, to] of rows) if (at === tick) game.set(name, to);
        // Uneven frames, which end on the tick.
        for (const seconds of tick === 0 ? [0] : [0.007, 0.03, 0.013]) game.update(seconds);
        const worlds = editor
          .to(tick + 1)
          .performer.animator.pose()
          .worldMatrices();
        game.object.updateMatrixWorld(true);
        for (const bone of bonesOf(set.skeleton)) {
          const wanted = transformed(originOf(worlds[bone]), entityMatrix(set.entity));
          worst = Math.max(
            worst,
            game.nodes[bone].getWorldPosition(new Vector3()).distanceTo(new Vector3(...wanted)),
          );
        }
      }
      const logged = editor.entries.filter(({ type }) =>
        ['animation', 'event', 'enter'].includes(type),
      );
      expect(told).toEqual(logged.map(({ type, name }) => `${type} ${name}`));
      expect(told.length).toBeGreaterThan(4);
      expect(worst / sizeOf(set.skeleton)).toBeLessThan(1e-3);
    },
  );
});

describe('a creature in a game', async () => {
  const { skeleton } = await readModel(KETTLE);
  const creature = await shipped(KETTLE, ({ model }) =>
    builtFrom(clipSetOf(skeleton, model), 'character'),
  );
  const model = await modelInThree(creature);
  const play = (one, seconds) => Array.from({ length: 60 * seconds }, () => one.update(1 / 60));

  it('runs the way that its object faces, apart from the others', () => {
    const [runner, other] = [model.create(), model.create()];
    runner.object.rotation.y = Math.PI / 2;
    runner.set('speed', 2);
    for (const one of [runner, other]) play(one, 3);
    expect(runner.object.position.x).toBeCloseTo(5.7, 0);
    expect([Math.abs(runner.object.position.z) < 1e-6, other.object.position.length()]).toEqual([
      true,
      0,
    ]);
  });

  it('is at home where it is put, and keeps its heading however it was turned', () => {
    const one = model.create();
    one.object.position.set(100, 0, 50);
    one.object.lookAt(100.3, 0, 45);
    play(one, 1);
    expect([one.world.places.home, one.object.rotation.y]).toEqual([
      [100, 50],
      expect.closeTo(3.08),
    ]);
  });

  it('goes on after a call that it refused', () => {
    const one = model.create();
    expect(() => one.watch(new Vector3(), { bones: ['Nope'] })).toThrow('Nope');
    expect(() => one.set('speed', NaN)).toThrow('"speed" cannot be NaN');
    play(one, 1);
    expect(one.object.position.length()).toBe(0);
  });

  it('takes pushes alone when it has no brain', () => {
    const puppet = model.create({ brain: false });
    const started = [];
    puppet.on('action', (name) => started.push(name));
    puppet.push('sit');
    play(puppet, 3);
    expect([started, puppet.state]).toEqual([['Move to Sit', 'Sit'], 'Sit']);
  });

  it('follows its owner over the ground, facing the way that it goes', async () => {
    const companion = (await modelInThree(await built(KETTLE, 'companion'))).create();
    companion.set('owner', [-6, 0]);
    play(companion, 8);
    expect(companion.object.position.x).toBeCloseTo(-4, 0);
    expect(companion.object.rotation.y).toBeCloseTo(-Math.PI / 2);
  });

  it('is steered by the game once its brain is left out, though that has no `speed`', async () => {
    const puppet = (await modelInThree(await built(KETTLE, 'companion'))).create({ brain: false });
    puppet.set('speed', 2);
    puppet.push('Move');
    play(puppet, 3);
    expect(puppet.object.position.z).toBeGreaterThan(5);
  });

  it('finds its owner far from the origin', async () => {
    const companion = (await modelInThree(await built(KETTLE, 'companion'))).create();
    companion.object.position.set(500, 0, 300);
    companion.set('owner', [506, 300]);
    play(companion, 8);
    expect(companion.object.position.x).toBeCloseTo(504, 0);
  });

  it('looks at a point in the scene', () => {
    const watcher = model.create();
    watcher.watch(new Vector3(5, 0.6, 5), { bones: ['root'] });
    play(watcher, 1);
    expect(watcher.nodes[0].getWorldDirection(new Vector3()).x).toBeCloseTo(Math.SQRT1_2, 1);
  });

  it('says what is wrong', async () => {
    expect(() => model.create().set('sped', 1)).toThrow('The variables are: speed, strafe');
    expect(() => model.create().push('Fly')).toThrow('no action "Fly"');
    expect(() => checkCreatureFile({ ...creature.file, version: 2 })).toThrow('Update the runtime');
    expect(schema.safeParse({ ...creature.file, formulas: { a: 'b' } }).success).toBe(false);
    const animal = await modelInThree(await built(KETTLE, 'animal'));
    expect(() => animal.create()).toThrow('needsBrain');
  });
});
