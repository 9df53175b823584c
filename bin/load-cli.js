// Runs the built command line from V8's code cache, which spares compiling it on every start.
const { readFileSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join } = require('node:path');
const { Script } = require('node:vm');

const BUNDLE = join(__dirname, '..', 'dist', 'main', 'cli.cjs');
const CACHE = `${BUNDLE}.cache`;

function readCache() {
  try {
    return readFileSync(CACHE);
  } catch {
    return undefined;
  }
}

/** V8 ignores a cache that another version of it made, and compiles the source. */
function runCli() {
  const script = new Script(Module.wrap(readFileSync(BUNDLE, 'utf8')), {
    filename: BUNDLE,
    cachedData: readCache(),
  });
  // The chunks of the other commands require this one.
  const bundle = (require.cache[BUNDLE] = Object.assign(new Module(BUNDLE), { loaded: true }));
  script.runInThisContext()(
    bundle.exports,
    Module.createRequire(BUNDLE),
    bundle,
    BUNDLE,
    dirname(BUNDLE),
  );
  return script;
}

module.exports = { CACHE, runCli };
