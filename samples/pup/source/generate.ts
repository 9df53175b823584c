import { writeFileSync } from 'node:fs';
import { pupFiles } from './model.ts';

for (const [name, bytes] of await pupFiles())
  writeFileSync(new URL(`../${name}`, import.meta.url), bytes);
