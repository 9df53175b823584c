import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { segue, segueJson } from '../../support/command-line.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { KETTLE } from '../../support/kettle.ts';

it('adds to a project without touching its settings, and keeps an odd name as text', async () => {
  const folder = temporaryFolder();
  const [path, game] = [join(folder, "Tom's [pot] é.glb"), join(folder, 'game')];
  copyFileSync(KETTLE, path);
  mkdirSync(game);
  writeFileSync(join(game, 'project.godot'), '; mine\n');
  expect(await segue('export', 'godot', path, '--out', game)).toMatchObject({ code: 1 });
  await segue('build', path, '--behavior', 'animal');
  const { code, json } = await segueJson('export', 'godot', path, '--out', game);
  expect([code, json.notes]).toEqual([0, [expect.stringContaining('no animal needs')]]);
  expect(readFileSync(join(game, 'project.godot'), 'utf8')).toBe('; mine\n');
  expect(readFileSync(join(game, "Tom's [pot] é.tscn"), 'utf8')).toContain(
    `path="Tom's [pot] é.glb"`,
  );
  expect((await segue('export', 'godot', path, '--out', game)).code).toBe(0);
});
