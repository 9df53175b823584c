import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { LOCOMOTIONS, type Locomotion } from '../../engine/behavior/pet/species.ts';
import { RULES } from '../../engine/controller/routes.ts';
import { messageOf } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { DEFAULT_SEED } from '../../engine/random.ts';
import { version } from '../install.ts';
import { convert } from './convert.ts';
import type { ExportOptions } from './export.ts';
import { EXIT, print } from './print.ts';
import type { Report } from './report.ts';

function wholeNumber(lowest: number, highest: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= lowest && Number(text) <= highest)
      return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${lowest} to ${highest}.`);
  };
}

function decimal(lowest = -Infinity, isAbove = false): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isFinite(value) && (isAbove ? value > lowest : value >= lowest)) return value;
    const bound = isAbove ? ` above ${lowest}` : ` from ${lowest} up`;
    throw new InvalidArgumentError(`Expected a number${Number.isFinite(lowest) ? bound : ''}.`);
  };
}

function locomotion(text: string): Locomotion {
  const found = LOCOMOTIONS.find((known) => known === text.toUpperCase());
  if (!found) throw new InvalidArgumentError(`Expected one of ${LOCOMOTIONS.join(', ')}.`);
  return found;
}

const SEED = wholeNumber(-(2 ** 31), 2 ** 32 - 1);

/** Adapts a function that makes a report to a command that prints it. */
function printing<Arguments extends unknown[]>(run: (...values: Arguments) => Promise<Report>) {
  return async function (this: Command, ...values: Arguments): Promise<void> {
    const report = await run(...values);
    const text = this.opts().json ? JSON.stringify(report.json) : report.lines().join('\n');
    if (text) print(`${text}\n`);
    process.exitCode = report.isFinding ? EXIT.finding : EXIT.fine;
  };
}

/** A command's code is loaded only when it runs, which keeps the others quick to start. */
function lazily<Name extends string, Arguments extends unknown[]>(
  load: () => Promise<Record<NoInfer<Name>, (...values: Arguments) => Promise<Report>>>,
  name: Name,
): (this: Command, ...values: Arguments) => Promise<void> {
  return printing(async (...values: Arguments) => (await load())[name](...values));
}

const program = new Command('segue')
  .description(
    'Animation controller and transition graph editor. FILE is a .scp, .scp.txt, .glb, .gltf, .bbmodel, .pet.yml, .lua or .segue.json file, a game file such as a .cat, or a plugin’s folder.',
  )
  .version(version())
  .exitOverride()
  .configureOutput({ writeOut: print })
  .argument('[FILE...]', 'files to open in the editor')
  .action(async (files: string[]) => (await import('./launch.ts')).launch(files));

function reportCommand(usage: string, description: string): Command {
  return program.command(usage).description(description).option('--json', 'print JSON');
}

function controllerCommand(usage: string, description: string): Command {
  return reportCommand(usage, description)
    .option('--parent <SPECIES>', 'the species SCP that a breed overlays')
    .option('--modules <DIR>', 'the folder of a pet’s modules')
    .option('--name <RESOURCE>', 'which SCP of a game file that holds several')
    .addOption(
      new Option('--rule <RULE>', 'which actions link states').choices(RULES).default('flagged'),
    );
}

program
  .command('serve [FILE...]')
  .description('serve the editor to a browser on this computer, and print its address')
  .option('--port <N>', 'the port; any free one by default', wholeNumber(0, 65535), 0)
  .action(async (files: string[], { port }: { port: number }) => {
    await (await import('./launch.ts')).serve(files, port);
  });

reportCommand('samples [DIR]', 'list the samples, or copy them to a folder to work on').action(
  lazily(() => import('./samples.ts'), 'samples'),
);

controllerCommand(
  'inspect <FILE>',
  'count the states, actions and scripts, and list a model’s clips or a game file’s resources',
).action(lazily(() => import('./inspect.ts'), 'inspect'));

controllerCommand('route <FILE>', 'find the route to a state, or to the start of an action')
  .requiredOption('--from <STATE>', 'where the creature is, by number or name')
  .addOption(new Option('--to <STATE>', 'the state to reach').conflicts('action'))
  .option('--action <ACTION>', 'the action to push')
  .action(lazily(() => import('./route.ts'), 'route'));

controllerCommand('routes <FILE>', 'list every route: from, to, then the hops').action(
  lazily(() => import('./route.ts'), 'routes'),
);

controllerCommand('trace <FILE>', 'list all that plays when actions are pushed')
  .requiredOption('--from <STATE>', 'where the creature is, by number or name')
  .requiredOption('--push <ACTIONS>', 'actions to push, with commas between')
  .option(
    '--script <K>',
    'force this script of the first push, counting from 0',
    wholeNumber(0, 2 ** 31),
  )
  .option('--seed <N>', 'seed for chance', SEED, DEFAULT_SEED)
  .action(lazily(() => import('./trace.ts'), 'trace'));

controllerCommand('check <FILE...>', 'list problems').action(
  lazily(() => import('./check.ts'), 'check'),
);

controllerCommand(
  'diff <OLD> <NEW>',
  'list the actions, routes and clip settings that differ',
).action(lazily(() => import('./diff.ts'), 'diff'));

controllerCommand('convert <IN> <OUT>', 'convert between .scp, .scp.txt and a game file').action(
  printing(convert),
);

controllerCommand('inject <GAMEFILE> <IN>', 'replace the SCP in a game file')
  .option('--out <FILE>', 'write a copy, and leave the game file as it is')
  .action(lazily(() => import('./inject.ts'), 'inject'));

const games = program.command('games').description('list, add or remove game folders');
games
  .command('list', { isDefault: true })
  .description('list the folders in which breeds find their species, frames and looks')
  .option('--json', 'print JSON')
  .action(lazily(() => import('./games.ts'), 'listGames'));
games
  .command('add <DIR>')
  .description('index an install, or index it again')
  .option('--json', 'print JSON')
  .action(lazily(() => import('./games.ts'), 'addGame'));
games
  .command('remove <DIR>')
  .description('forget a folder; its files stay')
  .option('--json', 'print JSON')
  .action(lazily(() => import('./games.ts'), 'removeGame'));

controllerCommand(
  'simulate <FILE>',
  'run the behavior graph, 20 ticks to a second, and list what happens',
)
  .requiredOption('--ticks <N>', 'how many ticks to run', wholeNumber(0, LIMITS.simulatedTicks))
  .option('--scenario <NAME|FILE>', 'a scenario of the project, or a file that holds one')
  .option('--set <NAME=VALUE...>', 'set a sense, need, variable or thing at tick 0')
  .option('--seed <N>', `seed for chance (default: the scenario's, or ${DEFAULT_SEED})`, SEED)
  .action(lazily(() => import('./simulate.ts'), 'simulate'));

controllerCommand('render <FILE>', 'draw a frame or a route; FILE may be a .bhd')
  .requiredOption('--out <FILE>', 'a .png, or a .gif to show a route moving')
  .addOption(
    new Option('--frame <N>', 'the frame to draw')
      .argParser(wholeNumber(0, 2 ** 31))
      .conflicts(['from', 'push']),
  )
  .option('--from <STATE>', 'where the creature is, by number or name')
  .option('--push <ACTIONS>', 'actions to push, with commas between')
  .option('--seed <N>', 'seed for chance', SEED, DEFAULT_SEED)
  .option('--frames <BHD>', 'the frames, if they are not found')
  .option('--lnz <FILE>', 'an LNZ, or a breed that holds one')
  .option('--young', 'draw the kitten or puppy')
  .option('--variation <N>', 'which #N blocks of the LNZ apply', wholeNumber(1, 999), 1)
  .addOption(new Option('--plain', 'draw plain balls').conflicts(['lnz', 'young', 'variation']))
  .option('--size <N>', 'width and height in pixels', wholeNumber(16, 2048), 400)
  .option('--yaw <DEGREES>', '0 is from the front, 90 from its left', decimal(), 54)
  .option('--pitch <DEGREES>', '0 is level, 90 from above', decimal(), 17)
  .action(lazily(() => import('./render.ts'), 'render'));

reportCommand('pose <MODEL>', 'list where each node is at a time in a clip')
  .requiredOption('--clip <CLIP>', 'by name or index')
  .requiredOption('--time <T>', 'in seconds; kept within the clip', decimal())
  .action(lazily(() => import('./clips.ts'), 'pose'));

reportCommand('events <MODEL>', 'list the events that playing a clip fires')
  .requiredOption('--clip <CLIP>', 'by name or index')
  .requiredOption('--seconds <T>', 'how long to play', decimal(0))
  .option('--step <DT>', 'seconds between updates', decimal(0, true), 0.05)
  .option('--speed <X>', 'negative plays backwards', decimal(), 1)
  .action(lazily(() => import('./clips.ts'), 'events'));

const EXPORT_KINDS = {
  animal: 'the needs as an animal.behavior preset',
  clips:
    'a model’s clip JSON, and its controller as a Lua module; or an SCP’s actions as clip JSON',
  graph: 'the animation graph, and any behavior graph, as SVG',
  pet: 'a behavior graph or a pet as FreeMinecraftModels files',
};

controllerCommand('export', 'write files for another program')
  .addArgument(
    new Argument(
      '<KIND>',
      Object.entries(EXPORT_KINDS)
        .map(([kind, help]) => `${kind}: ${help}`)
        .join('; '),
    ).choices(Object.keys(EXPORT_KINDS)),
  )
  .argument('<FILE>')
  .requiredOption('--out <DIR>', 'the folder to write to')
  .option(
    '--actions <ACTIONS>',
    'for an SCP’s clips: which actions, with commas between; all by default',
  )
  .option('--species <NAME>', 'for pet: the species’ name; the model’s by default')
  .addOption(
    new Option(
      '--locomotion <KIND>',
      `for pet: ${LOCOMOTIONS.join(', ')}; GROUNDED by default`,
    ).argParser(locomotion),
  )
  .option('--graph-first', 'for pet: the graph comes before stay and follow_owner')
  .option('--force', 'replace a sidecar, or a pet file that is no earlier export')
  .action(
    printing(async (kind: keyof typeof EXPORT_KINDS, file: string, options: ExportOptions) =>
      (await import('./export.ts')).EXPORTS[kind](file, options),
    ),
  );

program.parseAsync().catch((error: unknown) => {
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) process.stderr.write(`segue: ${messageOf(error)}\n`);
  process.exitCode =
    error instanceof CommanderError && error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
});
