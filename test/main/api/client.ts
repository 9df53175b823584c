import { onTestFinished } from 'vitest';
import { createHandler } from '../../../main/api/handler.ts';
import type { NativeHost } from '../../../main/api/host.ts';
import { createServices } from '../../../main/api/services.ts';
import { temporaryFolder } from '../../support/folders.ts';

/** The API with a store of its own, called with no server in between. */
export function startApi(native: NativeHost | null = null) {
  const services = createServices(temporaryFolder(), [], native);
  onTestFinished(() => services.store.close());
  const handler = createHandler(services);
  const request = (path: string, init?: RequestInit) =>
    handler(new Request(`segue://app${path}`, init));
  const send = (path: string, json: unknown = {}) =>
    request(`/api/${path}`, {
      method: 'POST',
      body: JSON.stringify(json),
      headers: { 'content-type': 'application/json' },
    });
  async function call<Reply>(path: string, json?: unknown): Promise<Reply> {
    const response = await send(path, json);
    if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
    return (await response.json()) as Reply;
  }
  return { services, request, send, call };
}
