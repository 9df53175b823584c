import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InvalidArgumentError, program } from 'commander';
import { build } from 'vite';
import { groupBy } from '../../runtime/common/collections.ts';
import { kaitai } from '../../scripts/kaitai-plugin.ts';
import { REPOSITORY } from '../support/data.ts';
import type * as Child from './child.ts';
import { supervise } from './supervise.ts';

const SAVED_OF_A_KIND = 3;

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const options = program
  .name('npm run fuzz --')
  .option('--parser <names...>', 'the parsers to run (default: all)')
  .option('--cases <n>', 'cases for each parser', wholeNumber, 2000)
  .option('--seed <n>', 'the same seed gives the same cases', wholeNumber, 1)
  .option('--out <folder>', 'where failing cases are saved', join(tmpdir(), 'segue-fuzz'))
  .option('--replay <files...>', 'runs saved cases again, with no watchdog')
  .parse()
  .opts();

/** Only Vite can load Kaitai specs, and a bundle starts again quickly after a crash. */
async function bundle(folder: string): Promise<string> {
  await build({
    configFile: false,
    logLevel: 'error',
    plugins: [kaitai()],
    define: { 'import.meta.dirname': JSON.stringify(import.meta.dirname) },
    ssr: { noExternal: true, external: ['draco3dgltf'] },
    build: {
      ssr: join(import.meta.dirname, 'child.ts'),
      outDir: folder,
      rolldownOptions: { output: { entryFileNames: 'child.mjs', codeSplitting: false } },
    },
  });
  symlinkSync(join(REPOSITORY, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return join(folder, 'child.mjs');
}

const folder = mkdtempSync(join(tmpdir(), 'segue-fuzz-build-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
const child = await bundle(folder);
const { TARGETS, caseOf, isAccepted }: typeof Child = await import(pathToFileURL(child).href);

function targetNamed(name: string) {
  if (Object.hasOwn(TARGETS, name)) return TARGETS[name];
  return program.error(
    `There is no parser "${name}". Choose from: ${Object.keys(TARGETS).join(', ')}`,
  );
}

async function replay(path: string): Promise<void> {
  const target = targetNamed(basename(path).split('.')[0]);
  const start = performance.now();
  const outcome = await isAccepted(target, readFileSync(path)).then(
    (accepted) => (accepted ? 'accepted' : 'refused'),
    (error) => {
      process.exitCode = 1;
      return error.stack;
    },
  );
  console.log(`${path}, ${Math.round(performance.now() - start)} ms: ${outcome}`);
}

async function fuzz(parser: string): Promise<void> {
  const [target, { seed, cases, out }] = [targetNamed(parser), options];
  const faults: Child.Fault[] = [];
  const start = performance.now();
  const job = { parser, seed, cases, first: 0, progress: join(folder, 'progress') };
  const { accepted } = await supervise(child, job, (fault) => {
    process.exitCode = 1;
    faults.push(fault);
    if (faults.filter(({ kind }) => kind === fault.kind).length > SAVED_OF_A_KIND) return;
    const path = join(out, `${parser}.${seed}.${fault.index}`);
    mkdirSync(out, { recursive: true });
    writeFileSync(path, caseOf(target, seed, fault.index));
    writeFileSync(`${path}.log`, `${fault.kind}\n${fault.detail}\n`);
  });
  const share = Math.round((100 * accepted) / cases);
  const seconds = Math.round((performance.now() - start) / 1000);
  console.log(
    `${parser}: ${cases} cases, ${share}% accepted, ${faults.length} faults, ${seconds} s`,
  );
  for (const [kind, [{ index }, ...more]] of groupBy(faults, (fault) => fault.kind))
    console.log(`  ${1 + more.length} × ${kind}: ${join(out, `${parser}.${seed}.${index}`)}`);
}

if (options.replay) for (const path of options.replay) await replay(path);
else for (const parser of options.parser ?? Object.keys(TARGETS)) await fuzz(parser);
