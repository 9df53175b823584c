import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { kindOf } from '../../../formats/identify/kind.ts';
import { asInEditor, load } from '../../../main/cli/load.ts';
import { createContainer } from '../../../samples/dormouse/source/game-file.ts';
import { fileOf } from '../../formats/bbmodel/support.ts';
import { segue } from '../../support/command-line.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { PNG, Tiny } from '../../support/gltf.ts';
import { startApi } from '../api/client.ts';
import { openDocument } from '../api/documents.ts';

type Content = string | Uint8Array;

const binary = (text: string) => Buffer.from(text, 'latin1');
const tiny = () => new Tiny().mesh().slide('walk');
const SCP = readFileSync(SAMPLE);
const TEXT = '# mine\r\n\r\nscp 1\r\nstates 2\r\nneutral 1\r\nwildcard 0\r\n';
const [GLB, GLTF, BLOCKBENCH] = [tiny().glb(), tiny().gltf(), JSON.stringify(fileOf())];

function written(name: string, content: Content, folder = temporaryFolder()): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

describe('a file that Segue reads', () => {
  it.each<[string, Content, string]>([
    ['avatar.vrm', GLB, 'avatar_clips.json avatar.segue.json'],
    ['fox', GLB, 'fox_clips.json fox.segue.json'],
    ['fox.scp', GLB, 'fox.scp_clips.json fox.scp.segue.json'],
    ['fox.fbx', GLB, 'fox.fbx_clips.json fox.fbx.segue.json'],
    ['fox.json', GLTF, 'fox.json_clips.json fox.json.segue.json'],
    ['fox.json', BLOCKBENCH, 'fox.json.segue.json'],
    ['fox.gltf', `\ufeff${BLOCKBENCH}`, 'fox.segue.json'],
  ])(
    'opens as a model under the name %s (%#), and is found from what was saved',
    async (name, content, companions) => {
      const [api, folder] = [startApi(), temporaryFolder()];
      const path = written(name, content, folder);
      await (await openDocument(api, path)).save();
      const saved = companions.split(' ');
      expect(readdirSync(folder).sort()).toEqual([name, ...saved].sort());
      expect(readFileSync(path)).toEqual(Buffer.from(content));
      for (const one of [name, ...saved]) {
        const { modelPath, model, located } = await load(join(folder, one));
        expect([modelPath, located.project?.entityType]).toEqual([path, 'a:b']);
        expect(model?.surface.parts.length).toBe(1);
      }
    },
  );

  it('proposes no loop flags for a Blockbench model, whatever its name', async () => {
    const loaded = await load(written('fox.bak', BLOCKBENCH));
    expect(asInEditor(loaded)).toBe(loaded);
  });

  it('gives the copy of a model the extension of its content', async () => {
    const { saveAs } = await openDocument(startApi(), written('fox.bak', GLB));
    const folder = temporaryFolder();
    await expect(saveAs(join(folder, 'a.bak'))).rejects.toThrow('has to end in .glb');
    await saveAs(join(folder, 'a.glb'));
    expect(readdirSync(folder).sort()).toEqual(['a.glb', 'a.segue.json', 'a_clips.json']);
  });

  it.each<[string, Content, string]>([
    ['mouse', SCP, 'binary'],
    ['mouse.png', SCP, 'binary'],
    ['mouse', TEXT, 'text'],
    ['mouse.scp', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), 'text'],
    ['breed.lua', createContainer([{ type: 'SCP', name: 'A', bytes: SCP }]), 'binary'],
  ])('opens as a controller under the name %s (%#)', async (name, content, format) => {
    const path = written(name, content);
    expect((await load(path)).encoding.format).toBe(format);
    await (await openDocument(startApi(), path)).save();
    expect(readFileSync(path)).toEqual(Buffer.from(content));
  });

  it.each<[string, Content, RegExp]>([
    ['a.glb', SCP, /this is an SCP, but .* end in \.scp$/m],
    ['a.json', TEXT, /this is controller text, but .* end in \.scp\.txt$/m],
    ['a.bbmodel', GLTF, /this is a glTF model, but .* end in \.gltf$/m],
    ['a_clips.json', GLB, /this is a binary glTF model, but .* end in \.glb$/m],
    ['fox', GLB, /share the settings of Fox\.gltf\. Rename it to end in \.glb$/m],
  ])('is not opened under the name %s, which is another file’s', async (name, content, message) => {
    const folder = temporaryFolder();
    written('Fox.gltf', GLTF, folder);
    const { code, stderr } = await segue('inspect', written(name, content, folder));
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  it.each([
    ['a', '<lz>\u1f82\u2060', 'bbmodel'],
    ['a', `{"accessors": [${'{"name": "a \\" }"},'.repeat(9000)}`, 'gltf'],
    ['a', '{"extras": {"asset": {}, "outliner": []}, "name": "meshes"}', null],
    ['a_clips.json', '{"clips": {}, "asset": "fox.glb"}', null],
  ])('is told by its start and top-level keys (%#)', (name, text, kind) => {
    expect(kindOf({ name, bytes: Buffer.from(text) })).toBe(kind);
  });

  it('is picked out from the files that were dropped with it', async () => {
    const paths = [written('readme.txt', 'Hello'), written('fur', PNG), written('fox', GLB)];
    const openable = await startApi().call<string[]>('files/openable', { paths });
    expect(openable.map((path) => basename(path))).toEqual(['fox']);
  });
});

describe('a file that Segue does not read', () => {
  it.each<[string, Content, RegExp]>([
    ['a.glb', binary('Kaydara FBX Binary  \0\x1a\0'), /an FBX model\. .*export it as glTF/],
    ['a.txt', '; FBX 7.4.0 project file\n', /an FBX model/],
    ['a', 'BLENDER-v402', /a Blender file\. In Blender, export/],
    ['a.blend', gzipSync('BLENDER-v279'), /a Blender file/],
    ['a.blend1', binary('\x28\xb5\x2f\xfd\0'), /a Blender file/],
    ['a', binary('\x28\xb5\x2f\xfd\0'), /Zstandard\. If Blender saved it/],
    ['a.scp', binary(`${'\0'.repeat(816)}p.f.magicpetzIII\0`), /a saved Petz pet.* \.cat or \.dog/],
    ['a.baby', binary('\x01\0Ann\0'), /a saved Babyz baby/],
    [
      'a.env',
      createContainer([{ type: 'BMP', name: 'A', bytes: PNG }]),
      /a playscene.*Open a breed/,
    ],
    ['a.env', binary('\x01\0\0'), /playscene.*Open a breed/],
    ['a.cat', binary('PK\x03\x04'), /an archive\. Unpack it/],
    ['a.scp', PNG, /a picture/],
    ['a', binary('\xff\xd8\xff\xe0'), /a picture/],
    ['a', '# cube\nv 1.0 -1.0 0.5\n', /an OBJ model/],
    ['a.xml', '<?xml version="1.0"?>\n<COLLADA version="1.4.1">', /a COLLADA model/],
    [
      'a.json',
      '{"format_version": "1.12.0", "minecraft:geometry": []}',
      /Bedrock model\. .*Blockbench/,
    ],
    ['a.json', '{"format_version": "1.8.0", "animations": {}}', /Bedrock animations/],
    ['a.json', '{"format_version": "1.10.0", "animation_controllers": {}}', /animation controller/],
    ['a.bbmodel', 'version https://git-lfs.github.com/spec/v1\n', /Git LFS pointer.*git lfs pull/],
    ['a.pet.yml', '\n<!DOCTYPE html>', /a web page/],
    ['a.txt', '[Ballz Info]\n15\n', /an LNZ.*--lnz/],
    ['a.bhd', binary('\x66\x0c\x0e\0'), /a BHD.*Open the SCP/],
    ['a.xyz', 'Dear diary', /does not know this kind of file\. It opens an SCP/],
    ['a', '', /the file is empty/],
  ])('is named for what it is, as %s (%#)', async (name, content, message) => {
    const path = written(name, content);
    const { code, stderr } = await segue('check', path);
    expect([code, stderr.startsWith(`segue: ${path}: `)]).toEqual([2, true]);
    expect(stderr).toMatch(message);
    expect(await (await startApi().send('files/open', { path })).text()).toMatch(message);
  });

  it.each([
    ['convert', 'PET', 'out.scp'],
    ['inject', 'PET', SAMPLE],
    ['inspect', SAMPLE, '--parent', 'PET'],
  ])('is named by %s too', async (...args) => {
    const pet = written('Bootz.pet', binary('\x01\0Bootz\0'));
    const { stderr } = await segue(...args.map((one) => (one === 'PET' ? pet : one)));
    expect(stderr).toContain('Bootz.pet: this is a saved Petz pet');
  });
});
