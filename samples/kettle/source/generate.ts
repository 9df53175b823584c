import { writeFileSync } from 'node:fs';
import { kettleGlb } from './glb.ts';

writeFileSync(new URL('../kettle.glb', import.meta.url), await kettleGlb());
