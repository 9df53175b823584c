import { writeFileSync } from 'node:fs';
import { hogletModel } from './model.ts';
import { hogletProject } from './project.ts';

writeFileSync(new URL('../models/hoglet.bbmodel', import.meta.url), hogletModel());
writeFileSync(new URL('../models/hoglet.segue.json', import.meta.url), hogletProject());
