import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from '../support/data.ts';

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;

export const textOf = (page: string) =>
  readFileSync(join(REPOSITORY, page), 'utf8').replaceAll('\r\n', '\n');

export const proseOf = (page: string) => textOf(page).replace(FENCED, '');

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(REPOSITORY, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The arguments of each `segue` line in a page's code blocks. */
export function commandsOn(page: string): string[][] {
  return [...textOf(page).matchAll(FENCED)]
    .flatMap(([, , block]) => block.split('\n'))
    .flatMap((line) => /^(?:npx )?segue(?= |$)(.*?)(?: +#.*)?$/.exec(line)?.[1] ?? [])
    .map((rest) => [...rest.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word));
}
