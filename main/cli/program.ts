import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { BEHAVIOR_STYLES } from '../../engine/build/styles.ts';
import { messageOf } from '../../engine/errors.ts';
import { LIMITS } from '../../engine/limits.ts';
import { groupBy } from '../../runtime/common/collections.ts';
import { listOf } from '../../runtime/common/prose.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import { RULES } from '../../runtime/controller/routes.ts';
import { EXPORTERS } from '../../targets/exporters.ts';
import { BrokenProject } from '../files/locate.ts';
import { version } from '../install.ts';
import { convert } from './convert.ts';
import type * as Sharing from './patch.ts';
import { EXIT, printReport, type Report, type Terminal } from './report.ts';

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

function oneOf(choices: readonly string[]): (text: string) => string {
  return (text) => {
    const found = choices.find((known) => known.toLowerCase() === text.toLowerCase());
    if (!found) throw new InvalidArgumentError(`Expected one of ${choices.join(', ')}.`);
    return found;
  };
}

/** Each once, though several exporters have it. */
function exportOptions(): Option[] {
  const all = EXPORTERS.flatMap(({ id, options }) => options.map((option) => ({ ...option, id })));
  return [...groupBy(all, ({ flag }) => flag)].flatMap(([flag, [first, ...others]]) => {
    if (!flag || !first) return [];
    const help = `for ${listOf([first, ...others].map(({ id }) => id))}: ${first.help}`;
    if (typeof first.type === 'string') return new Option(flag, help);
    const choices = Object.keys(first.type);
    const listed = `${help}: ${choices.join(', ')}; the first by default`;
    return new Option(flag, listed).argParser(oneOf(choices));
  });
}

const FORCE = ['--force', 'replace a file that is in the way; History keeps it'] as const;

const SEED = wholeNumber(-(2 ** 31), 2 ** 32 - 1);

function programFor(terminal: Terminal, onFinding: () => void): Command {
  /** Adapts a function that makes a report to a command that prints it. */
  function printing<Arguments extends unknown[]>(run: (...values: Arguments) => Promise<Report>) {
    return async function (this: Command, ...values: Arguments): Promise<void> {
      const report = await run(...values);
      if (report.isFinding) onFinding();
      await printReport(report, Boolean(this.opts().json), terminal);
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
      'Animation controller and transition graph editor. FILE is a .scp, .scp.txt, .glb, .gltf, .vrm, .bbmodel, .pet.yml, .lua or .segue.json file, a game file such as a .cat, or a plugin’s folder.',
    )
    .version(version())
    .exitOverride()
    .configureOutput({
      writeOut: (text) => void terminal.print(text),
      writeErr: terminal.printError,
    })
    .argument('[FILE...]', 'files to open in the editor')
    .action(async (files: string[]) => (await import('./launch.ts')).launch(files));

  function reportCommand(usage: string, description: string, parent = program): Command {
    return parent.command(usage).description(description).option('--json', 'print JSON');
  }

  function controllerCommand(usage: string, description: string, parent = program): Command {
    return reportCommand(usage, description, parent)
      .option('--parent <SPECIES>', 'the species SCP that a breed overlays')
      .option('--modules <DIR>', 'the folder of a pet’s modules')
      .option('--name <RESOURCE>', 'which SCP of a game file that holds several')
      .option('--skip-broken-project', 'do without a project that cannot be read')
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

  reportCommand('samples [DIR]', 'list the samples, or copy them to a folder to work on')
    .option(...FORCE)
    .action(lazily(() => import('./samples.ts'), 'samples'));

  controllerCommand(
    'inspect <FILE>',
    'count the states, actions and scripts, and list a model’s clips or a game file’s resources',
  ).action(lazily(() => import('./inspect.ts'), 'inspect'));

  reportCommand(
    'build <MODEL>',
    'give a model a controller and a behavior, and save them beside it',
  )
    .option('--behavior <KIND>', BEHAVIOR_STYLES.join(', '), oneOf(BEHAVIOR_STYLES), 'character')
    .option(...FORCE)
    .action(lazily(() => import('./build.ts'), 'build'));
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

  controllerCommand(
    'describe <FILE>',
    'guess what each state and action of a Petz creature is',
  ).action(lazily(() => import('./describe.ts'), 'describe'));

  controllerCommand(
    'find <FILE> <QUERY>',
    'search the states and actions, as the outline does',
  ).action(lazily(() => import('./describe.ts'), 'find'));

  controllerCommand('check <FILE...>', 'list problems').action(
    lazily(() => import('./check.ts'), 'check'),
  );

  controllerCommand(
    'diff <OLD> <NEW>',
    'list the actions, routes and clip settings that differ',
  ).action(lazily(() => import('./diff.ts'), 'diff'));

  controllerCommand('convert <IN> <OUT>', 'convert between .scp, .scp.txt and a game file')
    .option(...FORCE)
    .action(printing(convert));

  controllerCommand('inject <GAMEFILE> <IN>', 'replace the SCP in a game file')
    .option('--out <FILE>', 'write a copy, and leave the game file as it is')
    .option(...FORCE)
    .action(lazily(() => import('./inject.ts'), 'inject'));

  const patch = program
    .command('patch')
    .description('share a change to a Petz creature, without the game’s own scripts');
  const sharing = (): Promise<typeof Sharing> => import('./patch.ts');
  controllerCommand('make <OLD> <NEW>', 'write what NEW adds or changes as a patch', patch)
    .requiredOption('--out <FILE>', 'the patch, usually NAME.patch.yml')
    .option('--title <TEXT>', 'its title; the file’s name by default')
    .option('--notes <TEXT>', 'what its users should know')
    .option(...FORCE)
    .action(lazily(sharing, 'make'));
  for (const [verb, help] of [
    ['apply', 'put a patch into an SCP or a game file'],
    ['remove', 'take a patch out again'],
  ] as const)
    controllerCommand(`${verb} <PATCH> <TARGET>`, help, patch)
      .option('--out <FILE>', 'write a copy, and leave TARGET as it is')
      .option('--dry-run', 'only say what would be done')
      .option(...FORCE)
      .action(lazily(sharing, verb));

  const names = program.command('names').description('share the names and notes of a Petz species');
  controllerCommand('export <FILE>', 'write them as a name pack', names)
    .requiredOption('--out <FILE>', 'the pack, usually NAME.names.yml')
    .option(...FORCE)
    .action(lazily(sharing, 'exportNames'));
  controllerCommand('import <PACK> <FILE>', 'merge a name pack into a file’s project', names)
    .option('--theirs', 'where the two differ, take the pack’s')
    .action(lazily(sharing, 'importNames'));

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
    .option(
      '--count <N>',
      'how many of the creature live together',
      wholeNumber(1, LIMITS.creatures),
    )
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

  const kinds = new Argument(
    '<KIND>',
    EXPORTERS.map(({ id, help }) => `${id}: ${help}`).join('; '),
  );
  const exporting = controllerCommand('export', 'write files for another program')
    .addArgument(kinds.choices(EXPORTERS.map(({ id }) => id)))
    .argument('<FILE>')
    .requiredOption('--out <DIR>', 'the folder to write to')
    .option(...FORCE)
    .action(lazily(() => import('./export.ts'), 'runExport'));
  for (const option of exportOptions()) exporting.addOption(option);

  reportCommand('history <FILE>', 'list the versions of a file that Segue has replaced')
    .option('--restore <N>', 'put one back; 1 is the newest', wholeNumber(1, 2 ** 31))
    .action(lazily(() => import('./history.ts'), 'history'));

  return program;
}

/** Runs one command, given the words after `segue`, and returns its exit code. */
export async function runCommandLine(
  words: readonly string[],
  terminal: Terminal,
): Promise<number> {
  let exitCode = EXIT.fine;
  try {
    await programFor(terminal, () => (exitCode = EXIT.finding)).parseAsync(words, { from: 'user' });
    return exitCode;
  } catch (error) {
    // Commander has printed its own message.
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.fine : EXIT.badInput;
    const hint = error instanceof BrokenProject ? ' (--skip-broken-project does without it)' : '';
    terminal.printError(`segue: ${messageOf(error)}${hint}\n`);
    return EXIT.badInput;
  }
}
