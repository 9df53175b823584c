// Runs one command, then keeps the code that V8 compiled for it. The build calls this.
const { writeFileSync } = require('node:fs');
const { CACHE, runCli } = require('../bin/load-cli.js');

// V8 takes a cache only under the flags that it was made under, so the command may not change them.
require('node:v8').setFlagsFromString = () => {};
const script = runCli();
process.on('exit', () => writeFileSync(CACHE, script.createCachedData()));
