import { EditError, InputError } from '../../engine/errors.ts';
import { Dice } from './dice.ts';
import type { Target } from './target.ts';
import { BINARY_TARGETS } from './targets/binary.ts';
import { CONTROLLER_TARGETS } from './targets/controllers.ts';
import { MERGE_TARGETS } from './targets/merges.ts';
import { MODEL_TARGETS } from './targets/models.ts';
import { PET_TARGETS } from './targets/pets.ts';
import { PROJECT_TARGETS } from './targets/projects.ts';
import { SHARED_TARGETS } from './targets/shared.ts';

export const TARGETS: Record<string, Target> = {
  ...BINARY_TARGETS,
  ...CONTROLLER_TARGETS,
  ...MODEL_TARGETS,
  ...PROJECT_TARGETS,
  ...SHARED_TARGETS,
  ...PET_TARGETS,
  ...MERGE_TARGETS,
};

/** The runtime's own wording, which means that a crash was caught and passed off as a refusal. */
const CRASH =
  /Cannot (read|set|convert|destructure)|is not (a function|iterable)|outside the bounds|out of bounds|Invalid (typed array|array|string|DataView) |call stack|allocation failed/;

export function caseOf({ seeds, mutate }: Target, seed: number, index: number): Buffer {
  const dice = new Dice(seed, index);
  let bytes: Buffer = Buffer.from(dice.pick(seeds));
  for (let left = dice.pick([1, 1, 1, 2, 2, 4]); left > 0; left--) bytes = mutate(bytes, dice);
  return bytes;
}

/** Whether the input was accepted. Throws whatever is not a named error with a file and a cause. */
export async function isAccepted(target: Target, bytes: Uint8Array): Promise<boolean> {
  try {
    return (await target.run({ name: 'case', bytes })) !== false;
  } catch (error) {
    const isNamed =
      error instanceof EditError || (error instanceof InputError && error.file && error.reason);
    if (isNamed && !CRASH.test(error.message)) return false;
    throw error;
  }
}
