import { posix, win32 } from 'node:path';
import { expect, it } from 'vitest';
import { pathBelow } from '../../../main/files/folder-bounds.ts';
import { foldersIn } from '../../../main/files/game/finder.ts';
import { referenceTo, resolveReference } from '../../../main/files/references.ts';
import { Tiny, readBytes } from '../../support/gltf.ts';

// Only path logic is called here: nothing touches a disk or a network.

const SHARES = [
  '\\\\host\\share\\x',
  '//host/share/x',
  '\\/host/share/x',
  '/\\host\\share\\x',
  '\\\\?\\UNC\\host\\share\\x',
  '\\\\.\\UNC\\host\\share\\x',
];
const NEAR_MISSES = [
  '\\??\\UNC\\host\\share\\x',
  ' \\\\host\\share\\x',
  'C:\\\\host\\share',
  '..\\..\\..\\\\host\\x',
];

it.each(SHARES)('refuses %s in a project, on any system', (share) => {
  expect(() => resolveReference('C:\\pets\\a.segue.json', share, { paths: win32 })).toThrow(
    'network path',
  );
  expect(() => resolveReference('/pets/a.segue.json', share, { paths: posix })).toThrow(
    'network path',
  );
});

it.each([
  ['C:\\pets\\a.segue.json', '\\\\NAS\\games\\CAT.bhd'],
  ['\\\\nas\\pets\\a.segue.json', '\\\\nas\\games\\CAT.bhd'],
  ['\\\\nas\\pets\\a.segue.json', 'C:\\Petz\\CAT.bhd'],
  ['\\\\nas\\pets\\a.segue.json', '\\\\nas\\pets\\frames\\CAT.bhd'],
])('lets %s find %s again, once its share has been chosen', (project, target) => {
  const isChosen = (share) => share === '//nas/games';
  const reference = referenceTo(target, project, win32);
  expect(resolveReference(project, reference, { paths: win32, isChosen })).toBe(target);
});

it.each(SHARES.slice(-2))('takes %s for no share that could be chosen', (path) => {
  const options = { paths: win32, isChosen: () => true };
  expect(() => resolveReference('C:\\a.segue.json', path, options)).toThrow('network path');
});

it.each(NEAR_MISSES)('keeps %s on the project’s own drive', (reference) => {
  expect(resolveReference('C:\\pets\\a.segue.json', reference, { paths: win32 })).toMatch(
    /^C:\\[^\\]/,
  );
});

it('lets a project on a share name its neighbours, but no other share', () => {
  const resolve = (reference) =>
    resolveReference('\\\\nas\\pets\\a\\a.json', reference, { paths: win32 });
  expect([resolve('a.scp'), resolve('../../../../host/x')]).toEqual([
    '\\\\nas\\pets\\a\\a.scp',
    '\\\\nas\\pets\\host\\x',
  ]);
});

it.each([...SHARES, ...NEAR_MISSES])(
  'seeks %s of an LNZ or a sound list only below its folder',
  (path) => {
    const steps = foldersIn(path);
    expect(steps.join('/')).toContain('host');
    expect(steps.filter((step) => !/^[\w?]+$/.test(step))).toEqual([]);
  },
);

it.each([...SHARES, '%5C%5Chost%5Cshare%5Cx', 'file://host/share/x'])(
  'never asks for a model’s buffer or image at %s',
  async (uri) => {
    const asked = [];
    const model = new Tiny().slide('walk').with((json) => (json.images = [{ uri: `${uri}.png` }]));
    const read = async (path) => (asked.push(path), 'missing');
    const { findings } = await readBytes(model.gltf(uri), read);
    expect([asked, findings.map(({ code }) => code)]).toEqual([
      [],
      ['path-outside', 'path-outside'],
    ]);
  },
);

it.each([
  ...SHARES,
  '',
  '.',
  '..',
  '../x',
  'a/../../x',
  '..\\x',
  'a\\..\\..\\x',
  '/x',
  'C:\\x',
  'c:/x',
  'a\0',
])('gives no path to write for the name %j', (name) =>
  expect(() => pathBelow('out', name)).toThrow('would not be inside out'),
);
