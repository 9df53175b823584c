import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { readResources } from '../../formats/pe/resources.ts';
import { replaceResource } from '../../formats/pe/rewrite.ts';
import { hashOf } from '../../main/files/disk.ts';
import { cli, folderWith } from '../e2e/editor.ts';
import { wine } from '../e2e/host.ts';
import { REAL_DATA, REPOSITORY } from '../support/data.ts';
import { ORANGE_SHORTHAIR, breedScp } from '../support/install.ts';

const DORMOUSE = join(REPOSITORY, 'samples/dormouse/Dormouse.cat');

/** The hash of each resource, by type, name and language, as the Windows loader gives them. */
async function loaded(path) {
  const [image, data] = await Promise.all(
    ['image', 'data'].map((how) => wine.tool('read-resources', how, path).ended),
  );
  expect([image.code, data.code], path).toEqual([0, 0]);
  expect(image.stdout === data.stdout).toBe(true);
  const rows = image.stdout
    .split('\r\n')
    .slice(0, -1)
    .map((line) => line.split('\t'));
  return Object.fromEntries(
    rows.map((row) => [row.slice(0, 3).join('/'), hashOf(Buffer.from(row[3], 'hex'))]),
  );
}

for (const [source, scp] of [
  [DORMOUSE, 'DM'],
  [ORANGE_SHORTHAIR, 'OR'],
])
  it.skipIf(!existsSync(source))(
    `reads every resource of ${basename(source)} after its SCP has shrunk, and after it has grown`,
    async () => {
      const folder = folderWith(source);
      const path = join(folder, basename(source));
      const before = await loaded(path);
      const key = Object.keys(before).find((name) => name.startsWith(`SCP/${scp}/`));
      const long = Array.from({ length: 90_000 }, (_, index) => `frame ${index % 200}`);
      for (const steps of ['frame 1', long.join('\n    ')]) {
        const bytes = breedScp(steps);
        writeFileSync(join(folder, 'new.scp'), bytes);
        await cli(folder, 'inject', path, 'new.scp', '--force');
        expect(await loaded(path)).toEqual({ ...before, [key]: hashOf(bytes) });
      }
      expect(readFileSync(path).length).toBeGreaterThan(readFileSync(source).length);
    },
  );

const OTHERS = ['Auto-rolling Mouse.toy', 'Nosepest.clo'].map((name) =>
  join(REAL_DATA, 'petz/game', name),
);

for (const source of [DORMOUSE, ORANGE_SHORTHAIR, ...OTHERS])
  it.skipIf(!existsSync(source))(
    `finds in ${basename(source)} what Segue does, also once its first, middle or last resource has grown`,
    async () => {
      const folder = folderWith(source);
      const file = { name: source, bytes: readFileSync(source) };
      const resources = readResources(file);
      const keyOf = ({ type, name, language }) => [type, name, language].join('/');
      const before = Object.fromEntries(resources.map((one) => [keyOf(one), hashOf(one.bytes)]));
      expect(await loaded(join(folder, basename(source)))).toEqual(before);
      for (const target of [0, resources.length >> 1, -1].map((index) => resources.at(index))) {
        const bytes = Buffer.concat([target.bytes, Buffer.alloc(70_001, 7)]);
        writeFileSync(join(folder, 'grown.dll'), replaceResource(file, target, bytes));
        expect(await loaded(join(folder, 'grown.dll'))).toEqual({
          ...before,
          [keyOf(target)]: hashOf(bytes),
        });
      }
    },
  );
