import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { kaitai } from '../../scripts/kaitai-plugin.ts';
import { REPOSITORY, hasRealData } from '../support/data.ts';

const SUITES = [
  'convert',
  'routes',
  'pose',
  'building',
  'joins',
  'crowd',
  'growth',
  'opening',
  'editing',
  'gestures',
  'describing',
  'leaks',
  'simulation',
  'herd',
  'drawing',
];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !SUITES.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}", only ${SUITES.join(', ')}.`);
const suites = asked.length > 0 ? asked : SUITES;

// Bundled as the product is, since a test runner's way of importing slows every call between files.
const outDir = join(REPOSITORY, 'node_modules', '.cache', 'bench');
await build({
  configFile: false,
  logLevel: 'error',
  plugins: [
    kaitai(),
    {
      name: 'own-folder',
      transform: (code, id) => code.replaceAll('import.meta.dirname', JSON.stringify(dirname(id))),
    },
  ],
  resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
  ssr: { noExternal: ['jsonc-parser', 'kaitai-struct', 'wasmoon'] },
  build: {
    ssr: true,
    target: 'node20',
    outDir,
    emptyOutDir: true,
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: suites.map((name) => join(import.meta.dirname, `${name}.ts`)),
      output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' },
    },
  },
});

const subject = hasRealData ? 'the game’s cat' : 'a generated file of the cat’s size';
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, on ${subject}`);
for (const name of suites) {
  console.log();
  const { status } = spawnSync(process.execPath, ['--expose-gc', join(outDir, `${name}.mjs`)], {
    stdio: 'inherit',
  });
  if (status !== 0) process.exitCode = 1;
}
