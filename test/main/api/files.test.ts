import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { unpackFrames } from '../../../formats/ballz/pack.ts';
import type { OpenedFiles } from '../../../main/api/file-routes.ts';
import { hashOf } from '../../../main/files/disk.ts';
import type { Saved } from '../../../main/files/saving/save.ts';
import type { Version } from '../../../main/store/history.ts';
import { SAMPLE } from '../../support/creatures.ts';
import { copyOfSample, temporaryFolder } from '../../support/folders.ts';
import { HEADER, patched } from '../../support/scp-bytes.ts';
import { startApi } from './client.ts';

const ORIGINAL = readFileSync(SAMPLE).toString('base64');
const EDITED = Buffer.from(patched(readFileSync(SAMPLE), HEADER, 12)).toString('base64');

const contentsOf = (folder: string) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);

async function opening(path = join(copyOfSample(), 'mouse.scp')) {
  const api = startApi();
  const opened = await api.call<OpenedFiles>('files/open', { path });
  const { base64, project, projectPath, framesPath, hashes } = opened;
  const save = (changes: object = {}) =>
    api.call<Saved>('files/save', {
      path,
      base64,
      project,
      projectPath,
      framesPath,
      parentPath: null,
      expected: hashes,
      ...changes,
    });
  const saveAs = (target: string) => save({ path: target, projectPath: null, expected: null });
  return { ...api, path, opened, save, saveAs };
}

describe('opening', () => {
  it('sends the file with its project', async () => {
    expect((await opening()).opened).toMatchObject({
      base64: ORIGINAL,
      project: { states: { 7: { name: 'running' } } },
      isCopy: false,
    });
  });

  it('sends the frames in one piece, and leaves a gap for a missing BDT', async () => {
    const { send, opened, path } = await opening();
    rmSync(path.replace(/\.scp$/, '3.bdt'));
    const packed = await send('files/packed-frames', { path: opened.framesPath });
    const { bhd, bdts } = unpackFrames('mouse.bhd', await packed.arrayBuffer());
    expect(Buffer.from(bhd.bytes)).toEqual(readFileSync(opened.framesPath));
    expect(bdts[3]).toBeNull();
    expect(bdts[11].name).toBe('mouse11.bdt');
    expect(Buffer.from(bdts[11].bytes)).toEqual(readFileSync(path.replace(/\.scp$/, '11.bdt')));
  });

  it('remembers the user’s files, but not samples', async () => {
    const { call, path } = await opening();
    await call('files/remember', { path });
    expect(await call('files/remember', { path: SAMPLE })).toEqual([path]);
  });

  it('keeps a dropped file inside its own folder, and opens it as a copy', async () => {
    const { request, call, services } = startApi();
    const body = new FormData();
    body.append('file', new File([readFileSync(SAMPLE)], '../../mouse.scp'));
    const [path = ''] = (await (
      await request('/api/files/drop', { method: 'POST', body })
    ).json()) as string[];
    expect([dirname(dirname(path)), basename(path)]).toEqual([services.dropFolder, 'mouse.scp']);
    expect(await call('files/open', { path })).toMatchObject({ base64: ORIGINAL, isCopy: true });
  });

  it('lists a folder for the picker', async () => {
    const folder = temporaryFolder();
    for (const name of ['b10', 'B9', '.hidden']) writeFileSync(join(folder, name), '');
    mkdirSync(join(folder, 'z'));
    expect(await startApi().call('files/list', { path: folder })).toMatchObject({
      above: dirname(folder),
      entries: [{ name: 'z', isFolder: true }, { name: 'B9' }, { name: 'b10' }],
    });
  });
});

describe('saving', () => {
  it('changes no byte of an unchanged document', async () => {
    const folder = copyOfSample();
    const before = contentsOf(folder);
    await (await opening(join(folder, 'mouse.scp'))).save();
    expect(contentsOf(folder)).toEqual(before);
  });

  it('keeps each earlier version, and can save again with the hashes that it returned', async () => {
    const { save, call, path } = await opening();
    const { hashes } = await save({ base64: EDITED });
    expect(readFileSync(path, 'base64')).toBe(EDITED);
    await save({ expected: hashes });
    const versions = await call<Version[]>('store/history/list', { path });
    expect(await Promise.all(versions.map(({ id }) => call('store/history/read', { id })))).toEqual(
      [{ base64: EDITED }, { base64: ORIGINAL }],
    );
  });

  it.each(['path', 'projectPath'] as const)(
    'stops at a change on disk to its %s, until told to overwrite',
    async (key) => {
      const { save, path, opened } = await opening();
      writeFileSync(opened[key], 'theirs');
      const before = contentsOf(dirname(path));
      await expect(save({ base64: EDITED })).rejects.toThrow(/^409 .*changed on disk/);
      expect(contentsOf(dirname(path))).toEqual(before);
      await save({ base64: EDITED, agreed: { [opened[key]]: hashOf(Buffer.from('theirs')) } });
      expect(readFileSync(path, 'base64')).toBe(EDITED);
    },
  );

  it('refuses bytes that would not open again', async () => {
    const { save, path } = await opening();
    await expect(save({ base64: ORIGINAL.slice(0, 400) })).rejects.toThrow(/^422 .*cut short/);
    expect(readFileSync(path, 'base64')).toBe(ORIGINAL);
  });

  it('refuses a name of no known kind, and a folder that is not there', async () => {
    const { saveAs, path } = await opening();
    await expect(saveAs(`${path}.bak`)).rejects.toThrow('.scp or .scp.txt');
    await expect(saveAs(join(dirname(path), 'no', 'a.scp'))).rejects.toThrow(
      'no such file or folder',
    );
  });

  it('makes a copy of a sample that stands on its own', async () => {
    const { save, saveAs, call, opened } = await opening(SAMPLE);
    expect(opened.isCopy).toBe(true);
    await expect(save()).rejects.toThrow('save a copy');
    const folder = temporaryFolder();
    await saveAs(join(folder, 'mine.scp'));
    expect(await call('files/open', { path: join(folder, 'mine.segue.json') })).toMatchObject({
      base64: ORIGINAL,
      isCopy: false,
      project: {
        controller: 'mine.scp',
        frames: 'mine-files/mouse.bhd',
        states: opened.project?.states,
      },
      warnings: [],
    });
    expect(readdirSync(join(folder, 'mine-files'))).toHaveLength(16);
  });
});
