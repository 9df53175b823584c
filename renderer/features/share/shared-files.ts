import { fromBase64 } from '@exodus/bytes/base64.js';
import type { SourceFile } from '../../../formats/binary.ts';
import { baseName } from '../../../formats/file-names.ts';
import { writeNamed } from '../../files/in-the-way.ts';
import { pickPath } from '../../files/pick.tsx';
import { answer, api } from '../../scope/api.ts';
import { notify } from '../../scope/notices.ts';
import { inThisScope } from '../../scope/scope.ts';

/** Null if the user backs out. */
export async function pickSharedFile(title: string): Promise<SourceFile | null> {
  const path = await inThisScope(
    pickPath({ mode: 'open', title, extensions: ['yml', 'yaml', 'txt', 'patch'] }),
  );
  if (!path) return null;
  const { base64 } = await inThisScope(answer(api.files.read.$post({ json: { path } })));
  return { name: path, bytes: fromBase64(base64) };
}

export async function saveSharedFile(
  title: string,
  stem: string,
  extension: string,
  bytes: Uint8Array,
): Promise<void> {
  const name = `${stem.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'untitled'}.${extension}`;
  const path = await pickPath({
    mode: 'save',
    title,
    extensions: [extension],
    suggestedName: name,
  });
  if (path && (await writeNamed(path, bytes))) notify(`Wrote ${baseName(path)}.`);
}
