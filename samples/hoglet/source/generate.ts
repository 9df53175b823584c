import { writeFileSync } from 'node:fs';
import { hogletModel } from './model.ts';

writeFileSync(new URL('../models/hoglet.bbmodel', import.meta.url), hogletModel());
