import { rmSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig, type Plugin, type Rolldown } from 'vite';
import { kaitai } from './kaitai-plugin.ts';
import { buildManual } from './manual.ts';

const root = join(import.meta.dirname, '..');
const mainFolder = join(root, 'dist', 'main');
const shared: InlineConfig = { root, configFile: false, logLevel: 'warn', plugins: [kaitai()] };

await build({
  ...shared,
  root: join(root, 'renderer'),
  plugins: [kaitai(), react()],
  worker: { format: 'es', plugins: () => [kaitai()] },
  build: {
    outDir: join(root, 'dist', 'renderer'),
    emptyOutDir: true,
    license: { fileName: 'LICENSES.md' },
    // The CSP allows no data: fonts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1850,
    // React directives in libraries mean nothing to an app with no server rendering.
    rolldownOptions: {
      checks: { bundlerTimings: false },
      // glTF-Transform names these for its file reader, which the editor never uses.
      external: ['node:fs', 'node:path'],
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
  },
});

buildManual(join(root, 'dist', 'renderer', 'manual'));

/** Libraries are bundled, so that a command starts fast and an install needs little else. */
function buildForNode(
  input: Record<string, string>,
  output: Rolldown.OutputOptions,
): Promise<unknown> {
  return build({
    ...shared,
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    ssr: { noExternal: true, external: ['electron', 'open', 'draco3dgltf'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: mainFolder,
      emptyOutDir: false,
      license: { fileName: `LICENSES-${Object.keys(input).join()}.md` },
      rolldownOptions: {
        input,
        output,
        // The shell shares code with the command line, whose lazy imports it does not need.
        checks: { ineffectiveDynamicImport: false, bundlerTimings: false },
      },
    },
  });
}

const COMMON_JS: Rolldown.OutputOptions = {
  format: 'cjs',
  entryFileNames: '[name].cjs',
  chunkFileNames: 'cli/[name]-[hash].cjs',
};

/** gl-matrix makes some functions by calling others as it loads, which would keep them all in a game, unused. */
const PURE_GL_MATRIX: Plugin = {
  name: 'pure-gl-matrix',
  transform: (code, id) =>
    id.includes('gl-matrix')
      ? code.replace(/^(export var \w+ = )(function \(\) \{)/gm, '$1/* @__PURE__ */ $2')
      : null,
};

/** Its few libraries are bundled, and nothing in it needs Node. */
function buildForGames(
  outDir: string,
  entry: Record<string, string>,
  external?: RegExp,
): Promise<unknown> {
  const output = { chunkFileNames: 'shared-[hash].js', minify: true };
  return build({
    ...shared,
    plugins: [PURE_GL_MATRIX],
    build: {
      lib: { entry, formats: ['es'], fileName: (_, name) => `${name}.js` },
      outDir,
      emptyOutDir: external !== undefined,
      license: { fileName: external ? 'LICENSES.md' : 'LICENSES-three.md' },
      rolldownOptions: { external, output },
    },
  });
}

const THREE = /^three(\/|$)/;
await buildForGames(
  join(root, 'dist', 'runtime'),
  { index: 'runtime/index.ts', three: 'runtime/three/index.ts', animal: 'runtime/animal-entry.ts' },
  THREE,
);
// What `export web` copies. The editor reads it from among its own pages.
const webFolder = join(root, 'dist', 'renderer', 'web');
await buildForGames(webFolder, { segue: 'targets/web/segue-bundle.ts' }, THREE);
await buildForGames(webFolder, { three: 'targets/web/three-bundle.ts' });

rmSync(mainFolder, { recursive: true, force: true });
await buildForNode(
  { shell: 'main/electron/shell.ts' },
  { format: 'es', entryFileNames: '[name].js', chunkFileNames: 'shell/[name]-[hash].js' },
);
// A sandboxed preload script cannot be an ES module.
await buildForNode({ preload: 'main/electron/preload.ts' }, COMMON_JS);
// Node loads CommonJS faster than ES modules. Each command is a chunk that loads when it is run.
await buildForNode(
  { cli: 'main/cli/main.ts' },
  {
    ...COMMON_JS,
    // Functions keep their names, so that a stack trace can be read.
    minify: { mangle: { toplevel: false, keepNames: true } },
    codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] },
  },
);
