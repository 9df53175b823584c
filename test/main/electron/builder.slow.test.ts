import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { MODEL_EXTENSIONS } from '../../../formats/file-names.ts';
import { GAME_EXTENSIONS } from '../../../formats/pe/names.ts';
import { APP_ID } from '../../../main/electron/identity.ts';
import { readBuilderConfig } from '../../package/stage.ts';
import { REPOSITORY } from '../../support/data.ts';

const { validateConfiguration } = createRequire(import.meta.url)(
  'app-builder-lib/out/util/config/config.js',
) as {
  validateConfiguration(config: unknown, logger: { isEnabled: boolean }): Promise<void>;
};

const config = readBuilderConfig();

it('has a configuration that electron-builder accepts', async () => {
  await expect(validateConfiguration(config, { isEnabled: false })).resolves.toBeUndefined();
  await expect(
    validateConfiguration({ ...config, npmRebiuld: false }, { isEnabled: false }),
  ).rejects.toThrow('npmRebiuld');
});

it('has the id that the shell gives Windows', () => {
  expect(config.appId).toBe(APP_ID);
});

it('names an icon that exists, since the builder would quietly use Electron’s', () => {
  expect(existsSync(join(REPOSITORY, config.icon))).toBe(true);
});

it('offers the same files on Windows and macOS, all of which Segue opens', () => {
  const script = readFileSync(join(REPOSITORY, config.nsis.include), 'utf8');
  const offered = script.match(/(?<=\$\{ACTION\} )\w+/g);
  expect(offered).toEqual(config.mac.fileAssociations.flatMap(({ ext }) => ext));
  expect([...MODEL_EXTENSIONS, ...GAME_EXTENSIONS]).toEqual(expect.arrayContaining(offered));
});
