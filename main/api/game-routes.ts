import { Hono } from 'hono';
import { stream } from 'hono/streaming';
import { messageOf } from '../../engine/errors.ts';
import { isGameFile, readContainer } from '../files/game/container.ts';
import { listResources } from '../files/game/listing.ts';
import type { ScanProgress } from '../files/game/scan.ts';
import { addGameFolder } from '../store/add-game-folder.ts';
import type { Services } from './services.ts';
import { atPath } from './validate.ts';

/** A line of JSON each, while a folder is indexed. Closing the stream cancels the work. */
export type IndexingEvent =
  | ({ type: 'progress' } & ScanProgress)
  | { type: 'done'; skipped: string[] }
  | { type: 'failed'; message: string };

const PROGRESS_MILLISECONDS = 50;

export function gameRoutes({ store: { gameFolders } }: Services) {
  return new Hono()
    .post('/resources', atPath, async (context) => {
      const { path } = context.req.valid('json');
      const resources = (await isGameFile(path)) ? listResources(await readContainer(path)) : null;
      return context.json({ resources });
    })
    .post('/folders', (context) => context.json(gameFolders.list()))
    .post('/remove', atPath, (context) => {
      gameFolders.remove(context.req.valid('json').path);
      return context.json(gameFolders.list());
    })
    .post('/add', atPath, (context) => {
      context.header('content-type', 'application/x-ndjson');
      return stream(context, async (output) => {
        const cancel = new AbortController();
        output.onAbort(() => cancel.abort());
        const send = (event: IndexingEvent): Promise<unknown> =>
          output.writeln(JSON.stringify(event));
        let sentAt = 0;
        const onProgress = (progress: ScanProgress): void => {
          if (Date.now() - sentAt < PROGRESS_MILLISECONDS) return;
          sentAt = Date.now();
          void send({ type: 'progress', ...progress });
        };
        try {
          const { path } = context.req.valid('json');
          const options = { onProgress, signal: cancel.signal };
          await send({ type: 'done', skipped: await addGameFolder(gameFolders, path, options) });
        } catch (error) {
          await send({ type: 'failed', message: messageOf(error) });
        }
      });
    });
}
