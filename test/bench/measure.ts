export function median(values: readonly number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1] ?? NaN;
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const before = performance.now();
  await work();
  return performance.now() - before;
}

/** Takes the measurements in turn, so that a busy moment on the machine slows them all alike. */
export async function inTurns(
  rounds: number,
  ...measures: (() => number | Promise<number>)[]
): Promise<number[]> {
  const taken = measures.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, measure] of measures.entries()) taken[index].push(await measure());
  return taken.map(median);
}

export const rounded = (value: number): string => String(Number(value.toPrecision(3)));

function line(work: string, figure: string, verdict: string): void {
  console.log(`  ${work.padEnd(50)}${figure.padEnd(34)}${verdict}`.trimEnd());
}

const verdict = (value: number, goal: number | undefined, unit: string): string =>
  goal === undefined ? '' : `${value <= goal ? 'holds' : 'MISSED'} (${goal}${unit})`;

export function reportRatio(work: string, value: number, base: number, goal?: number, unit = 'ms') {
  const figure = `${(value / base).toFixed(2)}× (${rounded(value)} / ${rounded(base)} ${unit})`;
  line(work, figure, verdict(value / base, goal, '×'));
}

export function report(work: string, value: number, goal?: number, unit = ' ms'): void {
  line(work, `${rounded(value)}${unit}`, verdict(value, goal, unit));
}
