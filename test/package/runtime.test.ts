import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { expect, it } from 'vitest';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { readModel } from '../../main/files/model-files.ts';
import { REPOSITORY } from '../support/data.ts';
import { temporaryFolder } from '../support/folders.ts';
import { shipped } from '../support/game.ts';
import { builtFrom } from '../support/gltf.ts';
import { KETTLE } from '../support/kettle.ts';

const GAME = `
import { Actor, checkCreatureFile, speciesOf } from 'segue-runtime';
import { AnimalKit } from 'segue-runtime/animal';
import { CreatureModel } from 'segue-runtime/three';
export function play(json: unknown): string {
  const file = checkCreatureFile(json);
  const actor = new Actor(speciesOf(file, file.clips.map(() => [])));
  actor.trigger('die');
  for (const second of [1, 1]) actor.update(second);
  // @ts-expect-error: a speed is no text
  void (() => actor.set('speed', 'fast'));
  return [actor.state, new AnimalKit().ids(), typeof CreatureModel.load].join();
}`;

it('installs from its tarball with types and no dependencies, and is under 30 KB gzipped', async () => {
  const folder = temporaryFolder();
  const tool = (...path) => join(REPOSITORY, 'node_modules', ...path);
  const run = (command, ...words) =>
    execFileSync(command, words, { cwd: folder, encoding: 'utf8' });
  run(
    process.execPath,
    tool('tsx', 'dist', 'cli.mjs'),
    join(REPOSITORY, 'scripts', 'pack-runtime.ts'),
    folder,
  );
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  run('npm', 'install', '--offline', '--no-audit', tarball);
  expect(readdirSync(join(folder, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual(
    ['segue-runtime'],
  );
  mkdirSync(join(folder, 'node_modules', '@types'));
  for (const name of ['three', '@types/three'])
    symlinkSync(tool(name), join(folder, 'node_modules', name));

  writeFileSync(join(folder, 'game.ts'), GAME);
  run(
    process.execPath,
    tool('typescript', 'bin', 'tsc'),
    'game.ts',
    '--strict',
    '--skipLibCheck',
    '--module',
    'nodenext',
  );
  const { skeleton } = await readModel(KETTLE);
  const { file } = await shipped(KETTLE, ({ model }) =>
    builtFrom(clipSetOf(skeleton, model), 'character'),
  );
  writeFileSync(join(folder, 'kettle.json'), JSON.stringify(file));
  const program = `import { play } from './game.js'; import { readFileSync } from 'node:fs'; console.log(play(JSON.parse(readFileSync('kettle.json'))));`;
  expect(run(process.execPath, '--input-type=module', '-e', program)).toBe(
    'Dead,default,function\n',
  );

  writeFileSync(join(folder, 'entry.js'), `export * from 'segue-runtime/three';`);
  await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    build: {
      lib: { entry: 'entry.js', formats: ['es'], fileName: 'game' },
      rolldownOptions: { external: /^three/, output: { minify: true } },
    },
  });
  const { length } = gzipSync(readFileSync(join(folder, 'dist', 'game.js')));
  expect(length).toBeLessThan(30_000);
}, 180_000);
