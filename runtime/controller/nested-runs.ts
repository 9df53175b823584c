import type { RunEvent } from './run-events.ts';

/** Yields events, and the runs that `flattened` is to play in its place. */
export type Run<Result = void> = Generator<RunEvent | Run<unknown>, Result, unknown>;

/**
 * For `yield*`, which by itself passes each event up through every caller, so that a step costs
 * more the deeper it is.
 */
export function* nested<Result>(run: Run<Result>): Run<Result> {
  return (yield run) as Result;
}

export function* flattened(top: Run): Generator<RunEvent, void, undefined> {
  const stack: Run<unknown>[] = [top];
  let result: unknown;
  for (let run = stack.at(-1); run; run = stack.at(-1)) {
    const { done, value } = run.next(result);
    if (done) {
      stack.pop();
      result = value;
    } else if ('kind' in value) yield value;
    else stack.push(value);
  }
}
