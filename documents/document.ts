import type { Problem } from '../engine/checks/problem.ts';
import type { ControllerDocument } from '../engine/controller/document.ts';
import type { SourceFile } from '../formats/binary.ts';
import type { ControllerFormat } from '../formats/file-names.ts';
import type { Project } from '../formats/project/project.ts';
import type { ScpEnvelope } from '../formats/scp/envelope.ts';
import type { FileComments } from '../formats/script/controller-text.ts';
import type { Behavior, Scenario } from '../runtime/behavior/model.ts';
import type { ModelSettings } from '../runtime/clips/settings.ts';
import type { LuaPet } from '../targets/fmm/lua-pet.ts';
import type { ModuleSource } from '../targets/fmm/simulation/module.ts';

/** A Petz controller: an SCP, its text, or one inside a game file. */
export interface ScpDocument extends ControllerDocument {
  readonly kind: 'scp';
}

/** A controller over a model's clips. Its own file is the model's sidecar. */
export interface ModelDocument extends ControllerDocument {
  readonly kind: 'model';
  model: ModelSettings;
}

/** A species and its Lua modules, which play the model's animations with no controller. */
export interface PetDocument {
  readonly kind: 'pet';
  readonly pet: LuaPet;
  readonly scenarios: readonly Scenario[];
}

/** What is open in a tab, or given to a command. Other code asks what it can do, and not which of these it is. */
export type SegueDocument = ScpDocument | ModelDocument | PetDocument;

/**
 * - `controller`: states, actions and a behavior graph to edit.
 * - `frames`: a Petz creature's frames, look, sounds and species.
 * - `model`: a 3D model on the stage.
 * - `clips`: that model's clip settings to edit.
 * - `modules`: Lua modules to edit.
 */
export type Capability = 'controller' | 'frames' | 'model' | 'clips' | 'modules';

/** What a document's own file holds that the editor does not edit, kept for writing it back. */
export interface Encoding {
  /** A model's own file is never written, so for a model it is the sidecar that is encoded. */
  format: ControllerFormat | 'sidecar' | 'species';
  /** The sidecar's text as it was read. */
  sidecar?: string;
  envelope: ScpEnvelope;
  comments: FileComments;
  hasWindowsLineEnds?: boolean;
}

export type Decoded<Own = SegueDocument> = Own & { encoding: Encoding };

/** What the sandbox needs to know of whatever runs in it. */
export type Sandbox = Pick<Behavior, 'variables' | 'scenarios'>;

/** A document's own file and its project, as they were last read or written. */
export interface OwnFiles {
  path: string;
  encoding: Encoding;
  project: Project | null;
  /** The game file that `path` leads into. */
  gameFile?: string | null;
}

/** All that differs between the kinds of document. */
export interface DocumentTraits<Own> {
  capabilities: readonly Capability[];
  decode(file: SourceFile, project: Project | null, modules: readonly ModuleSource[]): Decoded<Own>;
  /** The bytes of its own file. */
  encode(document: Own, encoding: Encoding): Uint8Array;
  /** `base`, with all of the document that its own file cannot hold. */
  projectOf(document: Own, base: Project | null): Project;
  /** The document with one of its files as it was, and all else as it is. */
  withOldFile(document: Own, own: OwnFiles, old: SourceFile): Decoded<Own>;
  withOldProject(document: Own, own: OwnFiles, old: Project): Own;
  /** What is wrong with its own file as that is on disk, beyond what the document shows. */
  findingsIn?(file: SourceFile): readonly Problem[];
  /** Undefined while it has nothing to run. */
  sandboxOf(document: Own): Sandbox | undefined;
  withScenarios(document: Own, scenarios: readonly Scenario[]): Own;
  /** Undefined without a model. */
  clipSettingsOf(document: Own): ModelSettings | undefined;
  /** What it is made of, for the status bar: "3 states". */
  totalsOf(document: Own): string[];
}
