import type { Resource } from './resources.ts';

/** Only pickers and labels go by these. A game file is recognised by its content. */
export const GAME_EXTENSIONS = ['cat', 'dog', 'toy', 'clo', 'env', 'dll', 'exe'];

export function isGameFileName(name: string): boolean {
  return GAME_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(`.${extension}`));
}

/** What a game file with no SCP is, as far as its name tells, and what to open instead. */
export function describeWithoutScp(name: string): string {
  const what = /\.env$/i.test(name)
    ? 'a playscene'
    : /\.clo$/i.test(name)
      ? 'clothing'
      : 'a program or game file';
  return `this is ${what}, and it holds no SCP. Open a breed (.cat or .dog), or a toy that moves by one`;
}

export interface NamedResource extends Resource {
  fileName: string;
}

function escape(character: string): string {
  return `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
}

/**
 * The game turns `\ptzfiles\cat\or\or.scp` into the resource SCP/OR. This goes the other way, to
 * `OR.scp`. The same name in a second language becomes `OR@1031.scp`.
 */
export function withFileNames(resources: readonly Resource[]): NamedResource[] {
  const taken = new Set<string>();
  return resources.map((resource) => {
    const named = (stem: string): string =>
      `${stem}.${String(resource.type).toLowerCase()}`.replace(/[/\\:%\p{Cc}]|\.$/gu, escape);
    const plain = named(String(resource.name));
    const isTaken = taken.has(plain.toLowerCase());
    taken.add(plain.toLowerCase());
    return {
      ...resource,
      fileName: isTaken ? named(`${resource.name}@${resource.language}`) : plain,
    };
  });
}

/** Letter case is ignored, unless it is all that tells two apart. */
export function resourceNamed(
  resources: readonly NamedResource[],
  wanted: string,
): NamedResource | undefined {
  return (
    resources.find(({ fileName }) => fileName === wanted) ??
    resources.find(({ fileName }) => fileName.toLowerCase() === wanted.toLowerCase())
  );
}

export function isOfType({ type }: Pick<Resource, 'type'>, wanted: string): boolean {
  return String(type).toLowerCase() === wanted;
}

/** `dir/x.cat/OR.scp` gives `dir/x.cat.OR`: the stem of what is kept beside the game file. */
export function stemBesideGameFile(resourcePath: string): string {
  return resourcePath.replace(/[/\\]([^/\\]*)\.[^./\\]*$/, '.$1');
}

/** A path's last step; for a resource, with its game file: `x.cat › OR.scp`. */
export function labelOfPath(path: string): string {
  const [name = path, above = ''] = path.split(/[/\\]/).reverse();
  return isGameFileName(above) ? `${above} › ${name}` : name;
}
