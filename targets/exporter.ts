import type { Pet } from '../engine/ballz/look/figure.ts';
import type { Problem } from '../engine/checks/problem.ts';
import type { ControllerDocument } from '../engine/controller/document.ts';
import type { PlayRequest } from '../engine/controller/timeline.ts';
import type { RunSetup } from '../engine/sandbox/simulation.ts';
import type { SourceFile } from '../formats/binary.ts';
import type { TextFile } from '../formats/text.ts';
import type { Point } from '../runtime/behavior/world.ts';
import type { ClipSet } from '../runtime/clips/clip-set.ts';
import type { Surface } from '../runtime/clips/model.ts';
import type { Rig } from '../runtime/controller/interpreter.ts';
import type { Rule } from '../runtime/controller/routes.ts';
import type { PetCheck } from './fmm/check/check-pet.ts';
import type { LuaPet } from './fmm/lua-pet.ts';

export type DocumentKind = 'scp' | 'model' | 'pet';

/** What a take records: a route, or a run of the behavior. */
export type TakeSubject =
  | Pick<PlayRequest, 'from' | 'pushes' | 'seed' | 'choices' | 'inputs'>
  | (Pick<RunSetup, 'scenario' | 'guests'> & { ticks: number });

/** An open document, as the editor or the command line has it. What is slow to get is a function. */
export interface ExportSource {
  /** What the user opened, which errors name. It may be a project. */
  path: string;
  /** The model, the species or the SCP itself. */
  subjectPath: string;
  /** Its controller and behavior. A pet's are empty. */
  document: ControllerDocument;
  pet: LuaPet | null;
  rule: Rule;
  clips: ClipSet | null;
  /** The sidecar's text on disk, for its unknown keys and its layout. */
  sidecar: string | undefined;
  /** The model has no sidecar, so Segue has guessed which clips loop. */
  hasProposedLoops: boolean;
  /** What is wrong with the model's own file. */
  findings: readonly Problem[];
  /** The states that the editor is showing. */
  shown?: ReadonlyMap<number, Point> | undefined;
  modelFile: () => Promise<SourceFile>;
  /** The files that the model reads, each under its path from the model's folder. */
  modelResources: () => Promise<SourceFile[]>;
  /** A file of Segue's own build that an exported page needs. */
  webAsset: (name: string) => Promise<string>;
  surface: () => Promise<Surface>;
  /** The editor gives what its stage is playing, and the command line what its options say. */
  takeSubject: (options: OptionValues) => Promise<TakeSubject>;
  rig: () => Promise<Rig>;
  /** A Petz creature's frames and look. Null where the frames were not found. */
  figure: () => Promise<Pet | null>;
  soundNames: () => Promise<readonly (string | null)[]>;
  checkPet: (pet: LuaPet) => Promise<PetCheck>;
}

/** An option that is not given has its default, which may depend on the source. */
export type OptionValues = Readonly<
  Record<string, string | readonly string[] | boolean | undefined>
>;

export interface ExportOption {
  /** As Commander derives it from `flag`. */
  key: string;
  /** Without one, the option is only in the editor. */
  flag?: string;
  /** Without one, it is only on the command line. */
  label?: string;
  help: string;
  takes: readonly DocumentKind[];
  /** Text, a switch, or one of several values, each with its label. The first of those is the default. */
  type: 'text' | 'switch' | Readonly<Record<string, string>>;
}

/** How the user's changes to an earlier export are kept. `targets/merges.ts` has the functions. */
export const MERGE_KINDS = [
  'sidecar',
  'graph species',
  'species',
  'scene',
  'import settings',
  'theirs',
] as const;

export type MergeKind = (typeof MERGE_KINDS)[number];

/** The three texts of a file that both the user and Segue write to. */
export interface Versions extends Pick<ExportFile, 'settingIds' | 'sourceModel'> {
  name: string;
  /** What is there now, with the user's changes. */
  theirs: string;
  /** What this export makes. */
  ours: string;
  /** What the last export from the same source made, or null if there was none. */
  earlier: string | null;
}

export interface ExportFile extends TextFile {
  /** `text` is the file's bytes, in base64. */
  isBase64?: boolean | undefined;
  merges?: MergeKind | undefined;
  /** If the chosen folder lies in one that has a file of this name, this file goes there. */
  goesBeside?: string | undefined;
  /** For a graph's species: the id of the graph's own model, of which the species may name a copy. */
  sourceModel?: string | undefined;
  /** For a graph's species: each setting of the module, with the ids that it may have had in an earlier export. */
  settingIds?: Record<string, string[]> | undefined;
}

export interface Exported {
  files: ExportFile[];
  /** What the files cannot carry. */
  notes: string[];
  /** What is wrong with the source. With any, nothing is written. */
  errors: string[];
  /** Where only a part of the source is exported, which one. Another part's files are not this export's to replace. */
  part?: string | undefined;
}

export type MakeExport = (
  source: ExportSource,
  options: OptionValues,
) => Exported | Promise<Exported>;

/** One place that work goes to. The command line, the menus and the export dialog all come from these. */
export interface Exporter {
  /** The word after `segue export`. */
  id: string;
  /** As in "Export Clips…". */
  title: string;
  /** What it writes. */
  help: string;
  /** Where the files go, and what to do next. */
  advice: string;
  shortcut?: string;
  takes: readonly DocumentKind[];
  /** For a document with a controller: whether it has what is to be exported. */
  isReady?: (graphs: ControllerDocument) => boolean;
  options: readonly ExportOption[];
  /** Its files are named from the plugin's folder, wherever in that the user points. */
  isForPlugin?: boolean;
  /** Gives the function, which does no I/O, and throws an `InputError` for a source that it cannot take. */
  load: () => Promise<MakeExport>;
}

/** Undefined for an option that was not given, or is blank. */
export function textOption(options: OptionValues, key: string): string | undefined {
  const value = options[key];
  return (typeof value === 'string' && value.trim()) || undefined;
}
