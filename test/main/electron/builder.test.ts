import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { REPOSITORY } from '../../support/data.ts';

const { validateConfiguration } = createRequire(import.meta.url)(
  'app-builder-lib/out/util/config/config.js',
) as {
  validateConfiguration(config: unknown, logger: { isEnabled: boolean }): Promise<void>;
};

it('has a configuration that electron-builder accepts', async () => {
  const config = parse(readFileSync(join(REPOSITORY, 'electron-builder.yml'), 'utf8')) as object;
  await expect(validateConfiguration(config, { isEnabled: false })).resolves.toBeUndefined();
  await expect(
    validateConfiguration({ ...config, npmRebiuld: false }, { isEnabled: false }),
  ).rejects.toThrow('npmRebiuld');
});
