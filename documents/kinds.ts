import { NO_GRAPHS, type ControllerDocument } from '../engine/controller/document.ts';
import type { SourceFile } from '../formats/binary.ts';
import type { Project } from '../formats/project/project.ts';
import type { ModelSettings } from '../runtime/clips/settings.ts';
import { sameItems } from '../runtime/common/collections.ts';
import type { LuaPet } from '../targets/fmm/lua-pet.ts';
import type { ModuleSource } from '../targets/fmm/simulation/module.ts';
import type {
  Capability,
  Decoded,
  DocumentTraits,
  Encoding,
  Sandbox,
  SegueDocument,
} from './document.ts';
import { edited } from './graphs.ts';
import { MODEL_TRAITS } from './model/traits.ts';
import { kindOfName } from './paths.ts';
import { PET_TRAITS } from './pet/traits.ts';
import { SCP_TRAITS } from './scp/traits.ts';

const TRAITS: {
  [Kind in SegueDocument['kind']]: DocumentTraits<Extract<SegueDocument, { kind: Kind }>>;
} = {
  scp: SCP_TRAITS,
  model: MODEL_TRAITS,
  pet: PET_TRAITS,
};

export function traitsOf({ kind }: SegueDocument): DocumentTraits<SegueDocument> {
  return TRAITS[kind];
}

export function hasCapability(document: SegueDocument, capability: Capability): boolean {
  return traitsOf(document).capabilities.includes(capability);
}

/** Reads an SCP, its text, a model's sidecar or a species with its modules, together with what its project adds. */
export function decodeDocument(
  file: SourceFile,
  project: Project | null,
  modules: readonly ModuleSource[] = [],
): Decoded {
  return TRAITS[kindOfName(file.name)].decode(file, project, modules);
}

export function encodeDocument(document: SegueDocument, encoding: Encoding): Uint8Array {
  return traitsOf(document).encode(document, encoding);
}

export function projectOf(document: SegueDocument, base: Project | null): Project {
  return traitsOf(document).projectOf(document, base);
}

export function sandboxOf(document: SegueDocument): Sandbox | undefined {
  return traitsOf(document).sandboxOf(document);
}

export function clipSettingsOf(document: SegueDocument): ModelSettings | undefined {
  return traitsOf(document).clipSettingsOf(document);
}

/** Its controller and behavior. Those of a document that has none are empty. */
export function graphsOf(document: SegueDocument): ControllerDocument {
  return document.kind === 'pet' ? NO_GRAPHS : document;
}

export function withGraphs(
  document: SegueDocument,
  change: (graphs: ControllerDocument) => ControllerDocument,
): SegueDocument {
  return document.kind === 'pet' ? document : edited(document, change);
}

export function petOf(document: SegueDocument): LuaPet | null {
  return document.kind === 'pet' ? document.pet : null;
}

/** A pet's files, with the modules as the document has them now. */
export function withModulesOf<Files>(document: SegueDocument, files: Files): Files {
  return document.kind === 'pet' ? { ...files, modules: document.pet.modules } : files;
}

export function withPet(document: SegueDocument, change: (pet: LuaPet) => LuaPet): SegueDocument {
  if (document.kind !== 'pet') return document;
  const pet = change(document.pet);
  return pet === document.pet ? document : { ...document, pet };
}

// Each of a document's two files can be saved, reloaded or restored without the other.

export function sameOwnFile(one: SegueDocument, other: SegueDocument, encoding: Encoding): boolean {
  return sameItems(encodeDocument(one, encoding), encodeDocument(other, encoding));
}

export function sameProject(one: SegueDocument, other: SegueDocument): boolean {
  return JSON.stringify(projectOf(one, null)) === JSON.stringify(projectOf(other, null));
}
