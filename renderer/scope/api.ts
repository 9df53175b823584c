import { hc } from 'hono/client';
import { create } from 'zustand';
import type { Api, Failure } from '../../main/api/handler.ts';
import { inThisScope } from './scope.ts';

export class ApiError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Null unless the other side has reported a failure of this kind. */
export function failureOf(error: unknown, kind: Failure['kind']): Failure | null {
  return error instanceof ApiError && error.failure.kind === kind ? error.failure : null;
}

/** Whether the program behind this window has stopped answering. */
export const useConnection = create<{ isLost: boolean }>(() => ({ isLost: false }));

export const CONNECTION_LOST =
  'That did not happen, as Segue is no longer running behind this window.';

/** A Segue that was started again on the same port does not know this window's token. */
const UNKNOWN_TOKEN = 401;

/** Fetches, and throws the failure that the other side reports. */
export async function request(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init).catch(() => null);
  init?.signal?.throwIfAborted();
  const isLost = !response || response.status === UNKNOWN_TOKEN;
  if (isLost !== useConnection.getState().isLost) useConnection.setState({ isLost });
  if (isLost) throw new Error(CONNECTION_LOST);
  if (response.ok) return response;
  const isJson = response.headers.get('content-type')?.includes('json');
  throw isJson
    ? new ApiError((await response.json()) as Failure)
    : new Error(await response.text());
}

export const api = hc<Api>('/api', { fetch: request });

type Body<Sent> = Sent extends { status: infer Status; json(): Promise<infer Value> }
  ? Status extends 400
    ? never
    : Value
  : never;

type JsonResponse = { json(): Promise<unknown> };

/** The body of a successful response, for work that belongs to no document. `request` has thrown for any other. */
export async function answerForWindow<Sent extends JsonResponse>(
  response: Promise<Sent>,
): Promise<Body<Sent>> {
  return (await (await response).json()) as Body<Sent>;
}

/** The same, handed over in the scope that asked. */
export function answer<Sent extends JsonResponse>(response: Promise<Sent>): Promise<Body<Sent>> {
  return inThisScope(answerForWindow(response));
}
