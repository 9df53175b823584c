import { sameScript } from '../../engine/controller/diff.ts';
import type { LabelledController, Labels } from '../../engine/controller/document.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { formatOfName, type ControllerFormat } from '../../formats/file-names.ts';
import { kindOf } from '../../formats/identify/kind.ts';
import { EMPTY_PROJECT } from '../../formats/project/empty-project.ts';
import type { Project } from '../../formats/project/project.ts';
import type { ScpEnvelope } from '../../formats/scp/envelope.ts';
import { readScp } from '../../formats/scp/read.ts';
import { writeScp } from '../../formats/scp/write.ts';
import type { FileComments } from '../../formats/script/controller-text.ts';
import { parseController } from '../../formats/script/parse-controller.ts';
import { StepTally, parseScript } from '../../formats/script/parse-script.ts';
import { printController } from '../../formats/script/print-controller.ts';
import { encodeText } from '../../formats/text.ts';
import type { Action } from '../../runtime/controller/model.ts';

/** What a controller file holds that the editor does not edit, kept for writing it back. */
export interface Encoding {
  /** A model's own file is never written, so for a model it is the sidecar that is encoded. */
  format: ControllerFormat | 'sidecar' | 'species';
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

export function lineEndsOf({ bytes }: SourceFile): Pick<Encoding, 'hasWindowsLineEnds'> {
  return bytes.includes(CARRIAGE_RETURN) ? { hasWindowsLineEnds: true } : {};
}

export function encodeLines(text: string, { hasWindowsLineEnds }: Encoding): Uint8Array {
  return encodeText(hasWindowsLineEnds ? text.replaceAll('\n', '\r\n') : text);
}

export function labelsOf(project: Project | null): Labels {
  const { states, actions, clips }: Project = project ?? EMPTY_PROJECT;
  return { states, actions: mapValues(actions, ({ commented: _, ...label }) => label), clips };
}

/** Reads an SCP or its text, together with what its project adds. */
export function decodeScp(file: SourceFile, project: Project | null): DecodedController {
  const labels = labelsOf(project);
  const kind = kindOf(file);

  if (kind === 'scp.txt' || (kind !== 'scp' && formatOfName(file.name) === 'text')) {
    const { controller, labels: inText, envelope, comments } = parseController(file);
    return {
      controller,
      labels: withNamesFrom(inText, labels),
      behavior: project?.behavior,
      encoding: {
        format: 'text',
        envelope,
        comments,
        ...lineEndsOf(file),
      },
    };
  }
  const { controller, envelope } = readScp(file);
  const tally = new StepTally();
  const commented = controller.actions.map((action) =>
    withComments(action, project?.actions[action.id]?.commented, tally),
  );
  return {
    controller: { ...controller, actions: commented },
    labels,
    behavior: project?.behavior,
    encoding: { format: 'binary', envelope, comments: {} },
  };
}

export function encodeScp(
  { controller, labels }: LabelledController,
  encoding: Encoding,
): Uint8Array {
  const { format, envelope, comments } = encoding;
  return format === 'binary'
    ? writeScp({ controller, envelope })
    : encodeLines(printController({ controller, labels, envelope, comments }), encoding);
}

/** The SCP stays the truth: a commented copy is used only while it still says the same. */
function withComments(
  action: Action,
  texts: Record<string, string> | undefined,
  tally: StepTally,
): Action {
  if (!texts) return action;
  const scripts = action.scripts.map((script, index) => {
    const commented = parseScript(texts[index] ?? '', NO_NAMES, tally).script;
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
