import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SAMPLE_FOLDER } from '../../support/data.ts';
import { temporaryFolder } from '../../support/folders.ts';
import { breedFile, put } from '../../support/install.ts';
import { startApi } from './client.ts';

// Elsewhere the two names in one folder would be one.
it.skipIf(process.platform !== 'linux')(
  'keeps a link’s own spelling, though its target and a neighbour have another',
  async () => {
    const folder = temporaryFolder();
    cpSync(SAMPLE_FOLDER, join(folder, 'games', 'Petz'), { recursive: true });
    mkdirSync(join(folder, 'Petz'));
    symlinkSync(join(folder, 'games', 'Petz'), join(folder, 'petz'));
    const path = join(folder, 'petz', 'mouse.scp');
    expect(await startApi().call('files/open', { path })).toMatchObject({ path });
  },
);

it('names a resource’s project as the game file spells that resource', async () => {
  const breed = put(join(temporaryFolder(), 'Harvest.cat'), breedFile());
  expect(await startApi().call('files/open', { path: join(breed, 'hv.SCP') })).toMatchObject({
    path: join(breed, 'HV.scp'),
    projectPath: `${breed}.HV.segue.json`,
  });
});
