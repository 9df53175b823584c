import { Document, visit, isScalar } from 'yaml';
import * as z from 'zod';
import { InputError } from '../../engine/errors.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { decodeText, encodeText } from '../../formats/text.ts';
import { UnreadableYaml, parseYaml } from '../fmm/species/parse.ts';
import type { Tree } from '../fmm/species/tree.ts';

/** Every value is read as text, so that a title such as "no" stays one. These make numbers of some. */
export const wholeNumber = z
  .string()
  .regex(/^\d{1,9}$/, 'expected a whole number')
  .transform(Number);
export const numberKey = z.string().regex(/^(0|[1-9]\d{0,8})$/, 'expected a number as the key');

function valueOf(tree: Tree): unknown {
  if (tree.kind === 'scalar') return tree.source;
  if (tree.kind === 'list') return tree.items.map(valueOf);
  const keys = new Set<string>();
  for (const { key, line } of tree.entries)
    if (keys.size === keys.add(key).size) throw new UnreadableYaml(line, `"${key}" is there twice`);
  return Object.fromEntries(tree.entries.map(({ key, value }) => [key, valueOf(value)]));
}

function lineAt(tree: Tree, [key, ...rest]: readonly PropertyKey[]): number {
  const below =
    tree.kind === 'map'
      ? tree.entries.find((entry) => entry.key === key)?.value
      : tree.kind === 'list'
        ? tree.items[Number(key)]
        : undefined;
  return below ? lineAt(below, rest) : tree.line;
}

const VERSION = '1';
const markOf = (kind: string): string => `segue-${kind.replace(' ', '-')}`;

/** Reads a file that people pass around, whose first key says what `kind` it is. */
export function readShared<Value>(file: SourceFile, kind: string, schema: z.ZodType<Value>): Value {
  const mark = markOf(kind);
  try {
    const { entries } = parseYaml(decodeText(file), { name: kind, example: `${mark}: ${VERSION}` });
    const version = entries.find(({ key }) => key === mark);
    if (!version)
      throw new UnreadableYaml(1, `this is not a ${kind}: it lacks the line "${mark}: ${VERSION}"`);
    if (valueOf(version.value) !== VERSION)
      throw new UnreadableYaml(version.line, `this ${kind} needs a newer version of Segue`);
    const top: Tree = {
      kind: 'map',
      line: 1,
      entries: entries.filter((entry) => entry !== version),
    };
    const { data, error } = schema.safeParse(valueOf(top), {
      error: ({ input }) =>
        input === undefined ? 'it is missing' : input === '' ? 'it is empty' : undefined,
    });
    if (!error) return data;
    const [issue] = error.issues;
    const path = [
      ...(issue?.path ?? []),
      ...(issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : []),
    ];
    throw new UnreadableYaml(lineAt(top, path), `${path.join('.')}: ${issue?.message}`);
  } catch (error) {
    throw error instanceof UnreadableYaml
      ? new InputError(file.name, `line ${error.line}`, error.message)
      : error;
  }
}

/** Leaves out what is empty, and keeps short lists of numbers on one line. */
export function writeShared(kind: string, value: object): Uint8Array {
  const isEmpty = (part: unknown): boolean =>
    typeof part === 'object' &&
    part !== null &&
    Object.values(part).every((inner) => inner === undefined || isEmpty(inner));
  const document = new Document(
    { [markOf(kind)]: Number(VERSION), ...value },
    (_key, part: unknown) => (isEmpty(part) ? undefined : part),
    { aliasDuplicateObjects: false },
  );
  visit(document, {
    Seq(_key, list) {
      list.flow = list.items.every((item) => isScalar(item) && typeof item.value === 'number');
    },
    Pair(_key, { key }) {
      if (isScalar(key) && numberKey.safeParse(key.value).success) key.value = Number(key.value);
    },
  });
  return encodeText(document.toString({ lineWidth: 0, flowCollectionPadding: false }));
}
