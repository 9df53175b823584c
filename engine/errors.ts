/** Input that cannot be used. The message names the file, the place and the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly file: string,
    readonly place: string | null,
    readonly reason: string,
    options?: ErrorOptions,
  ) {
    super([file, place, reason].filter(Boolean).join(': '), options);
  }
}

/** An edit that was refused. The message tells the user why. */
export class EditError extends Error {
  override readonly name = 'EditError';
}

/** New contents cannot take a file's place without a loss. The message says what the file holds. */
export class WouldLose extends Error {
  override readonly name = 'WouldLose';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
