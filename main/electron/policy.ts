import type { Handler } from '../api/handler.ts';
import { EDITOR_ORIGIN, EDITOR_URL } from './identity.ts';

const PERMISSIONS = ['clipboard-read', 'clipboard-sanitized-write'];

export function isPermitted(permission: string): boolean {
  return PERMISSIONS.includes(permission);
}

/**
 * The handler reads and writes the user's files, so only the editor's own page may reach it.
 * Electron adds `initiatorOrigin` to every request but those that it makes itself.
 */
export function onlyForEditor(handler: Handler): Handler {
  return async (request: Request & { initiatorOrigin?: string | null }) => {
    const { url, initiatorOrigin = EDITOR_ORIGIN } = request;
    if (url.startsWith(EDITOR_URL) && initiatorOrigin === EDITOR_ORIGIN) return handler(request);
    return new Response('Only the editor may use this address.', { status: 403 });
  };
}
