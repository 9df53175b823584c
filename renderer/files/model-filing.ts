import { toBase64 } from '@exodus/bytes/base64.js';
import { pathToReopen, subjectOf } from '../../documents/paths.ts';
import { baseName, stemOf } from '../../formats/file-names.ts';
import { extensionOfCopy } from '../../formats/identify/kind.ts';
import { currentDocument } from '../scope/document.ts';
import type { OpenFile } from '../scope/file.ts';
import { bytesFor, projectFor } from './contents.ts';
import { findModel } from './lost-model.ts';
import { pickPath } from './pick.tsx';
import type { Place } from './write-document.ts';

export async function placeOfModel(file: OpenFile, firstFolder?: string): Promise<Place | null> {
  const [document, opened] = [currentDocument(), subjectOf(file)];
  const modelPath = await findModel(opened, {
    base64: toBase64(bytesFor(document, file)),
    project: projectFor(document, file),
  });
  if (!modelPath) return null;
  const extension = extensionOfCopy(modelPath, file.modelKind ?? 'glb');
  const path = await pickPath(
    {
      mode: 'save',
      title: 'Save a copy of the model, with its clip settings',
      extensions: [extension],
      suggestedName: `${baseName(stemOf(modelPath === opened ? pathToReopen(file) : modelPath))}.${extension}`,
    },
    firstFolder,
  );
  if (path === opened && modelPath === opened && !file.isCopy)
    return { path: file.path, isOwn: true };
  return path === null ? null : { path, isOwn: false, modelPath };
}
