import type { FrameIndex } from '../engine/ballz/frames.ts';
import { checkDocument } from '../engine/checks/check.ts';
import type { Problem, ProblemCode } from '../engine/checks/problem.ts';
import type { ControllerDocument } from '../engine/controller/document.ts';
import { InputError } from '../engine/errors.ts';
import { baseName, stemOf } from '../formats/file-names.ts';
import type { Rule } from '../runtime/controller/routes.ts';
import { textOption, type ExportSource, type OptionValues } from './exporter.ts';

const OF_BEHAVIOR: readonly ProblemCode[] = ['missing-push', 'bad-condition', 'bad-behavior'];

/** What is wrong with the states, actions and scripts. Text with errors counts, as its last good version would ship in its place. With `excused` empty, so do the behavior's errors. */
export function controllerErrors(
  { document, rule, clips }: Pick<ExportSource, 'document' | 'rule' | 'clips'>,
  frames: FrameIndex | null = null,
  excused = OF_BEHAVIOR,
): Problem[] {
  return checkDocument(document, rule, frames, clips, 'linear').flatMap((problem) => {
    if (problem.code === 'unfinished-script')
      return {
        ...problem,
        message: problem.message.replace(/\. Its last.*/, '. Mend or discard it.'),
      };
    return problem.severity === 'error' && !excused.includes(problem.code) ? problem : [];
  });
}

/** What the files' names start with: the `as` option, or else the name of `path`. */
export function stemFor(path: string, options: OptionValues): string {
  const given = textOption(options, 'as');
  if (given !== undefined && /[/\\:*?"<>|\p{Cc}]/u.test(given))
    throw new InputError(path, '--as', 'a name cannot hold any of / \\ : * ? " < > |');
  return given ?? stemOf(baseName(path));
}

/** A game's own SCP may have errors that the game lives with, so only those that an edit brings in count. */
export function newErrors(
  document: ControllerDocument,
  old: ControllerDocument | undefined,
  rule: Rule,
  frames: FrameIndex | null = null,
): string[] {
  const errorsOf = (one: ControllerDocument): Problem[] =>
    controllerErrors({ document: one, rule, clips: null }, frames);
  // Names differ between the two, so the messages cannot be compared.
  const keyOf = ({ code, place }: Problem): string =>
    JSON.stringify([code, place.action, place.states]);
  const known = new Set(old ? errorsOf(old).map(keyOf) : []);
  return errorsOf(document).flatMap((error) => (known.has(keyOf(error)) ? [] : error.message));
}
