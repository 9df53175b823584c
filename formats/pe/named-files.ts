import { latin1Text, type SourceFile } from '../binary.ts';
import { DIRECTORY, readHeaders, sectionOf } from './headers.ts';

/** A breed's code and data are a few pages; a larger section is a program's, and is read only so far. */
const SEARCHED_BYTES = 1024 * 1024;

/** The SCPs that a file's own code loads, such as `\ptzfiles\cat\cat.scp`, read as plain text. */
export function scpPathsNamedIn(file: SourceFile): string[] {
  const headers = readHeaders(file);
  const resources = sectionOf(headers, DIRECTORY.resources);
  const paths = headers.sections
    .filter((section) => section !== resources)
    .flatMap(({ offset, size }) =>
      latin1Text(file.bytes.subarray(offset, offset + Math.min(size, SEARCHED_BYTES))).split(
        /[^ -~]/,
      ),
    )
    .filter((text) => text.length <= 260 && /\w\.scp$/i.test(text));
  return [...new Set(paths)];
}
