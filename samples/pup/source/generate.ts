import { writeFileSync } from 'node:fs';
import { pupFiles } from './model.ts';
import { pupProject } from './project.ts';

for (const [name, bytes] of [...(await pupFiles()), ['pup.segue.json', pupProject()] as const])
  writeFileSync(new URL(`../${name}`, import.meta.url), bytes);
