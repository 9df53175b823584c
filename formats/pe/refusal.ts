import { InputError } from '../../engine/errors.ts';

/** A game file that can be read, but not rewritten safely. Its SCP can still be exported. */
export class RewriteRefusal extends InputError {
  constructor(file: string, cause: string) {
    super(file, null, `this file cannot be rewritten safely: ${cause}. Nothing was written.`);
  }
}
