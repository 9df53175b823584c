import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig } from 'vite';
import { kaitai } from './kaitai-plugin.ts';

const root = join(import.meta.dirname, '..');
const shared: InlineConfig = { root, configFile: false, logLevel: 'warn', plugins: [kaitai()] };

await build({
  ...shared,
  root: join(root, 'renderer'),
  plugins: [kaitai(), react()],
  worker: { format: 'es', plugins: () => [kaitai()] },
  build: {
    outDir: join(root, 'dist', 'renderer'),
    emptyOutDir: true,
    // The CSP allows no data: fonts.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1700,
    // React directives in libraries mean nothing to an app with no server rendering.
    rolldownOptions: {
      onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning),
    },
  },
});

/** Libraries are bundled, so that a command starts fast and an install needs little else. */
function buildForNode(input: Record<string, string>, format: 'es' | 'cjs'): Promise<unknown> {
  return build({
    ...shared,
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    ssr: { noExternal: true, external: ['electron', 'open', 'draco3dgltf'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: 'dist/main',
      emptyOutDir: format === 'es',
      rolldownOptions: {
        input,
        output: {
          format,
          entryFileNames: format === 'es' ? '[name].js' : '[name].cjs',
          chunkFileNames: 'chunks/[name]-[hash].js',
        },
      },
    },
  });
}

await buildForNode({ cli: 'main/cli/main.ts', shell: 'main/electron/shell.ts' }, 'es');
// A sandboxed preload script cannot be an ES module.
await buildForNode({ preload: 'main/electron/preload.ts' }, 'cjs');
