import { checkGraphs } from '../../documents/check.ts';
import { hasCapability, traitsOf } from '../../documents/kinds.ts';
import type { FrameIndex } from '../../engine/ballz/frames.ts';
import { unreadableCompanions } from '../../engine/checks/companions.ts';
import { SEVERITIES, bySeverity, type Problem } from '../../engine/checks/problem.ts';
import { InputError } from '../../engine/errors.ts';
import { readFrames } from '../../formats/ballz/read.ts';
import { count } from '../../runtime/common/prose.ts';
import { readFrameFiles } from '../files/frame-files.ts';
import { asInEditor, load, type ControllerOptions } from './load.ts';
import type { Report } from './report.ts';

/** A pet's problems are in several files, and say which. */
async function problemsIn(
  path: string,
  options: ControllerOptions,
): Promise<(Problem & { file?: string })[]> {
  const loaded = await load(path, options);
  const { document, located, model, clips } = asInEditor(loaded);
  if (hasCapability(loaded.opened, 'modules'))
    return (await import('./check-pets.ts')).petProblems(loaded);
  const unreadable = [...located.warnings];
  let frames: FrameIndex | null = null;
  try {
    if (located.framesPath) {
      const read = readFrames(await readFrameFiles(located.framesPath));
      frames = read.frames;
      unreadable.push(...read.faults.values());
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    unreadable.push(error.message);
  }
  return [
    ...[
      ...(model?.findings ?? []),
      ...(traitsOf(loaded.opened).findingsIn?.(located.file) ?? []),
      ...checkGraphs(document, options.rule, frames, clips),
    ].sort(bySeverity),
    ...unreadableCompanions(unreadable),
  ];
}

export async function check(paths: string[], options: ControllerOptions): Promise<Report> {
  const found = await Promise.all(
    paths.map(async (path) =>
      (await problemsIn(path, options)).map(({ severity, code, message, place, file = path }) => ({
        severity,
        code,
        message,
        file,
        place,
      })),
    ),
  );
  const problems = found.flat();
  const totals = SEVERITIES.map((severity) =>
    count(
      problems.filter((one) => one.severity === severity).length,
      severity === 'info' ? 'note' : severity,
    ),
  );
  return {
    json: { problems },
    lines: () => [
      ...problems.map(
        ({ file, severity, code, message, place: { line } }) =>
          `${file}${line ? `:${line}` : ''}: ${severity} ${code}: ${message}`,
      ),
      problems.length > 0 ? totals.join(', ') : 'No problems.',
    ],
    isFinding: problems.some(({ severity }) => severity === 'error'),
  };
}
