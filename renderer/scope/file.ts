import { fromBase64 } from '@exodus/bytes/base64.js';
import type { Decoded, Encoding, SegueDocument } from '../../documents/document.ts';
import { decodeDocument, graphsOf } from '../../documents/kinds.ts';
import type { ControllerDocument, LabelledController } from '../../engine/controller/document.ts';
import type { Project } from '../../formats/project/project.ts';
import { isGameFileName } from '../../formats/pe/names.ts';
import type { OpenedFiles, SentController } from '../../main/api/file-routes.ts';
import type { Hashes } from '../../main/files/saving/request.ts';
import { useDocumentStore } from './document.ts';
import { currentScope, scopedStore, type Scope } from './scope.ts';

/** Where the document came from, and all that saving needs besides the document. */
export interface OpenFile {
  /** This opening of the file. Its unsaved edits are kept under it. */
  id: string;
  path: string;
  projectPath: string;
  framesPath: string | null;
  /** With it, `path` is the model's sidecar. */
  modelPath: string | null;
  modelKind?: OpenedFiles['modelKind'];
  /** With it, `path` is a species. Its modules are as they were read; the document has them as they are now. */
  pet?: OpenedFiles['pet'];
  /** The game file that `path` leads into. */
  gameFile: string | null;
  hashes: Hashes;
  isCopy: boolean;
  /** The project on disk cannot be read, and the file was opened without it. */
  hasBrokenProject?: boolean | undefined;
  encoding: Encoding;
  project: Project | null;
  /** The bytes on disk, and the document that they stand for. */
  onDisk: { bytes: Uint8Array; document: SegueDocument } | null;
}

export const useFile = scopedStore<{ file: OpenFile | null; changedOnDisk: string | null }>(() => ({
  file: null,
  changedOnDisk: null,
}));

export function currentFile(): OpenFile | null {
  return fileIn(currentScope());
}

/** The file of any tab, shown or not. */
export function fileIn(tab: Scope): OpenFile | null {
  return useFile.of(tab).getState().file;
}

export function updateFile(change: Partial<OpenFile>): void {
  useFile.setState(({ file }) => ({ file: file && { ...file, ...change } }));
}

export function isDirty({ document, saved } = useDocumentStore.getState()): boolean {
  return document !== saved;
}

export function decodeSent({ path, base64, project, pet }: SentController): Decoded {
  return decodeDocument({ name: path, bytes: fromBase64(base64) }, project, pet?.modules);
}

const speciesPaths = new WeakMap<LabelledController, string>();

export function decodeSpecies(sent: SentController): LabelledController {
  const { controller, labels } = graphsOf(decodeSent(sent));
  const species = { controller, labels };
  speciesPaths.set(species, sent.path);
  return species;
}

/** For when saving has copied a sample's species to the user's folder. */
export function moveSpecies({ parent }: ControllerDocument, path: string | null): void {
  if (parent && path) speciesPaths.set(parent, path);
}

/** The path goes with the species itself, so that undoing its choice also undoes the reference. */
export function speciesPathOf({ parent }: ControllerDocument): string | null {
  return (parent && speciesPaths.get(parent)) ?? null;
}

export function folderOf(path: string): string {
  return path.replace(/[^/\\]*$/, '');
}

/** For a resource, the folder that its game file is in. */
export function folderOnDisk(path: string): string {
  const above = folderOf(path).slice(0, -1);
  return folderOf(isGameFileName(above) ? above : path);
}

/** Counts the document's saves, for whatever follows each one. */
export const useSaves = scopedStore(() => ({ count: 0 }));
