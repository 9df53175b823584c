import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Marked, type Token } from 'marked';
import { getHeadingList, gfmHeadingId } from 'marked-gfm-heading-id';

const ROOT = join(import.meta.dirname, '..');
const DOCS = join(ROOT, 'docs');
const CONTENTS = 'README.md';

const pageOf = (name: string): string => name.replace(CONTENTS, 'index.md').replace('.md', '.html');

/** The built manual is one flat folder. What lies outside docs/ is not in it, so such a link becomes its text. */
function relink(token: Token): void {
  if (token.type !== 'link' && token.type !== 'image') return;
  const href = token.href as string;
  if (href.startsWith('../')) token.type = 'text';
  else token.href = pageOf(basename(href));
}

const markdown = new Marked(gfmHeadingId(), { walkTokens: relink });

interface Page {
  name: string;
  title: string;
  body: string;
  sections: { id: string; text: string }[];
}

function readPage(name: string): Page {
  const html = markdown.parse(readFileSync(join(DOCS, name), 'utf8'), { async: false });
  const headings = getHeadingList();
  // The editor links each problem to the row that starts with its code.
  const body =
    name === 'problems.md' ? html.replace(/<tr>(?=\s*<td><code>([\w-]+))/g, '<tr id="$1">') : html;
  const sections = headings.filter(({ level }) => level === 2);
  return { name: pageOf(name), title: headings[0]?.text ?? name, body, sections };
}

function htmlOf(page: Page, pages: readonly Page[]): string {
  const sections = page.sections.map(({ id, text }) => `<li><a href="#${id}">${text}</a></li>`);
  const entries = pages.map(({ name, title }) =>
    name === page.name
      ? `<li><a href="${name}" aria-current="page">${title}</a><ul>${sections.join('')}</ul></li>`
      : `<li><a href="${name}">${title}</a></li>`,
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} – Segue</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="manual.css">
<nav aria-label="Contents"><ul>${entries.join('')}</ul></nav>
<main>${page.body}</main>
</html>
`;
}

/** Turns docs/ into web pages that need no script and no network. They are listed as its README first links to them. */
export function buildManual(folder: string): void {
  const contents = readPage(CONTENTS);
  const placeOf = ({ name }: Page): number => contents.body.indexOf(`href="${name}"`);
  const pages = readdirSync(DOCS)
    .filter((name) => name.endsWith('.md'))
    .map(readPage)
    .sort((one, other) => placeOf(one) - placeOf(other));
  mkdirSync(folder, { recursive: true });
  for (const page of pages) writeFileSync(join(folder, page.name), htmlOf(page, pages));
  cpSync(join(DOCS, 'pictures'), folder, { recursive: true });
  for (const path of ['docs/creature.schema.json', 'scripts/manual.css', 'renderer/shell/icon.svg'])
    cpSync(join(ROOT, path), join(folder, basename(path)));
}
