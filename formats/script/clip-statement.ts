import { LAYER_COUNT, type PlayOptions } from '../../runtime/clips/layers.ts';
import { fitted } from '../../runtime/common/collections.ts';
import { didYouMean } from '../../runtime/common/prose.ts';
import type { ClipStep, StopStep } from '../../runtime/controller/steps.ts';
import { fail, type Cursor, type NumberRange } from './cursor.ts';
import type { StepTally } from './step-tally.ts';
import { quoteName, quoteText } from './tokens.ts';

const SECONDS: NumberRange = [0, 86_400];
const LAYERS: NumberRange = [0, LAYER_COUNT - 1];

/** What may follow `clip NAME`, in the order that it is printed. */
export const CLIP_WORDS = {
  layer: 'From 0 to 7. On a layer above 0 the script goes on at once, unless it says wait.',
  start: 'Seconds into the clip.',
  end: 'Stops at this many seconds into the clip.',
  for: 'The step lasts this many seconds, whatever the clip’s length.',
  fade: 'Seconds of cross-fade. 0.2 by default.',
  speed: '0 freezes, and a negative speed plays backwards.',
  weight: 'How strongly the layer applies, from 0 to 1.',
  mask: 'The bones that it moves, each with its children: mask (neck, "!jaw").',
  loop: 'Goes on looping after the step, whatever the clip’s own setting.',
  once: 'Does not loop, whatever the clip’s own setting.',
  hold: 'Keeps its last frame. On layer 0 this is the default.',
  release: 'Fades out at its end. Above layer 0 this is the default.',
  additive: 'Adds the clip’s difference from the rest pose.',
  root_motion: 'The root bone’s walk moves the entity.',
  wait: 'The script waits for one pass of it.',
} as const;

type ClipWord = keyof typeof CLIP_WORDS;

function readMask(cursor: Cursor, tally: StepTally): string[] {
  const bone = (what: string): string => {
    tally.countPart(cursor.here);
    return cursor.text(what);
  };
  if (!cursor.take('open')) return [bone('a bone, or bones in brackets')];
  const bones = [bone('a bone')];
  while (!cursor.take('close')) bones.push(bone('a bone, or ")"'));
  return fitted(bones);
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
      return { mask: readMask(cursor, tally) };
    case 'once':
      return { loop: false };
    case 'release':
      return { hold: false };
    default:
      return { [word]: true };
  }
}

export function readClipStep(cursor: Cursor, tally: StepTally): ClipStep {
  let step: ClipStep = { kind: 'clip', clip: cursor.text('the name of a clip'), options: {} };
  // Its options are an object of their own, which grows with each.
  tally.countPart(cursor.here);
  const seen = new Set<string>();
  while (!cursor.atEnd) {
    const token = cursor.take('word') ?? cursor.expected('an option such as "fade" or "speed"');
    const known = Object.keys(CLIP_WORDS) as ClipWord[];
    const word = known.find((other) => other === token.text.toLowerCase());
    if (!word) {
      const hint = didYouMean(token.text, known) || ' A clip’s name with a space needs quotes.';
      fail(token, `"${token.text}" is not an option of a clip.${hint}`);
    }
    const option = word === 'once' ? 'loop' : word === 'release' ? 'hold' : word;
    if (seen.has(option)) fail(token, `"${option}" is already set on this line.`);
    seen.add(option);
    tally.countPart(token);
    if (word === 'wait') step = { ...step, wait: true };
    else if (word === 'end')
      step = { ...step, end: cursor.decimal('a number of seconds', SECONDS) };
    else if (word === 'for')
      step = { ...step, seconds: cursor.decimal('a number of seconds', SECONDS) };
    else step = { ...step, options: { ...step.options, ...readOption(word, cursor, tally) } };
  }
  return step;
}

export function readStopStep(cursor: Cursor): StopStep {
  const hasLayer = cursor.takeWord('layer') || (!cursor.atEnd && !cursor.isAtWord('fade'));
  return {
    kind: 'stop',
    ...(hasLayer && { layer: cursor.number('a layer', LAYERS) }),
    ...(cursor.takeWord('fade') && { fade: cursor.decimal('a number of seconds', SECONDS) }),
  };
}

function valued(word: string, value: number | undefined): string | false {
  return value !== undefined && `${word} ${Number(value.toFixed(6))}`;
}

export function printClipStep({ clip, options, end, seconds, wait }: ClipStep): string {
  const { loop, hold, mask = [] } = options;
  return [
    `clip ${clip === '' ? quoteText(clip) : quoteName(clip)}`,
    valued('layer', options.layer),
    valued('start', options.start),
    valued('end', end),
    valued('for', seconds),
    valued('fade', options.fade),
    valued('speed', options.speed),
    valued('weight', options.weight),
    mask.length > 0 && `mask (${mask.map(quoteName).join(', ')})`,
    loop !== undefined && (loop ? 'loop' : 'once'),
    hold !== undefined && (hold ? 'hold' : 'release'),
    options.additive && 'additive',
    options.root_motion && 'root_motion',
    wait && 'wait',
  ]
    .filter(Boolean)
    .join(' ');
}

export function printStopStep({ layer, fade }: StopStep): string {
  return ['stop', valued('layer', layer), valued('fade', fade)].filter(Boolean).join(' ');
}
