import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hashOf } from '../../main/files/disk.ts';
import { jsonLines } from '../../renderer/scope/json-lines.ts';
import { cli, copyOf, tempFolder } from '../e2e/editor.ts';
import { host, wine } from '../e2e/host.ts';
import { everyCommand } from '../package/every-command.ts';
import { contentsOf, userOf } from '../package/installed.ts';
import { REPOSITORY } from '../support/data.ts';
import { assembleInstall, breedScp, put } from '../support/install.ts';
import { heldOpen, protect } from './obstacles.ts';

const sample = (path) => join(wine.app, 'samples', path);
const slashed = (value) => JSON.stringify(value).replaceAll('\\\\', '/');

it('gives the answers and writes the files that it does on this system, for every command', async () => {
  const [folder, here] = [
    tempFolder(),
    userOf([process.execPath, join(REPOSITORY, 'bin/segue.js')]),
  ];
  const pet = sample('hoglet/models/hoglet.pet.yml');
  const commands = [
    ...everyCommand(sample),
    ['inspect', pet],
    ['check', sample('hoglet')],
    ['simulate', pet, '--ticks', '200'],
    ['export', 'pet', pet, '--out', 'plugin'],
    ['patch', 'apply', 'breed.patch.yml', sample('mouse/mouse.scp'), '--out', 'patched.scp'],
  ];
  const plain = (answer, paths) =>
    paths
      .reduce((text, path) => text.replaceAll(slashed(path).slice(1, -1), ''), slashed(answer))
      .replace(/"indexedAt":\d+/, '');
  for (const args of commands) {
    const [there, expected] = await Promise.all([cli(folder, ...args), here.json(...args)]);
    const ownPaths = [folder, wine.app].map(wine.pathOf);
    expect
      .soft(plain(there, ownPaths), args.join(' '))
      .toBe(plain(expected, [here.folder, wine.app, REPOSITORY]));
  }
  // A project names its frames by the way there, which differs.
  const files = (top) =>
    Object.entries(contentsOf(top)).filter(
      ([path]) => !/^(\.segue-home|patched\.segue)/.test(path),
    );
  expect(files(folder)).toEqual(files(here.folder));
});

it('finds one history and one game folder, however the path is spelled', async () => {
  const home = tempFolder();
  const { folder, breed } = assembleInstall(join(home, 'Petz é'));
  const spelled = wine.pathOf(breed);
  await cli(home, 'games', 'add', `${wine.pathOf(folder).toLowerCase()}\\`);
  expect((await cli(home, 'games', 'add', folder)).folders).toMatchObject([
    { path: wine.pathOf(folder) },
  ]);

  put(join(home, 'new.scp'), breedScp('frames 190..191\n    frame 3'));
  await cli(home, 'inject', spelled.toUpperCase(), 'NEW.SCP');
  expect(readdirSync(join(breed, '..'))).toEqual(['Harvest.cat']);
  const traced = await cli(
    home,
    'trace',
    `${spelled.toLowerCase()}\\hv.scp`,
    '--from',
    '7',
    '--push',
    '2',
  );
  expect(traced.played[0].frames).toEqual([190, 191, 3]);
  for (const path of [
    spelled,
    spelled.toLowerCase().replaceAll('\\', '/'),
    'petz É/resource/MOUZ/harvest.cat',
  ])
    expect((await cli(home, 'history', path)).versions, path).toHaveLength(1);
});

it('keeps its store under %APPDATA%, and shares it between commands that run at once', async () => {
  const folder = copyOf();
  const store = () =>
    readdirSync(join(wine.drives.C, 'users')).map((user) =>
      join(wine.drives.C, 'users', user, 'AppData/Roaming/Segue/segue.sqlite'),
    );
  const names = ['a.scp', 'b.scp', 'c.scp'];
  for (const name of names) put(join(folder, name), breedScp());
  const run = (...args) => wine.segue(folder, args, null).ended;
  const outcomes = await Promise.all(names.map((name) => run('convert', 'mouse.scp', name)));
  expect(outcomes).toMatchObject(names.map(() => ({ code: 0, stderr: '' })));
  expect(store().filter(existsSync)).toHaveLength(1);
  for (const name of names) {
    await run('history', name, '--restore', '1');
    expect(readFileSync(join(folder, name)).equals(breedScp())).toBe(true);
  }
});

it('says that another program has a file open, and leaves the file whole', async () => {
  const home = tempFolder();
  const { breed } = assembleInstall(join(home, 'Petz'));
  put(join(home, 'new.scp'), breedScp('frame 3'));
  const before = contentsOf(join(home, 'Petz'));
  for (const sharing of ['read', 'nothing']) {
    const release = await heldOpen(breed, sharing);
    expect(await host.run(home, ['inject', breed, 'new.scp']), sharing).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/Harvest\.cat: .*another program has the file open/),
    });
    await release();
    expect(contentsOf(join(home, 'Petz'))).toEqual(before);
  }
  expect((await cli(home, 'inject', breed, 'new.scp')).replaced).toEqual([wine.pathOf(breed)]);
});

it('says what to do about a game folder that is not writable, and writes the copy', async () => {
  const home = tempFolder();
  const { breed } = assembleInstall(join(home, 'Petz'));
  put(join(home, 'new.scp'), breedScp('frame 3'));
  protect(join(breed, '..'));
  const { code, stderr } = await host.run(home, ['inject', breed, 'new.scp']);
  expect(code).toBe(2);
  expect(stderr).toMatch(/\\mouz: .*Program Files.*File Explorer.*--out/);
  await cli(home, 'inject', breed, 'new.scp', '--out', 'Harvest.cat');
  expect(
    (await cli(home, 'trace', 'Harvest.cat', '--from', '7', '--push', '2')).played[0].frames,
  ).toEqual([3]);
});

it.each(['aux.scp', 'what?.scp', 'take:2.scp', 'dot.\\in.scp'])(
  'refuses the name %s, which Windows cannot hold',
  async (name) => {
    const folder = copyOf();
    const before = readdirSync(folder);
    const { code, stderr } = await host.run(folder, ['convert', 'mouse.scp', name]);
    expect([code, stderr]).toEqual([2, expect.stringContaining('Windows does not allow the name')]);
    expect(readdirSync(folder)).toEqual(before);
  },
);

it('says nothing of a watched file while another program keeps it to itself, and then what it holds', async () => {
  const folder = copyOf();
  const [held, free] = ['mouse.scp', 'mouse.bhd'].map((name) => join(folder, name));
  const release = await heldOpen(held, 'nothing');
  const server = await host.startServer(folder, []);
  onTestFinished(server.kill);
  const response = await fetch(server.address.replace('/?', '/api/host/events?'), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ watch: [held, free].map(wine.pathOf) }),
  });
  const hashes = [];
  for await (const { type, hash } of jsonLines(response)) {
    if (type === 'changed' && hashes.push(hash) === 2) break;
    if (type === 'changed') await release();
  }
  expect(hashes).toEqual([free, held].map((path) => hashOf(readFileSync(path))));
});
