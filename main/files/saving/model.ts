import { dirname, extname } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeModel, saysSomething } from '../../../documents/model/codec.ts';
import { InputError } from '../../../engine/errors.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { isSidecarName } from '../../../formats/file-names.ts';
import { extensionOfCopy } from '../../../formats/identify/kind.ts';
import { decodeText, textOrNull } from '../../../formats/text.ts';
import { findIgnoringCase, hashOf, readIfPresent, readSource } from '../disk.ts';
import { pathBelow } from '../folder-bounds.ts';
import { modelKindAt } from '../identify.ts';
import { sidecarPathFor } from '../locate-model.ts';
import { projectPathFor } from '../locate.ts';
import { readResources } from '../model-files.ts';
import { referenceTo } from '../references.ts';
import type { PlannedFile } from '../writer/plan.ts';
import { planProject, requireFolderOf, type SavePlan, type SaveRequest } from './request.ts';

const CARRIAGE_RETURN = 13;

async function copiesOfModel(source: string, target: string): Promise<PlannedFile[]> {
  const extension = `.${extensionOfCopy(source, modelKindAt(source) ?? 'glb')}`;
  if (extname(target).toLowerCase() !== extension)
    throw new InputError(
      target,
      null,
      `the model is copied as it is, so the name has to end in ${extension}`,
    );
  const within = dirname(target);
  const { bytes: model } = await readSource(source, LIMITS.modelBytes);
  return [
    { path: target, contents: model, isNamed: true, within },
    ...(await readResources(source)).map(({ name, bytes }) => ({
      path: pathBelow(within, name),
      contents: bytes,
      within,
    })),
  ];
}

/** A sidecar stays in the encoding that it has on disk, and keeps every byte if its text is the same. */
async function encodedAsOnDisk(name: string, bytes: Uint8Array): Promise<Uint8Array> {
  const old = await readIfPresent(name);
  if (!old) return bytes;
  const text = decodeText({ name, bytes });
  if (text === textOrNull({ name, bytes: old })) return old;
  const encoding = getBOMEncoding(old);
  if (!encoding) return bytes;
  const whole = `\ufeff${bytes.includes(CARRIAGE_RETURN) ? text.replaceAll('\n', '\r\n') : text}`;
  if (encoding === 'utf-8') return Buffer.from(whole);
  const littleEndian = Buffer.from(whole, 'utf16le');
  return encoding === 'utf-16le' ? littleEndian : littleEndian.swap16();
}

/** A model's sidecar and project, and under a new name the model too. `source` is where the model is now. */
export async function planModelSave(
  request: Pick<
    SaveRequest,
    'path' | 'bytes' | 'project' | 'projectPath' | 'expected' | 'unedited'
  >,
  source: string,
): Promise<SavePlan> {
  const { project, expected, unedited } = request;
  const modelPath = isSidecarName(request.path) ? source : request.path;
  const path = isSidecarName(request.path) ? request.path : await sidecarPathFor(modelPath);
  const projectPath = request.projectPath ?? (await projectPathFor(modelPath));
  await requireFolderOf(path);
  const bytes = await encodedAsOnDisk(path, request.bytes);
  const { model } = decodeModel({ name: path, bytes }, project);
  const [hasSidecar, hasProject] = [
    await findIgnoringCase(path),
    await findIgnoringCase(projectPath),
  ];

  const files = modelPath === source ? [] : await copiesOfModel(source, modelPath);
  const hashes = { controller: '', project: expected?.project ?? null };
  if (hasSidecar && unedited?.controller) {
    hashes.controller = unedited.controller;
    // A Blockbench model holds its own loop flags, so it gets a sidecar only for something to say.
  } else if (hasSidecar || modelKindAt(source) !== 'bbmodel' || model?.entries.length !== 0) {
    files.push({ path, contents: bytes, readAs: expected?.controller, within: dirname(path) });
    hashes.controller = hashOf(bytes);
  }
  // Under a new name, a project that is there would pass for the copy's, so even an empty one takes its place.
  const needsProject =
    project && (saysSomething(project) || (expected ? expected.project : hasProject));
  if (needsProject && !(hasProject && unedited?.project)) {
    const named = { ...project, model: referenceTo(modelPath, projectPath) };
    const projectFile = planProject(projectPath, named, request);
    files.push(projectFile);
    hashes.project = hashOf(projectFile.contents);
  }
  return {
    files,
    saved: { path, projectPath, parentPath: null, framesPath: null, modelPath, hashes },
  };
}
