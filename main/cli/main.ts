import { print } from './print.ts';
import { runCommandLine } from './program.ts';

void runCommandLine(process.argv.slice(2), {
  print,
  printError: (text) => process.stderr.write(text),
}).then((exitCode) => (process.exitCode = exitCode));
