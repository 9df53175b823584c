import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../support/data.ts';
import { PAGES, proseOf } from './pages.ts';

function linksOn(page: string) {
  const prose = proseOf(page).replace(/`.*?`/g, '');
  return [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
    target: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));
}

/** As GitHub makes them. */
function anchorsOn(page: string): string[] {
  return [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

it('links only to files and headings that exist', () => {
  const broken = PAGES.flatMap((page) =>
    linksOn(page)
      .filter(
        ({ target, anchor }) =>
          !existsSync(join(REPOSITORY, target)) || (anchor && !anchorsOn(target).includes(anchor)),
      )
      .map(({ target, anchor }) => `${page} → ${target}${anchor ? `#${anchor}` : ''}`),
  );
  expect(broken).toEqual([]);
});

it('reaches every page from the README', () => {
  const linked = ['README.md', ...linksOn('README.md').map(({ target }) => target)];
  expect(PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});

it('shows every picture that it carries', () => {
  const shown = PAGES.flatMap(linksOn).map(({ target }) => target);
  const pictures = readdirSync(join(REPOSITORY, 'docs', 'pictures'));
  expect(pictures.filter((name) => !shown.includes(`docs/pictures/${name}`))).toEqual([]);
});
