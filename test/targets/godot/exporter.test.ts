import { asOneGlb } from '../../../formats/gltf/one-file.ts';
import { builtCopy } from '../../support/takes.ts';
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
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

it('goes into a subfolder of a project, and keeps what the user and Godot have put in its files', async () => {
  const folder = temporaryFolder();
  const path = await builtCopy(KETTLE, folder, segue);
  const [game, inner] = [join(folder, 'game'), join(folder, 'game', 'creatures')];
  const [scene, settings] = [join(inner, 'kettle.tscn'), join(inner, 'kettle.glb.import')];
  mkdirSync(inner, { recursive: true });
  writeFileSync(join(game, 'project.godot'), '; mine\n');
  writeFileSync(
    settings,
    '[remap]\nuid="uid://a"\n\n[params]\n\nanimation/fps=30\n_subresources={}\n',
  );
  expect((await segue('export', 'godot', path, '--out', inner)).code).toBe(0);
  expect([readdirSync(game).sort(), readdirSync(inner).includes('project.godot')]).toEqual([
    ['addons', 'creatures', 'project.godot'],
    false,
  ]);
  const merged = readFileSync(settings, 'utf8');
  expect(merged).toMatch(/uid:\/\/a[^]*fps=120[^]*"optimizer\/enabled": false/);

  const edited = readFileSync(scene, 'utf8').replace('model = ', 'falls = true\nmodel = ');
  writeFileSync(scene, edited);
  expect((await segue('export', 'godot', path, '--out', inner)).code).toBe(0);
  expect([readFileSync(scene, 'utf8'), readFileSync(settings, 'utf8')]).toEqual([edited, merged]);
});

it('gives an image to a texture that has none, which Godot would refuse', () => {
  const bytes = new TextEncoder().encode('{"asset":{"version":"2.0"},"textures":[{}]}');
  const glb = new TextDecoder().decode(asOneGlb({ name: 'bare.gltf', bytes }, []));
  expect(glb).toMatch(/"textures":\[\{"source":0\}\][^]*PNG/);
});
