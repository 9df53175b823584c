import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { expect, it } from 'vitest';
import { SAMPLES } from '../../main/install.ts';
import { PUP } from '../support/gltf.ts';
import { contentsOf, userOf } from './installed.ts';

export interface Installed {
  /** The folder with package.json. */
  root: string;
  command: string[];
}

async function writeDracoPup(path: string): Promise<void> {
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const document = await io.read(PUP);
  document.createExtension(KHRDracoMeshCompression).setRequired(true);
  await io.write(path, document);
}

const saveRequest = (opened, path: string) => ({
  ...opened,
  path,
  projectPath: null,
  parentPath: null,
  expected: null,
});

/** What has to hold of the API in every installed copy, however it was installed. */
export function itServesItsApi(installed: () => Installed): void {
  const sample = (path: string) => join(installed().root, 'samples', path);

  it('has the runtime, with the animal kit, under the package’s name', () => {
    const program = `import { AnimalKit } from 'segue/runtime/animal'; console.log(new AnimalKit().ids()[0]);`;
    const options = { cwd: installed().root, encoding: 'utf8' };
    expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], options)).toBe(
      'default\n',
    );
  });

  it('opens every sample from its own folder, as a copy', async () => {
    const { ask, post } = await userOf(installed().command).start('serve');
    const { samples } = await ask('host/start');
    expect(samples).toHaveLength(SAMPLES.length);
    for (const { path } of samples) {
      expect(path).toContain(sample(''));
      const opened = await ask('files/open', { path });
      expect(opened, path).toMatchObject({ isCopy: true, warnings: [] });
      const rig = opened.framesPath
        ? await post('files/packed-frames', { path: opened.framesPath })
        : await post('files/model', { path: opened.modelPath ?? opened.pet.models[0][1] });
      expect(rig.status, path).toBe(200);
    }
  });

  it('decodes a Draco model', async () => {
    const user = userOf(installed().command);
    const path = join(user.folder, 'packed.glb');
    await writeDracoPup(path);
    const { post } = await user.start('serve');
    const arraysOf = async (model: string) =>
      ((await (await post('files/model', { path: model })).formData()).get('arrays') as Blob).size;
    expect(await arraysOf(path)).toBeGreaterThan((await arraysOf(sample('pup/pup.glb'))) * 0.8);
    expect((await user.run('check', path)).stdout).toMatch(/Draco/);
  });

  it('runs a Lua pet', async () => {
    const pet = sample('hoglet/models/hoglet.pet.yml');
    const { log } = await userOf(installed().command).json('simulate', pet, '--ticks', '200');
    expect(log.map(({ type }) => type)).not.toContain('error');
    expect(log).toContainEqual(expect.objectContaining({ type: 'animation', name: 'walk' }));
  });

  it('saves a sample elsewhere, and keeps in SQLite the version that a save replaces', async () => {
    const user = userOf(installed().command);
    const { ask } = await user.start('serve');
    const path = join(user.folder, 'mine.scp');
    const opened = await ask('files/open', { path: sample('mouse/mouse.scp') });
    await ask('files/save', saveRequest(opened, path));

    await user.json('convert', sample('dormouse/Dormouse.cat'), 'other.scp');
    const other = readFileSync(join(user.folder, 'other.scp')).toString('base64');
    await ask('files/save', { ...saveRequest(opened, path), base64: other, project: null });

    expect(readFileSync(path).toString('base64')).toBe(other);
    const [version, ...older] = await ask('store/history/list', { path });
    expect(older).toEqual([]);
    expect(await ask('store/history/read', { id: version.id })).toEqual({ base64: opened.base64 });
  });

  it('refuses to save or export among the samples', async () => {
    const before = contentsOf(sample(''));
    const { ask, post } = await userOf(installed().command).start('serve');
    const mouse = await ask('files/open', { path: sample('mouse/mouse.scp') });
    const pup = await ask('files/open', { path: sample('pup/pup.glb') });
    for (const [route, body] of [
      ['files/save', saveRequest(mouse, mouse.path)],
      ['files/save', saveRequest(mouse, sample('mouse/new.scp'))],
      ['files/save', saveRequest(pup, pup.path)],
      ['export/named', { path: sample('pup/pup.glb'), base64: '' }],
      [
        'export/write',
        {
          folder: sample('pup'),
          projectPath: pup.projectPath,
          open: {},
          files: [{ name: 'new.txt', text: '' }],
        },
      ],
    ] as const) {
      expect((await (await post(route, body)).json()).message).toMatch(/samples are kept/);
    }
    expect(contentsOf(sample(''))).toEqual(before);
  });
}
