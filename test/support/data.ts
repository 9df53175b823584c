import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const REPOSITORY = resolve(import.meta.dirname, '../..');

/** The game's own files. They cannot be redistributed, so they lie beside the checkout. */
export const REAL_DATA = resolve(REPOSITORY, '../shared/data');

/** Tests on the game's files are skipped without them. */
export const hasRealData = existsSync(join(REAL_DATA, 'petz'));

export const SAMPLE_FOLDER = join(REPOSITORY, 'samples', 'mouse');
