// Makes segue-runtime-VERSION.tgz, in the folder that is given or else in release/.

import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { INSTALL_ROOT as root, version } from '../main/install.ts';

const ENTRIES = {
  '.': ['index', 'index'],
  './three': ['three', 'three/index'],
  './animal': ['animal', 'animal-entry'],
};
const out = resolve(process.argv[2] ?? join(root, 'release'));
const folder = mkdtempSync(join(tmpdir(), 'segue-runtime-'));
cpSync(join(root, 'dist', 'runtime'), folder, { recursive: true });
cpSync(join(root, 'LICENSE'), join(folder, 'LICENSE'));
const manual = readFileSync(join(root, 'docs', 'engines.md'), 'utf8');
const aboutThree = manual.split(/^## /m).filter((section) => section.startsWith('three.js'));
writeFileSync(join(folder, 'README.md'), `# segue-runtime in ${aboutThree.join('')}`);
const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
execFileSync(
  process.execPath,
  [tsc, '-p', join(root, 'runtime', 'tsconfig.types.json'), '--outDir', join(folder, 'types')],
  { stdio: 'inherit' },
);
const manifest = {
  name: 'segue-runtime',
  version: version(),
  description: 'Plays creatures from the Segue animation editor, by themselves or in three.js',
  license: 'MIT',
  type: 'module',
  sideEffects: false,
  exports: Object.fromEntries(
    Object.entries(ENTRIES).map(([path, [code, types]]) => [
      path,
      { types: `./types/${types}.d.ts`, default: `./${code}.js` },
    ]),
  ),
  peerDependencies: { three: '>=0.170' },
  peerDependenciesMeta: { three: { optional: true } },
};
writeFileSync(join(folder, 'package.json'), JSON.stringify(manifest, null, 2));
mkdirSync(out, { recursive: true });
execFileSync('npm', ['pack', '--silent', '--pack-destination', out], {
  cwd: folder,
  stdio: 'inherit',
  shell: process.platform === 'win32',
});
rmSync(folder, { recursive: true });
