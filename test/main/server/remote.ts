import { cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startServer } from '../../../scripts/drive.ts';
import { REPOSITORY } from '../../support/data.ts';

export function copySamplesTo(folder: string): string {
  const filter = (path: string) => basename(path) !== 'source';
  cpSync(join(REPOSITORY, 'samples'), folder, { recursive: true, filter });
  return folder;
}

export function homeIn(folder: string): string {
  return join(folder, '.segue-home');
}

/** The API of a `segue serve` process of its own, whose store is in `homeIn(folder)`. */
export async function startRemote(folder: string) {
  const { address, kill } = await startServer(folder);
  function send(route: string, json = {}) {
    const url = new URL(address);
    url.pathname = `/api/${route}`;
    const headers = { 'content-type': 'application/json' };
    return fetch(url, { method: 'POST', headers, body: JSON.stringify(json) });
  }
  async function call(route: string, json = {}) {
    const response = await send(route, json);
    if (!response.ok) throw new Error(`${route}: ${response.status} ${await response.text()}`);
    return response.json();
  }
  /** As a window does while it has the document open. Returns what closes that window. */
  async function edit(id: string) {
    const reader = (await send('host/events', { watch: [], editing: [id] })).body.getReader();
    await reader.read();
    return () => reader.cancel().catch(() => null);
  }
  const offered = async () => (await call('host/start')).recoveries.map(({ id }) => id).sort();
  return { address, kill, call, edit, offered };
}
