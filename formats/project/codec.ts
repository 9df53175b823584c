import { sameScript } from '../../engine/controller/diff.ts';
import type { LabelledController, Labels } from '../../engine/controller/document.ts';
import { findAction, type Action } from '../../engine/controller/model.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { hasComments } from '../../engine/controller/steps.ts';
import { latin1Text, type SourceFile } from '../binary.ts';
import { EMPTY_SIDECAR, writeSidecar } from '../clips/write.ts';
import { NEW_ENVELOPE, SIGNATURE, type ScpEnvelope } from '../scp/envelope.ts';
import { readScp } from '../scp/read.ts';
import { writeScp } from '../scp/write.ts';
import type { FileComments } from '../script/controller-text.ts';
import { parseController } from '../script/parse-controller.ts';
import { parseScript } from '../script/parse-script.ts';
import { printController } from '../script/print-controller.ts';
import { printScript } from '../script/print-script.ts';
import { decodeText, encodeText } from '../text.ts';
import { EMPTY_PROJECT } from './empty-project.ts';
import { formatOfName, isSidecarName, type ControllerFormat } from './file-names.ts';
import { decodeModelDocument, modelProjectOf } from './model-codec.ts';
import type { Project } from './project.ts';

/** What a controller file holds that the editor does not edit, kept for writing it back. */
export interface Encoding {
  /** A model's own file is never written, so for a model it is the sidecar that is encoded. */
  format: ControllerFormat | 'sidecar';
  /** The sidecar's text as it was read. */
  sidecar?: string;
  envelope: ScpEnvelope;
  comments: FileComments;
  hasWindowsLineEnds?: boolean;
}

export interface DecodedController extends LabelledController {
  encoding: Encoding;
}

const CARRIAGE_RETURN = 13;

/** Reads an SCP, its text or a model's sidecar, together with what its project adds. */
export function decodeController(file: SourceFile, project: Project | null): DecodedController {
  const { states, actions, clips }: Project = project ?? EMPTY_PROJECT;
  const labels: Labels = {
    states,
    actions: mapValues(actions, ({ commented: _, ...label }) => label),
    clips,
  };
  const lineEnds = file.bytes.includes(CARRIAGE_RETURN) && { hasWindowsLineEnds: true };
  if (isSidecarName(file.name)) {
    const text = { format: 'sidecar', sidecar: decodeText(file), ...lineEnds } as const;
    const encoding = { ...text, envelope: NEW_ENVELOPE, comments: {} };
    return { ...decodeModelDocument(file, project), labels, behavior: project?.behavior, encoding };
  }
  const isBinary = latin1Text(file.bytes.subarray(0, SIGNATURE.length)) === SIGNATURE;

  if (!isBinary && formatOfName(file.name) === 'text') {
    const { controller, labels: inText, envelope, comments } = parseController(file);
    return {
      controller,
      labels: withNamesFrom(inText, labels),
      behavior: project?.behavior,
      encoding: {
        format: 'text',
        envelope,
        comments,
        ...lineEnds,
      },
    };
  }
  const { controller, envelope } = readScp(file);
  const commented = controller.actions.map((action) =>
    withComments(action, actions[action.id]?.commented),
  );
  return {
    controller: { ...controller, actions: commented },
    labels,
    behavior: project?.behavior,
    encoding: { format: 'binary', envelope, comments: {} },
  };
}

export function encodeController(
  { controller, labels, model, sidecar }: LabelledController,
  encoding: Encoding,
): Uint8Array {
  const { format, envelope, comments } = encoding;
  if (format === 'binary') return writeScp({ controller, envelope });
  const text =
    format === 'sidecar'
      ? writeSidecar(sidecar ?? encoding.sidecar ?? EMPTY_SIDECAR, model?.entries ?? [])
      : printController({ controller, labels, envelope, comments });
  return encodeText(encoding.hasWindowsLineEnds ? text.replaceAll('\n', '\r\n') : text);
}

/** `base` with the document's labels, and the scripts whose comments a binary SCP cannot hold. */
export function projectOf(source: LabelledController, base: Project | null): Project {
  const { controller, labels, behavior } = source;
  if (source.model)
    return { ...EMPTY_PROJECT, ...base, ...labels, ...modelProjectOf(source), behavior };
  const actions: Project['actions'] = { ...labels.actions };
  for (const { id } of controller.actions) {
    const scripts = [...(findAction(controller, id)?.scripts.entries() ?? [])].filter(
      ([, script]) => hasComments(script),
    );
    if (scripts.length === 0) continue;
    const texts = scripts.map(([index, script]) => [index, printScript(script, NO_NAMES)] as const);
    actions[id] = { ...actions[id], commented: Object.fromEntries(texts) };
  }
  return { ...EMPTY_PROJECT, ...base, ...labels, actions, behavior };
}

/** The SCP stays the truth: a commented copy is used only while it still says the same. */
function withComments(action: Action, texts: Record<string, string> | undefined): Action {
  if (!texts) return action;
  const scripts = action.scripts.map((script, index) => {
    const commented = parseScript(texts[index] ?? '', NO_NAMES).script;
    return sameScript(commented, script) ? commented : script;
  });
  return { ...action, scripts };
}

/** Names in the text win over those in the project. */
function withNamesFrom(text: Labels, project: Labels): Labels {
  const merge = <Label extends { name?: string }>(
    names: Readonly<Record<number, Label>>,
    labels: Readonly<Record<number, Label>>,
  ): Record<number, Label> => {
    const taken = new Set(Object.values(names).map(({ name }) => name?.toLowerCase()));
    const unclashing = mapValues(labels, (label) =>
      taken.has(label.name?.toLowerCase()) ? { ...label, name: undefined } : label,
    );
    return {
      ...unclashing,
      ...mapValues(names, (label, key) => ({ ...labels[Number(key)], ...label })),
    };
  };
  return {
    states: merge(text.states, project.states),
    actions: merge(text.actions, project.actions),
    clips: { ...project.clips, ...text.clips },
  };
}

function mapValues<Value, Mapped>(
  record: Readonly<Record<string, Value>>,
  change: (value: Value, key: string) => Mapped,
): Record<string, Mapped> {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [key, change(value, key)]),
  );
}
