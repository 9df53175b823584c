import { latin1Text, type SourceFile } from '../binary.ts';
import { isBlockbenchName, isModelName } from '../file-names.ts';
import { looksLikeGameFile } from '../pe/headers.ts';
import { SIGNATURE } from '../scp/envelope.ts';
import { TEXT_FORMAT } from '../script/controller-text.ts';
import { COMMENT_MARK } from '../script/tokens.ts';
import { startOf } from './file-start.ts';

/** Each kind but a game file is spelt as its usual extension. */
export type ModelKind = 'glb' | 'gltf' | 'bbmodel';
export type FileKind = ModelKind | 'scp' | 'scp.txt' | 'game file';

const CONTROLLER_TEXT = new RegExp(
  `^(?:\\s|(?:${COMMENT_MARK})[^\\r\\n]*[\\r\\n])*${TEXT_FORMAT}[ \\t]+\\d`,
  'i',
);

/** Writers order their keys as they like, and the first one's value may fill all that is read. */
const GLTF_KEYS = ['asset', 'accessors', 'bufferViews', 'buffers', 'extensionsUsed', 'meshes'];

/**
 * Which of the files that Segue opens this is, by its content. Null for any other, and for those
 * that only their name marks: a project, a sidecar, a species or a module.
 */
export function kindOf(file: SourceFile): FileKind | null {
  const signature = latin1Text(file.bytes.subarray(0, SIGNATURE.length));
  if (signature === SIGNATURE) return 'scp';
  if (looksLikeGameFile(file.bytes)) return 'game file';
  if (signature.startsWith('glTF')) return 'glb';
  // Blockbench compresses its automatic backups.
  if (signature.startsWith('<lz>')) return 'bbmodel';
  const { text, keys } = startOf(file);
  if (
    keys.includes('outliner') ||
    (keys.includes('meta') && /"(model_format|format_version)"/.test(text))
  )
    return 'bbmodel';
  if (keys.some((key) => GLTF_KEYS.includes(key))) return 'gltf';
  return CONTROLLER_TEXT.test(text) ? 'scp.txt' : null;
}

/** Where the content is no kind that Segue knows, the name decides, so that its reader can say what is wrong. */
export function modelKindOf(file: SourceFile): ModelKind | null {
  const kind = kindOf(file);
  if (kind === 'glb' || kind === 'gltf' || kind === 'bbmodel') return kind;
  if (kind !== null || !isModelName(file.name)) return null;
  return isBlockbenchName(file.name) ? 'bbmodel' : 'gltf';
}

/** The extension for a copy of a model: its own if that suits its content, and otherwise the usual one. */
export function extensionOfCopy(path: string, kind: ModelKind): string {
  const suits = isModelName(path) && isBlockbenchName(path) === (kind === 'bbmodel');
  return suits ? path.replace(/^.*\./s, '').toLowerCase() : kind;
}
