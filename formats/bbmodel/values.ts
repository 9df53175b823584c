import { Molang, type Outcome } from './molang/evaluate.ts';
import { fullName } from './molang/parse.ts';
import { quoted, type Reading } from './reading.ts';
import { LARGEST, type Bbmodel } from './schema.ts';

/** Molang that depends on the time. */
export interface TimedValue {
  at(time: number): number;
  phasesAt(time: number): Outcome['phases'];
}

export type Value = number | TimedValue;

export const valueAt = (value: Value, time: number): number =>
  typeof value === 'number' ? value : value.at(time);

/** Where a value stands in the file. */
export interface Site {
  clip: string;
  /** As in: animation "walk", bone "leg", rotation x at 0.5 s. */
  label: string;
}

/** The lines `name = Molang` with which an author stands in for what only the game knows. */
function placeholdersOf(model: Bbmodel): Map<string, string> {
  const placeholders = new Map<string, string>();
  const controls = new Map(model.variable_placeholder_buttons.map(({ id, value }) => [id, value]));
  for (const line of (model.variable_placeholders || model.animation_variable_placeholders).split(
    '\n',
  )) {
    const equals = line.indexOf('=');
    const [name, text] = [
      fullName(line.slice(0, equals).replace(/\s/g, '')),
      line.slice(equals + 1).trim(),
    ];
    if (equals < 0 || text === '' || placeholders.has(name)) continue;
    const control = /^(?:slider|toggle|impulse)\(\s*['"]?([^'",)]*)/.exec(text)?.[1];
    const value = control === undefined ? text : controls.get(control);
    if (value !== undefined) placeholders.set(name, String(value));
  }
  return placeholders;
}

/** Turns the file's numbers and Molang into values, and reports every one that is stood in for. */
export class Values {
  private readonly molang: Molang;
  private made = 0;
  /** The animations whose Molang has read something that has another value in the game. */
  readonly clipsWithStandIns = new Set<string>();

  constructor(
    model: Bbmodel,
    private readonly reading: Reading,
  ) {
    this.molang = new Molang(placeholdersOf(model));
  }

  /** `neutral` leaves the bone at rest. An empty field is that too. */
  read(given: string | number | null | undefined, neutral: number, { clip, label }: Site): Value {
    const text = String(given ?? '').trim();
    if (text === '') return neutral;
    if (Math.abs(Number(text)) <= LARGEST) return Number(text);

    const seed = this.made++;
    const reported = new Set<string>();
    const report = (cause: string, describe: () => string): void => {
      if (reported.size < reported.add(cause).size)
        this.reading.report('molang', cause, `In ${label}, ${quoted(text)} ${describe()}`, {
          clip,
        });
    };
    let isTimed = false;
    const evaluate = (time: number): Outcome => {
      const outcome = this.molang.evaluate(text, time, seed);
      isTimed ||= outcome.isTimed;
      if (outcome.hasStandIns) this.clipsWithStandIns.add(clip);
      this.reading.spend('Molang step', outcome.steps, label);
      return outcome;
    };
    const at = (time: number): number => {
      const outcome = evaluate(time);
      for (const name of outcome.unknown)
        report(
          name,
          () =>
            `reads ${name.slice(0, 80)}, which has no value here. 0 is used for that name throughout. To preview another value, give it one under Variable Placeholders in Blockbench.`,
        );
      if (!outcome.fault && Math.abs(outcome.value) <= LARGEST) return outcome.value;
      const fault = outcome.fault ?? 'the result is too large or not a number';
      report(
        `${quoted(text)} ${fault}`,
        () => `cannot be evaluated: ${fault}. ${neutral} is used in its place.`,
      );
      return neutral;
    };
    const first = at(0);
    return isTimed ? { at, phasesAt: (time) => evaluate(time).phases } : first;
  }
}
