import { homedir } from 'node:os';
import { Hono } from 'hono';
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { spelledAsOnDisk } from '../files/disk.ts';
import { pathSchema } from '../files/schemas.ts';
import { SAMPLES, version } from '../install.ts';
import { menusSchema, pickSchema } from './host.ts';
import type { Services } from './services.ts';
import { jsonBody } from './validate.ts';

const eventsSchema = z.object({
  watch: z.array(pathSchema).max(LIMITS.watchedFiles),
  editing: z.array(z.string()).default([]),
});

export function hostRoutes({ store, events, native, startFiles }: Services) {
  return new Hono()
    .post('/start', (context) => {
      const settings = store.settings();
      store.setSetting('launched', 'true');
      return context.json({
        version: version(),
        isNative: native !== null,
        isFirstLaunch: !settings.launched,
        startFiles,
        startFolder: native ? homedir() : process.cwd(),
        homeFolder: homedir(),
        samples: SAMPLES,
        recentFiles: store.recentFiles(),
        recoveries: store.recoveries().filter(({ id }) => !events.isBeingEdited(id)),
        settings,
      });
    })
    .post('/events', jsonBody(eventsSchema), (context) => {
      const { watch, editing } = context.req.valid('json');
      const headers = { 'content-type': 'application/x-ndjson' };
      return context.body(events.stream(watch, editing), 200, headers);
    })
    .post('/pick', jsonBody(pickSchema), async (context) => {
      const picked = await native?.pick(context.req.valid('json'));
      return context.json({ path: picked ? spelledAsOnDisk(picked) : null });
    })
    .post('/menus', jsonBody(menusSchema), (context) => {
      native?.setMenus(context.req.valid('json'));
      return context.json(null);
    });
}
