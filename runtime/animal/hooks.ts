import { isRecord } from '../common/collections.ts';
import { AnimalError } from './model.ts';
import { fields, flag, oneOf, optional, record, text, validated } from './validate.ts';

export const CREATE_HOOK = 'animal.behavior.create';
export const REQUEST_HOOK = 'animal.behavior.request';

export type HookName = typeof CREATE_HOOK | typeof REQUEST_HOOK;

type Payload = Record<string, unknown>;

export interface HookDocument {
  id: string;
  hook: HookName;
  /** Fields that the payload must have. An object matches in part, at any depth. */
  match?: Payload;
  /** `{ config }` for the create hook, `{ command }` for the request hook. */
  replace?: Payload;
  cancel?: boolean;
  reason?: string;
}

export interface Cancellation {
  /** The id of the document that cancelled. */
  by: string;
  reason: string;
}

const PAYLOADS = {
  [CREATE_HOOK]: { keys: ['instance', 'preset', 'config'], replaceable: 'config' },
  [REQUEST_HOOK]: { keys: ['instance', 'op', 'command'], replaceable: 'command' },
};

const documentFields = fields({
  id: text,
  hook: oneOf([CREATE_HOOK, REQUEST_HOOK]),
  match: optional(record),
  replace: optional(record),
  cancel: optional(flag),
  reason: optional(text),
});

export function readHook(value: unknown, path: string): HookDocument {
  const tap = validated(documentFields, value, path);
  const { keys, replaceable } = PAYLOADS[tap.hook];
  const stray = Object.keys(tap.match ?? {}).find((key) => !keys.includes(key));
  if (stray !== undefined) {
    throw new AnimalError(`${path}.match cannot test "${stray}": use ${keys.join(', ')}.`);
  }
  if (tap.replace) validated(fields({ [replaceable]: record }), tap.replace, `${path}.replace`);
  return tap;
}

function matches(pattern: unknown, value: unknown): boolean {
  if (!isRecord(pattern)) return pattern === value;
  return (
    isRecord(value) && Object.entries(pattern).every(([key, part]) => matches(part, value[key]))
  );
}

/** Passes a config or command through the taps in order, until one of them cancels. */
export function runHook<Value>(
  taps: readonly HookDocument[],
  hook: HookName,
  original: Value,
  payloadOf: (value: Value) => Payload,
  replacement: (value: unknown, path: string) => Value,
): { value: Value; cancellation: Cancellation | null } {
  const { replaceable } = PAYLOADS[hook];
  let value = original;
  for (const tap of taps) {
    if (tap.hook !== hook || !matches(tap.match ?? {}, payloadOf(value))) continue;
    if (tap.cancel)
      return { value, cancellation: { by: tap.id, reason: tap.reason ?? 'cancelled' } };
    if (tap.replace)
      value = replacement(tap.replace[replaceable], `hook "${tap.id}": ${replaceable}`);
  }
  return { value, cancellation: null };
}
