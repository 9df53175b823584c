import { toBase64 } from '@exodus/bytes/base64.js';
import { baseName } from '../../formats/file-names.ts';
import type { Agreed, Obstacle } from '../../main/files/writer/plan.ts';
import { answer, api, failureOf } from '../scope/api.ts';
import { ask } from '../scope/ask.tsx';
import { whileBusy } from '../scope/view.ts';

export function agreementTo(obstacles: readonly Obstacle[]): Agreed {
  return Object.fromEntries(obstacles.map(({ path, hash }) => [path, hash]));
}

const MOST_LISTED = 6;

function describe(obstacles: readonly Obstacle[]): string {
  const lines = obstacles.map(({ path, reason }) => `${baseName(path)}: ${reason}.`);
  const more = lines.length > MOST_LISTED ? [`And ${lines.length - MOST_LISTED} more.`] : [];
  return [...lines.slice(0, MOST_LISTED), ...more, '', 'What you replace is kept in History.'].join(
    '\n',
  );
}

/**
 * Sends a write. If files are in its way, asks once about all of them and sends it again, with leave
 * to replace exactly what the user was told of. Null for Cancel, and `instead` if they choose that.
 */
export async function writeAsking<Result, const Instead extends string = never>(
  busy: string,
  send: (agreed: Agreed) => Promise<Result>,
  instead?: Instead,
): Promise<Result | Instead | null> {
  for (let agreed: Agreed = {}; ;) {
    try {
      return await whileBusy(busy, () => send(agreed));
    } catch (error) {
      const obstacles = failureOf(error, 'in the way')?.obstacles;
      if (!obstacles) throw error;
      const [only, another] = obstacles;
      const hasChanged = obstacles.every(({ reason }) => reason.includes('changed on disk'));
      const [title, verb] = hasChanged
        ? ['The file has changed on disk', 'Overwrite']
        : [
            only && !another ? `Replace ${baseName(only.path)}?` : 'Replace these files?',
            'Replace',
          ];
      const choice = await ask(title, describe(obstacles), instead ? [verb, instead] : [verb]);
      if (choice !== verb) return choice === null ? null : (instead ?? null);
      agreed = { ...agreed, ...agreementTo(obstacles) };
    }
  }
}

/** Writes a file whose name the user has chosen. False if they back out. */
export async function writeNamed(path: string, bytes: Uint8Array): Promise<boolean> {
  const base64 = toBase64(bytes);
  const send = (agreed: Agreed): Promise<unknown> =>
    answer(api.export.named.$post({ json: { path, base64, agreed } }));
  return (await writeAsking(`Writing ${baseName(path)}…`, send)) !== null;
}
