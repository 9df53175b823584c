import { beforeEach, inject } from 'vitest';

beforeEach(({ skip }) => skip(!inject('winePrefix'), 'needs Wine, MinGW and a Windows Node'));
