import type { Plugin } from 'vite';

/**
 * In a CommonJS build, loads these modules of Node when they are first used. Commander, for one,
 * asks for child_process at its start, and that brings in all of Node's networking.
 */
export function lazyBuiltins(names: readonly string[]): Plugin {
  return {
    name: 'lazy-builtins',
    renderChunk: (code) =>
      names.reduce(
        (text, name) =>
          text.replaceAll(
            `require("${name}")`,
            (call) => `new Proxy({}, { get: (_, key) => ${call}[key] })`,
          ),
        code,
      ),
  };
}
