import type { Resource } from './resources.ts';

const escape = (character: string): string =>
  `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`;

/**
 * The game turns `\ptzfiles\cat\or\or.scp` into the resource SCP/OR. This goes the other way,
 * to `OR.scp`. Whatever could not be part of a file's name is escaped.
 */
export function fileNameOf({ type, name }: Pick<Resource, 'type' | 'name'>): string {
  return `${name}.${String(type).toLowerCase()}`.replace(/[/\\:%\p{Cc}]/gu, escape);
}
