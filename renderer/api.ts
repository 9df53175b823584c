import { hc } from 'hono/client';
import type { Api, Failure } from '../main/api/handler.ts';

export class ApiError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Fetches, and throws the failure that the other side reports. */
export async function request(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(input, init).catch(() => {
    throw new Error(
      'Segue is no longer running behind this window. Start it again to get back your unsaved edits.',
    );
  });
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

/** The body of a successful response; `request` has thrown for any other. */
export async function answer<Sent extends { json(): Promise<unknown> }>(
  response: Promise<Sent>,
): Promise<Body<Sent>> {
  return (await (await response).json()) as Body<Sent>;
}
