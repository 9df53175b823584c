import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { parse } from 'yaml';

interface KaitaiCompiler {
  compile(
    language: 'javascript',
    spec: unknown,
    importer: null,
    debug: boolean,
  ): Promise<Record<string, string>>;
}

const UNUSED = '\0kaitai-unused';

/** Lets source import a `.ksy` file. The GPL compiler runs at build time; only its output ships. */
export function kaitai(): Plugin {
  return {
    name: 'kaitai',
    enforce: 'pre',
    // The runtime can ask for these, but only for encodings and compression that no spec here uses.
    resolveId: (id, importer) =>
      ['iconv-lite', 'zlib'].includes(id) && importer?.includes('kaitai-struct') ? UNUSED : null,
    async load(id) {
      if (id === UNUSED) return 'export default null;';
      if (!id.endsWith('.ksy')) return null;
      const compiler = createRequire(import.meta.url)('kaitai-struct-compiler') as KaitaiCompiler;
      const spec: unknown = parse(await readFile(id, 'utf8'));
      const [output] = Object.entries(await compiler.compile('javascript', spec, null, false));
      // The compiler only emits UMD: lift the class out of its wrapper.
      const body = output?.[1].match(/^var \w+ = \(function\(\) \{[\s\S]*^\}\)\(\);/m)?.[0];
      if (!body) throw new Error(`${id}: the Kaitai compiler's output has an unexpected shape`);
      return {
        code: `import KaitaiStream from 'kaitai-struct/KaitaiStream.js';\nexport ${body}`,
        moduleType: 'js',
      };
    },
  };
}
