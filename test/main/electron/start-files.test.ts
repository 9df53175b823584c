import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { filesIn, handoverSchema } from '../../../main/electron/start-files.ts';

const FOLDER = resolve('work');
const inFolder = (name: string) => resolve(FOLDER, name);

it('leaves out the executable, switches and an unpackaged app’s folder', () => {
  const files = [inFolder('a.scp')];
  expect(filesIn(['segue', '--no-sandbox', 'a.scp'], FOLDER, true)).toEqual(files);
  expect(filesIn(['electron', '--inspect=0', '.', 'a.scp'], FOLDER, false)).toEqual(files);
});

it('takes a file’s URL for its path, and survives a broken one', () => {
  const path = inFolder('my cat é.scp');
  expect(filesIn(['segue', pathToFileURL(path).href], resolve('other'), true)).toEqual([path]);
  expect(filesIn(['segue', 'file:///%zz'], FOLDER, true)).toHaveLength(1);
});

it('takes no files from a second instance that sent none', () => {
  expect(handoverSchema.parse({ files: ['a.scp'] }).files).toEqual(['a.scp']);
  expect(handoverSchema.parse(null).files).toEqual([]);
});
