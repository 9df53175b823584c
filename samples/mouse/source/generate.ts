import { writeFileSync } from 'node:fs';
import { buildMouse } from './build.ts';

for (const [name, bytes] of buildMouse())
  writeFileSync(new URL(`../${name}`, import.meta.url), bytes);
