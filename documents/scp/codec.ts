import { sameScript } from '../../engine/controller/diff.ts';
import type { Labels } from '../../engine/controller/document.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { formatOfName } from '../../formats/file-names.ts';
import { kindOf } from '../../formats/identify/kind.ts';
import type { Project } from '../../formats/project/project.ts';
import { parseController } from '../../formats/script/parse-controller.ts';
import { StepTally, parseScript } from '../../formats/script/parse-script.ts';
import { mapValues } from '../../runtime/common/collections.ts';
import type { Action } from '../../runtime/controller/model.ts';
import type { Decoded, ScpDocument } from '../document.ts';
import { labelsOf } from '../graphs.ts';
import { lineEndsOf } from '../line-ends.ts';
import { decodeBinaryScp } from './binary.ts';

/** Reads an SCP or its text, together with what its project adds. */
export function decodeScp(file: SourceFile, project: Project | null): Decoded<ScpDocument> {
  const kind = kindOf(file);
  if (kind === 'scp.txt' || (kind !== 'scp' && formatOfName(file.name) === 'text')) {
    const { controller, labels: inText, envelope, comments } = parseController(file);
    return {
      kind: 'scp',
      parent: null,
      controller,
      labels: withNamesFrom(inText, labelsOf(project)),
      behavior: project?.behavior,
      encoding: { format: 'text', envelope, comments, ...lineEndsOf(file) },
    };
  }
  const [decoded, tally] = [decodeBinaryScp(file, project), new StepTally()];
  const actions = decoded.controller.actions.map((action) =>
    withComments(action, project?.actions[action.id]?.commented, tally),
  );
  return { ...decoded, controller: { ...decoded.controller, actions } };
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
