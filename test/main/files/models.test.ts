import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { encodeDocument, projectOf } from '../../../documents/kinds.ts';
import { setEntityOptions, setLoop } from '../../../engine/clips/edits.ts';
import { withProposedLoops } from '../../../engine/clips/loops.ts';
import { load } from '../../../main/cli/load.ts';
import { hashOf } from '../../../main/files/disk.ts';
import { locate } from '../../../main/files/locate.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { saveDocument } from '../../../main/files/saving/save.ts';
import { InTheWay } from '../../../main/files/writer/plan.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { PNG, Tiny } from '../../support/gltf.ts';
import { startApi } from '../api/client.ts';

const tiny = () => new Tiny().mesh().slide('walk').slide('attack');
const withImage = (uri) => tiny().with((json) => (json.images = [{ uri }]));
const SIDECAR = '{\n\t"clips": {\n\t\t"walk": { "loop": false } // é\n\t}\n}\n';

/** Returns a function that gives paths in the folder. */
function folderWith(files) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (name = '') => join(folder, name);
}

describe('a model’s other files', () => {
  it.each([
    ['my%20fur.png', 'my fur.png'],
    ['100%.png', '100%.png'],
    ['./Maps\\FUR.png', 'maps/fur.png'],
    ['..fur.png', '..fur.png'],
  ])('finds %s', async (uri, name) => {
    const at = folderWith({ 'a.glb': withImage(uri).glb(), [name]: PNG });
    const { findings, surface } = await readModel(at('a.glb'));
    expect([findings, surface.images[0].type]).toEqual([[], 'image/png']);
  });

  it.each([
    '../fur.png',
    '%2e%2e/fur.png',
    '%2E%2E%2Ffur.png',
    '..\\fur.png',
    'maps/../../fur.png',
    'FOLDER/fur.png',
    'file://FOLDER/fur.png',
    'C:\\fur.png',
    'link.png',
    'linked/fur.png',
  ])('does not read %s, which is outside its folder', async (uri) => {
    const at = folderWith({ 'fur.png': PNG, 'mod/maps/fur.png': PNG });
    writeFileSync(at('mod/a.glb'), withImage(uri.replace('FOLDER', at())).glb());
    symlinkSync(at('fur.png'), at('mod/link.png'));
    symlinkSync(at(), at('mod/linked'));
    const { findings, surface, resources } = await readModel(at('mod/a.glb'));
    expect(findings).toMatchObject([{ code: 'path-outside', severity: 'error' }]);
    expect([surface.images[0].bytes.length, resources]).toEqual([0, []]);
  });

  it.each(['https://example.invalid/fur.png', '//example.invalid/fur.png'])(
    'never asks for %s',
    async (uri) => {
      const asked = [];
      const { findings } = await withImage(uri).read(async (path) => (asked.push(path), PNG));
      expect([asked, findings]).toMatchObject([[], [{ code: 'path-outside' }]]);
    },
  );

  it('opens without a buffer that is outside, and says that its keys are missing', async () => {
    const at = folderWith({ 'mod/a.gltf': tiny().gltf('../a.bin'), 'a.bin': tiny().binary });
    const { skeleton, gap } = await readModel(at('mod/a.gltf'));
    expect(skeleton.animations).toMatchObject([{ name: 'walk', tracks: [] }, { name: 'attack' }]);
    expect(gap).toContain('../a.bin');
  });

  it('lists a missing image, so that it is watched', async () => {
    const at = folderWith({ 'a.glb': withImage('fur.png').glb() });
    expect((await readModel(at('a.glb'))).resources).toEqual(['fur.png']);
  });

  it('takes an image path that names a folder as a missing image', async () => {
    const at = folderWith({ 'a.glb': withImage('maps').glb(), 'maps/fur.png': PNG });
    expect((await readModel(at('a.glb'))).findings).toMatchObject([{ code: 'missing-image' }]);
  });
});

it('locates the same files from a model, its sidecar or its project', async () => {
  const project = '{"format":"segue-project","version":2,"model":"a.glb"}';
  const at = folderWith({
    'a.glb': tiny().glb(),
    'a_clips.json': SIDECAR,
    'a.segue.json': project,
    'b_clips.json': SIDECAR,
  });
  for (const name of ['a.glb', 'a_clips.json', 'a.segue.json'])
    expect(await locate(at(name))).toMatchObject({
      modelPath: at('a.glb'),
      file: { name: at('a_clips.json') },
      projectPath: at('a.segue.json'),
      isNew: false,
    });
  await expect(locate(at('b_clips.json'))).rejects.toThrow(/model was not found.*b\.glb/);
});

describe('saving', () => {
  const looped = (document) => setLoop(document, 'walk', true);
  const scaled = (document) => setEntityOptions(document, { scale: 2 });

  /** Opens a model, and returns a function that saves an edit as the editor does. */
  async function open(modelPath) {
    const { document, encoding, located, clips } = await load(modelPath);
    const { file, projectFile } = located;
    const expected = {
      controller: hashOf(file.bytes),
      project: projectFile && hashOf(projectFile.bytes),
    };
    return (edit, copyPath?) => {
      const edited = edit(document, clips);
      const project = projectOf(edited, located.project);
      return saveDocument(
        {
          path: copyPath ?? file.name,
          bytes: encodeDocument(edited, encoding),
          project,
          projectPath: copyPath ? null : located.projectPath,
          parentPath: null,
          framesPath: null,
          modelPath,
          expected: copyPath ? null : expected,
        },
        startApi().services,
      );
    };
  }

  it('creates a sidecar that lists every clip, and nothing else', async () => {
    const at = folderWith({ 'a.glb': tiny().glb() });
    const save = await open(at('a.glb'));
    expect(readdirSync(at())).toEqual(['a.glb']);
    await save(withProposedLoops);
    expect(readdirSync(at())).toEqual(['a.glb', 'a_clips.json']);
    expect(JSON.parse(readFileSync(at('a_clips.json'), 'utf8'))).toEqual({
      clips: { walk: { loop: true }, attack: { loop: false } },
    });
  });

  it.each([
    ['UTF-8', (text) => Buffer.from(text)],
    ['CRLF', (text) => Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['a BOM', (text) => Buffer.from(`\ufeff${text}`)],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')],
    ['big-endian UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('keeps %s, with and without an edit', async (_, encode) => {
    const at = folderWith({ 'a.glb': tiny().glb(), 'a_clips.json': encode(SIDECAR) });
    const save = await open(at('a.glb'));
    await save((document) => document);
    expect(readFileSync(at('a_clips.json'))).toEqual(encode(SIDECAR));
    const { hashes } = await save(looped);
    const expected = encode(SIDECAR.replace('false', 'true'));
    expect(readFileSync(at('a_clips.json'))).toEqual(expected);
    expect(hashes.controller).toBe(hashOf(expected));
  });

  it('changes no byte of mixed line ends without an edit', async () => {
    const bytes = Buffer.from(SIDECAR.replace('\n', '\r\n'));
    const at = folderWith({ 'a.glb': tiny().glb(), 'a_clips.json': bytes });
    await (
      await open(at('a.glb'))
    )(scaled);
    expect(readFileSync(at('a_clips.json'))).toEqual(bytes);
  });

  it.each([
    ['changed', { 'a_clips.json': SIDECAR }],
    ['appeared', {}],
  ])('refuses to overwrite a sidecar that has %s meanwhile', async (_, files) => {
    const at = folderWith({ 'a.glb': tiny().glb(), ...files });
    const save = await open(at('a.glb'));
    writeFileSync(at('a_clips.json'), '{}');
    await expect(save((document) => scaled(looped(document)))).rejects.toThrow(InTheWay);
    expect(readFileSync(at('a_clips.json'), 'utf8')).toBe('{}');
    expect(readdirSync(at())).toEqual(['a.glb', 'a_clips.json']);
  });

  describe('under another name', () => {
    const source = () => ({
      'old/a.gltf': withImage('maps/my%20fur.png').gltf('a.bin'),
      'old/a.bin': tiny().binary,
      'old/maps/my fur.png': PNG,
    });

    it('copies the model and its files, with a sidecar and a project', async () => {
      const at = folderWith({ ...source(), 'new/other': '' });
      await (
        await open(at('old/a.gltf'))
      )((document) => scaled(looped(document)), at('new/b.gltf'));
      const { model, clips, located } = await load(at('new/b.segue.json'));
      expect([located.project.model, model.findings]).toEqual(['b.gltf', []]);
      expect([clips.find('walk').loop, clips.entity.scale]).toEqual([true, 2]);
      expect(readdirSync(at('old'))).toEqual(['a.bin', 'a.gltf', 'maps']);
    });

    it.each([
      ['b.glb', /end in \.gltf/],
      ['b.gltf', /a\.bin: another file/],
    ])('writes nothing where %s cannot be made', async (name, message) => {
      const at = folderWith({ ...source(), 'new/a.bin': 'another' });
      await expect((await open(at('old/a.gltf')))(looped, at(`new/${name}`))).rejects.toThrow(
        message,
      );
      expect(readdirSync(at('new'))).toEqual(['a.bin']);
    });
  });
});
