import type { FunctionDeclaration } from 'luaparse';
import type { Problem } from '../../../engine/checks/problem.ts';
import { fullMemoryName } from '../simulation/module.ts';
import { lineOfNode } from '../source/parse.ts';
import type { Script } from '../source/script.ts';
import { Outcomes, type Exit } from './outcomes.ts';
import { problemAt, type Subject } from './subject.ts';

const QUESTIONS = ['can_start', 'can_continue'];

function memoriesSetBy(
  script: Script,
  callbacks: (FunctionDeclaration | undefined)[],
): Set<string> {
  const reached = new Set(callbacks);
  const names = new Set<string>();
  for (const holder of reached)
    for (const { callee, path, values } of holder ? script.callsIn(holder) : []) {
      reached.add(script.functionAt(callee));
      if (path === 'c.memory.set') names.add(fullMemoryName(script.textOf(values[0]) ?? ''));
    }
  return names;
}

function faultOf({ statement, kinds }: Exit): [cause: string, mend: string] | null {
  if (!kinds.includes('nil') && !kinds.includes('other')) return null;
  if (!statement) return ['can reach its end and return nothing', 'End it with return false.'];
  const [value] = statement.arguments;
  if (!value || value.type === 'NilLiteral') return ['returns nil here', 'Write return false.'];
  return kinds.includes('nil')
    ? ['can return nil here', 'Compare what may be missing, as in x ~= nil or x == true.']
    : ['can return a number, text or table here', 'Compare the value, as in x ~= nil or x > 0.'];
}

/** A `can_start` or `can_continue` that can answer with anything but true or false. */
export function checkAnswers(subject: Subject): Problem[] {
  const { script, source } = subject;
  const senses = script.definitions.map(({ callbacks }) => callbacks.get('sense'));
  return script.definitions.flatMap(({ callbacks }) =>
    QUESTIONS.flatMap((question) => {
      const callback = callbacks.get(question);
      if (!callback) return [];
      const earlier = question === 'can_continue' ? ['can_start', 'start'] : [];
      const remembered = memoriesSetBy(script, [
        ...senses,
        ...earlier.map((name) => callbacks.get(name)),
      ]);
      return new Outcomes(subject, new Map(), remembered).exitsOf(callback).flatMap((exit) => {
        const [cause, mend] = faultOf(exit) ?? [];
        if (!cause) return [];
        const message = `${question} ${cause}, and the plugin fails on anything but true or false. ${mend}`;
        return problemAt(source, exit.statement ?? lineOfNode(callback), 'not-boolean', message);
      });
    }),
  );
}

/** Whether the text already explains why the question that starts on a line gave no boolean. */
export function isAnswerExplained(subject: Subject, line: number | undefined): boolean {
  const lines = checkAnswers(subject).map(({ place }) => place.line ?? 0);
  return subject.script.definitions
    .flatMap(({ callbacks }) => [...callbacks.values()])
    .some(
      ({ loc }) =>
        loc !== undefined &&
        loc.start.line === line &&
        lines.some((one) => one >= loc.start.line && one <= loc.end.line),
    );
}
