import { homedir } from 'node:os';
import { zValidator } from '@hono/zod-validator';
import { Hono } from 'hono';
import { z } from 'zod';
import { LIMITS } from '../../engine/limits.ts';
import { SAMPLES, version } from '../install.ts';
import { menusSchema, pickSchema } from './host.ts';
import type { Services } from './services.ts';
import { pathSchema, rejectInvalid } from './validate.ts';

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
    .post(
      '/events',
      zValidator(
        'json',
        z.object({
          watch: z.array(pathSchema).max(LIMITS.watchedFiles),
          editing: z.array(z.string()).default([]),
        }),
        rejectInvalid,
      ),
      (context) =>
        context.body(
          events.stream(context.req.valid('json').watch, context.req.valid('json').editing),
          200,
          {
            'content-type': 'application/x-ndjson',
          },
        ),
    )
    .post('/pick', zValidator('json', pickSchema, rejectInvalid), async (context) =>
      context.json({ path: (await native?.pick(context.req.valid('json'))) ?? null }),
    )
    .post('/menus', zValidator('json', menusSchema, rejectInvalid), (context) => {
      native?.setMenus(context.req.valid('json'));
      return context.json(null);
    });
}
