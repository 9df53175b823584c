import { writeFileSync } from 'node:fs';
import { buildDormouse } from './build.ts';

for (const [name, bytes] of buildDormouse())
  writeFileSync(new URL(`../${name}`, import.meta.url), bytes);
