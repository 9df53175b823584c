import type { BlendPlace } from '../../runtime/clips/blend.ts';
import { EASES } from '../../runtime/clips/joining.ts';
import { LAYER_COUNT, type PlayOptions } from '../../runtime/clips/layers.ts';
import { fitted, withoutUndefined } from '../../runtime/common/collections.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import type { Names } from '../../runtime/controller/names.ts';
import type {
  BlendStep,
  ClipStep,
  CrossfadeStep,
  StopStep,
} from '../../runtime/controller/steps.ts';
import { fail, type Cursor, type NumberRange } from './cursor.ts';
import type { StepTally } from './step-tally.ts';
import { quoteName, quoteText } from './tokens.ts';

const SECONDS: NumberRange = [0, 86_400];
const DISTANCES: NumberRange = [-1e6, 1e6];
const LAYERS: NumberRange = [0, LAYER_COUNT - 1];

/** What may follow `clip NAME`, in the order that it is printed. */
export const CLIP_WORDS = {
  layer: 'From 0 to 7. On a layer above 0 the script goes on at once, unless it says wait.',
  start: 'Seconds into the clip.',
  end: 'Stops at this many seconds into the clip.',
  for: 'The step lasts this many seconds, whatever the clip’s length.',
  fade: 'Seconds of cross-fade. 0.2 by default.',
  inertial: 'Cuts at once, and lets the old pose’s offset and velocity die away over the fade.',
  ease: 'The curve of a cross-fade: smooth, in or out.',
  match: 'Enters where it best fits the moment at which the old clip is left.',
  within: 'Waits up to this many seconds for a good moment to leave the old loop.',
  exit: 'Waits until the old loop is at this many seconds.',
  speed: '0 freezes, and a negative speed plays backwards. It may be a variable’s name.',
  weight: 'How strongly the layer applies, from 0 to 1. It may be a variable’s name.',
  mask: 'The bones that it moves, each with its children: mask (neck, "!jaw").',
  loop: 'Goes on looping after the step, whatever the clip’s own setting.',
  once: 'Does not loop, whatever the clip’s own setting.',
  hold: 'Keeps its last frame. On layer 0 this is the default.',
  release: 'Fades out at its end. Above layer 0 this is the default.',
  additive: 'Adds the clip’s difference from the rest pose.',
  root_motion: 'The root bone’s walk moves the entity.',
  wait: 'The script waits for one pass of it.',
  at: 'In a blend: the value of the input at which this clip plays alone. With two inputs: at (0, 3).',
  pace: 'In a blend: the clip’s ground speed, which the rate of play then follows.',
  phase: 'In a blend: the time at which its feet stand as the other clips’ do at theirs.',
  cycles: 'In a blend: how many strides of each foot the clip holds.',
  damp: 'After blend: about how many seconds it takes to follow its inputs.',
} as const;

type ClipWord = keyof typeof CLIP_WORDS;

/** One item, or several in brackets. */
function readList<Item>(
  cursor: Cursor,
  tally: StepTally,
  noun: string,
  read: (what: string) => Item,
): Item[] {
  const item = (what: string): Item => {
    tally.countPart(cursor.here);
    return read(what);
  };
  if (!cursor.take('open')) return [item(`a ${noun}, or ${noun}s in brackets`)];
  const items = [item(`a ${noun}`)];
  while (!cursor.take('close')) items.push(item(`a ${noun}, or ")"`));
  return fitted(items);
}

function readOption(word: ClipWord, cursor: Cursor, tally: StepTally): PlayOptions {
  switch (word) {
    case 'layer':
      return { layer: cursor.number('a layer', LAYERS) };
    case 'start':
    case 'fade':
      return { [word]: cursor.decimal('a number of seconds', SECONDS) };
    case 'speed':
      return { speed: cursor.decimal('a speed', [-100, 100]) };
    case 'weight':
      return { weight: cursor.decimal('a weight', [0, 1]) };
    case 'mask':
      return { mask: readList(cursor, tally, 'bone', (what) => cursor.text(what)) };
    case 'once':
      return { loop: false };
    case 'release':
      return { hold: false };
    default:
      return { [word]: true };
  }
}

/** All that may follow a clip's name or a blend's inputs. */
type Settings = Omit<ClipStep, 'kind' | 'clip' | 'point'> & Partial<BlendPlace> & { damp?: number };

function readSetting(
  word: ClipWord,
  before: Settings,
  cursor: Cursor,
  tally: StepTally,
): Partial<Settings> {
  if ((word === 'speed' || word === 'weight') && cursor.peek()?.kind === 'word')
    return { drives: { ...before.drives, [word]: cursor.text('a variable') } };
  switch (word) {
    case 'wait':
      return { wait: true };
    case 'end':
    case 'for':
    case 'phase':
    case 'damp':
      return {
        [word === 'for' ? 'seconds' : word]: cursor.decimal('a number of seconds', SECONDS),
      };
    case 'inertial':
    case 'match':
      return { joining: { ...before.joining, [word]: true } };
    case 'within':
    case 'exit':
      return {
        joining: { ...before.joining, [word]: cursor.decimal('a number of seconds', SECONDS) },
      };
    case 'ease': {
      const ease =
        EASES.find((one) => cursor.takeWord(one)) ?? cursor.expected('"smooth", "in" or "out"');
      return { joining: { ...before.joining, ease } };
    }
    case 'at':
      return { at: readList(cursor, tally, 'number', (what) => cursor.decimal(what, DISTANCES)) };
    case 'pace':
      return { pace: cursor.decimal('a ground speed', [0, DISTANCES[1]]) };
    case 'cycles':
      return { cycles: cursor.number('a number of strides', [1, 1000]) };
    default:
      return { options: { ...before.options, ...readOption(word, cursor, tally) } };
  }
}

function readSettings(
  cursor: Cursor,
  tally: StepTally,
  noun: string,
  foreign: readonly ClipWord[],
): Settings {
  let settings: Settings = { options: {} };
  // Its options are an object of their own, which grows with each.
  tally.countPart(cursor.here);
  const seen = new Set<string>();
  while (!cursor.atEnd) {
    const token = cursor.take('word') ?? cursor.expected('an option such as "fade" or "speed"');
    const known = (Object.keys(CLIP_WORDS) as ClipWord[]).filter((one) => !foreign.includes(one));
    const word = known.find((other) => other === token.text.toLowerCase());
    if (!word) {
      const advice =
        noun === 'clip'
          ? ' A clip’s name with a space needs quotes.'
          : noun === 'blend'
            ? ' Two inputs go in brackets.'
            : '';
      fail(
        token,
        `"${token.text}" is not an option of a ${noun}.${didYouMean(token.text, known) || advice}`,
      );
    }
    const option = word === 'once' ? 'loop' : word === 'release' ? 'hold' : word;
    if (seen.has(option)) fail(token, `"${option}" is already set on this line.`);
    seen.add(option);
    tally.countPart(token);
    settings = { ...settings, ...readSetting(word, settings, cursor, tally) };
  }
  return settings;
}

export function readClipStep(cursor: Cursor, tally: StepTally, names: Names): ClipStep {
  const clip = names.clipKey(cursor.text('the name of a clip'));
  const settings = readSettings(cursor, tally, 'clip', ['damp']);
  const { at, pace, phase, cycles, ...own } = settings;
  if (at)
    return { kind: 'clip', clip, ...own, point: withoutUndefined({ at, pace, phase, cycles }) };
  if ([pace, phase, cycles].some((value) => value !== undefined))
    fail(
      cursor.here,
      'Only a clip in a blend has a pace, a phase or cycles. Give it a place there with "at".',
    );
  return { kind: 'clip', clip, ...own };
}

export function readBlendStep(cursor: Cursor, tally: StepTally): BlendStep {
  const inputs = readList(cursor, tally, 'variable', (what) => cursor.text(what));
  if (inputs.length > 2) fail(cursor.here, 'A blend has one input or two.');
  const foreign = ['end', 'loop', 'once', 'at', 'pace', 'phase', 'cycles'] as const;
  return {
    kind: 'blend',
    inputs,
    ...readSettings(cursor, tally, 'blend', foreign),
    body: [],
    end: 'missing',
  };
}

export function readCrossfadeStep(cursor: Cursor, tally: StepTally): CrossfadeStep {
  const seconds = cursor.decimal('a number of seconds', SECONDS);
  const own = ['start', 'inertial', 'ease', 'match', 'within', 'exit'];
  const foreign = (Object.keys(CLIP_WORDS) as ClipWord[]).filter((word) => !own.includes(word));
  const {
    options: { start },
    joining,
  } = readSettings(cursor, tally, 'crossfade', foreign);
  return withoutUndefined({ kind: 'crossfade', seconds, start, joining });
}

export function readStopStep(cursor: Cursor): StopStep {
  const hasLayer = cursor.takeWord('layer') || (!cursor.atEnd && !cursor.isAtWord('fade'));
  return {
    kind: 'stop',
    ...(hasLayer && { layer: cursor.number('a layer', LAYERS) }),
    ...(cursor.takeWord('fade') && { fade: cursor.decimal('a number of seconds', SECONDS) }),
  };
}

function printNumber(value: number): string {
  return String(Number(value.toFixed(6)));
}

function valued(word: string, value: number | string | undefined): string | false {
  return value !== undefined && `${word} ${typeof value === 'string' ? value : printNumber(value)}`;
}

function printList(items: readonly string[]): string {
  return items.length > 1 ? `(${items.join(', ')})` : items.join();
}

function printLine(opening: string, settings: Settings): string {
  const { options, drives, at, joining } = settings;
  const { loop, hold, mask = [] } = options;
  return [
    opening,
    at && `at ${printList(at.map(printNumber))}`,
    ...(['pace', 'phase', 'cycles', 'damp'] as const).map((word) => valued(word, settings[word])),
    valued('layer', options.layer),
    valued('start', options.start),
    valued('end', settings.end),
    valued('for', settings.seconds),
    valued('fade', options.fade),
    joining?.inertial && 'inertial',
    valued('ease', joining?.ease),
    joining?.match && 'match',
    valued('within', joining?.within),
    valued('exit', joining?.exit),
    valued('speed', drives?.speed ?? options.speed),
    valued('weight', drives?.weight ?? options.weight),
    mask.length > 0 && `mask (${mask.map(quoteName).join(', ')})`,
    loop !== undefined && (loop ? 'loop' : 'once'),
    hold !== undefined && (hold ? 'hold' : 'release'),
    options.additive && 'additive',
    options.root_motion && 'root_motion',
    settings.wait && 'wait',
  ]
    .filter(Boolean)
    .join(' ');
}

export function printClipStep(step: ClipStep, names: Names): string {
  const name = names.clipSpelling(step.clip);
  return printLine(`clip ${name === '' ? quoteText(name) : quoteName(name)}`, {
    ...step,
    ...step.point,
  });
}

export function printBlendStep(step: BlendStep): string {
  return printLine(`blend ${printList(step.inputs.map(quoteName))}`, { ...step, end: undefined });
}

export function printCrossfadeStep({ seconds, start, joining }: CrossfadeStep): string {
  return printLine(`crossfade ${printNumber(seconds)}`, { options: { start }, joining });
}

export function printStopStep({ layer, fade }: StopStep): string {
  return ['stop', valued('layer', layer), valued('fade', fade)].filter(Boolean).join(' ');
}
