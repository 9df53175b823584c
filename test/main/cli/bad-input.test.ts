import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { controllerFile, segue } from '../../support/command-line.ts';
import { SAMPLE, sourceAt } from '../../support/creatures.ts';
import { temporaryFolder } from '../../support/folders.ts';

function truncated(): string {
  const path = join(temporaryFolder(), 'cut.scp');
  writeFileSync(path, sourceAt(SAMPLE).bytes.slice(0, 500));
  return path;
}

it.each<[string, () => string[], RegExp]>([
  ['a missing file', () => ['inspect', join(temporaryFolder(), 'no.scp')], /no\.scp: no such file/],
  ['a folder', () => ['check', temporaryFolder()], /a folder, not a file/],
  ['a truncated file', () => ['routes', truncated(), '--json'], /cut\.scp: byte 78 .*cut short/],
  [
    'a mistake in text',
    () => ['check', controllerFile('actoin 0')],
    /tiny\.scp\.txt: line 5, column 1: .*"action"/,
  ],
  [
    'an unknown state',
    () => ['route', SAMPLE, '--from', 'runing', '--to', '1'],
    /mouse\.scp: --from: .*Did you mean "running"/,
  ],
  [
    'an unknown action',
    () => ['trace', SAMPLE, '--from', '7', '--push', '1,99'],
    /--push: there is no action "99"/,
  ],
  [
    'a script past the last',
    () => ['trace', SAMPLE, '--from', '7', '--push', '43', '--script', '6'],
    /has 6 scripts/,
  ],
  ['a route to nowhere', () => ['route', SAMPLE, '--from', '7'], /--to STATE or --action/],
  ['an unknown rule', () => ['routes', SAMPLE, '--rule', 'best'], /flagged, any/],
  [
    'an output of no known kind',
    () => ['convert', SAMPLE, join(temporaryFolder(), 'a.bin')],
    /a\.bin: .*\.scp or \.scp\.txt/,
  ],
  ['an unknown command', () => ['rout'], /no such command/],
])('%s exits with 2 and one line on standard error', async (_, args, message) => {
  const { code, stdout, stderr } = await segue(...args());
  expect({ code, stdout, lines: stderr.trimEnd().split('\n') }).toEqual({
    code: 2,
    stdout: '',
    lines: [expect.stringMatching(message)],
  });
});

it('--help is no failure', async () => {
  expect(await segue('--help')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('trace'),
  });
});
