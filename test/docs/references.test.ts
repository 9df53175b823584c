import { expect, it } from 'vitest';
import { PROBLEM_CODES } from '../../engine/checks/problem.ts';
import { segue } from '../support/command-line.ts';
import { PAGES, proseOf } from './pages.ts';

const flagsIn = (text: string) => [...new Set(text.match(/(?<![\w-])--[a-z][a-z-]*/g))].sort();

async function helpOf(...command: string[]) {
  const { stdout } = await segue(...command, '--help');
  const listed = stdout.split('Commands:')[1]?.match(/(?<=^ {2})(?!help)[a-z]+/gm) ?? [];
  const helps = [{ command, stdout }];
  for (const name of listed) helps.push(...(await helpOf(...command, name)));
  return helps;
}

it('documents every command and option, and mentions none that does not exist', async () => {
  const [helps, page] = [await helpOf(), proseOf('docs/command-line.md')];
  const usages = [...page.matchAll(/^\| `(.*?)`/gm)].map(([, usage]) => usage.split(/\W+/));
  const kinds = /choices:([^)]*)/.exec(
    helps.find(({ command }) => command[0] === 'export').stdout,
  )[1];
  const commands = [
    ...helps.slice(1).map(({ command }) => command),
    ...kinds.match(/\w+/g).map((kind) => ['export', kind]),
  ];
  const isListed = ([name, below = name]) =>
    usages.some((words) => words[0] === name && words.includes(below));
  expect(commands.filter((command) => !isListed(command))).toEqual([]);

  const flags = flagsIn(helps.map(({ stdout }) => stdout).join('\n'));
  expect(flagsIn(page)).toEqual(flags);

  const mentions = PAGES.flatMap(
    (one) => proseOf(one).match(/(?<=`segue )[a-z]+(?=[ `])[^`]*/g) ?? [],
  );
  const unknown = mentions.filter(
    (text) =>
      !isListed([text.split(' ')[0]]) || flagsIn(text).some((flag) => !flags.includes(flag)),
  );
  expect(unknown).toEqual([]);
}, 180_000);

it('lists every problem code with its severity, and no other', () => {
  const rows = [...proseOf('docs/problems.md').matchAll(/^\| (`.*?) +\| (\w+) /gm)];
  const listed = rows.flatMap(([, codes, severity]) =>
    codes.match(/[\w-]+/g).map((code) => [code, severity]),
  );
  expect(Object.fromEntries(listed)).toEqual(PROBLEM_CODES);
});
