import { sandboxOf } from '../../documents/kinds.ts';
import { actionsArgument, stateArgument } from '../../engine/controller/arguments.ts';
import { hubState } from '../../engine/controller/suggestions.ts';
import { InputError } from '../../engine/errors.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import { textOption, type OptionValues, type TakeSubject } from '../../targets/exporter.ts';
import type { Loaded } from './load.ts';
import { guestsOf, scenarioOf } from './simulate.ts';

/** A route where the options name one, and otherwise a run. */
export async function takeSubjectOf(loaded: Loaded, options: OptionValues): Promise<TakeSubject> {
  const { path, opened, document } = loaded;
  const [ticks, from, push, scenario, typedSeed] = [
    'ticks',
    'from',
    'push',
    'scenario',
    'seed',
  ].map((key) => textOption(options, key));
  const seed = typedSeed === undefined ? undefined : Number(typedSeed);
  if (seed !== undefined && !Number.isInteger(seed))
    throw new InputError(path, '--seed', 'give a whole number');
  if (from === undefined && push === undefined) {
    const behavior = sandboxOf(opened) ?? { variables: {}, scenarios: [] };
    const set = typeof options.set === 'object' ? options.set : undefined;
    const run = await scenarioOf(path, behavior, { scenario, set, seed });
    return {
      scenario: run,
      guests: await guestsOf(loaded, run, { rule: 'flagged' }),
      ticks: Number(ticks),
    };
  }
  if (push === undefined || (ticks ?? scenario ?? options.set) !== undefined)
    throw new InputError(
      path,
      '--push',
      'a route takes --push, and none of --ticks, --scenario and --set, which are for a run',
    );
  return {
    from:
      from === undefined ? hubState(document.controller) : stateArgument(loaded, '--from', from),
    pushes: actionsArgument(loaded, '--push', push).map(({ id }) => ({ action: id })),
    seed: seed ?? DEFAULT_SEED,
  };
}
