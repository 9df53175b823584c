import { groupBy } from '../../runtime/common/collections.ts';
import { VERBS, operandCount } from '../../engine/controller/petz-words.ts';

/** How one verb is written. A parameter called action, cue or fudger also takes a name. */
export interface VerbSyntax {
  verb: string;
  keyword: string;
  parameters: readonly string[];
  help: string;
}

type Entry = [keyword: string, parameters: string, help: string];

const LAYER =
  'Plays an action beside this script, without routing, as offsets from its first frame.';
const SOUNDS = 'sound sound sound sound sound';

/** By the verb's name without its final digit. A verb takes as many parameters as it has operands. */
const DESCRIBED = new Map<string, Entry>(
  Object.entries({
    sequence: ['frames', 'first last', 'Shows frames first..last, backwards if last is the lower.'],
    sequenceToEnd: ['framesToEnd', 'frame', 'Shows from this frame to the end of its animation.'],
    sequenceToStart: [
      'framesToStart',
      'frame',
      'Shows from this frame back to the start of its animation.',
    ],
    playAction: [
      'play',
      'action times',
      'Routes to an action and plays it, once unless a count follows.',
    ],
    playActionStore: [
      'playStore',
      'action times',
      'Plays an action and remembers which script it chose.',
    ],
    playActionRecall: [
      'playRecall',
      'action times',
      'Plays an action with the script that playStore remembered.',
    ],
    playTransitionToAction: [
      'routeTo',
      'action',
      'Plays the route to an action, but not the action.',
    ],
    playLayeredAction: ['layer', 'action times layer extra', LAYER],
    playLayeredActionCallback: [
      'layerIf',
      'test action action times layer extra',
      `${LAYER} The game’s answer to the test picks the first or the second.`,
    ],
    startBlockLoop: [
      'loop',
      'times',
      'Repeats the indented steps. 0 skips them and 999 never ends.',
    ],
    startBlockChance: ['chance', 'percent', 'Runs the indented steps this often, out of 100.'],
    startBlockElse: [
      'else',
      '',
      'Runs the indented steps when the chance or question before did not run.',
    ],
    startBlockCallback: ['if', 'test value', 'Runs the indented steps if the game answers yes.'],
    startBlockListen: [
      'listen',
      '',
      'Runs the indented steps while the other pet of a dialog talks.',
    ],
    startBlockDialogSynch: [
      'dialog',
      '',
      'Runs the indented steps while waiting for the other pet of a dialog.',
    ],
    cueCode: ['cue', 'cue', 'Raises a named event for the game.'],
    soundPlay: [
      'sound',
      SOUNDS,
      'Plays one of up to five sounds, by line of the breed’s sound list.',
    ],
    soundQueue: [
      'queueSound',
      SOUNDS,
      'Queues one of up to five sounds, by line of the breed’s sound list.',
    ],
    setFudgerTarget: [
      'setFudgerTarget',
      'fudger value',
      'Eases a channel towards a value. Rotation has 256 to a turn.',
    ],
    setFudgerRate: ['setFudgerRate', 'fudger rate', 'Sets how fast a channel eases.'],
    setFudgerDrift: ['setFudgerDrift', 'fudger value', 'Adds a value to a channel on every frame.'],
    setFudgerNow: ['setFudgerNow', 'fudger value', 'Sets a channel at once.'],
    resetFudger: ['resetFudger', 'fudger', 'Ends a channel’s drift and easing.'],
    glueScripts: ['glue', '', 'Keeps the body in place across the join to the next frames.'],
    glueScriptsBall: [
      'glue',
      'ball',
      'Keeps this ball in place across the join to the next frames.',
    ],
    endBlock: ['endBlock', '', 'Closes a block that a startBlock verb opened.'],
    endBlockAlign: [
      'endBlockAlign',
      '',
      'Closes a block that a startBlock verb opened, and glues each repeat.',
    ],
    startPos: ['startPos', '', 'Marks the start of a script. Segue adds it.'],
    endPos: ['endPos', '', 'Marks the end of a script. Segue adds it.'],
  } satisfies Record<string, Entry>),
);

function stemOf(verb: string): string {
  return verb.replace(/\d$/, '');
}

function syntaxFor(verb: string): VerbSyntax {
  const stem = stemOf(verb);
  const guessed = /Fudging$|FudgeAim$/.test(stem) ? 'fudger' : '';
  const [keyword, names, help] = DESCRIBED.get(stem) ?? [
    stem,
    guessed,
    'A verb of the game. It is saved, but the preview does not act on it.',
  ];
  const named = names.split(' ');
  const parameters = Array.from(
    { length: operandCount(verb) },
    (_, index) => named[index] || 'value',
  );
  return { verb, keyword, parameters, help };
}

export const ALL_SYNTAX = VERBS.filter((verb) => verb !== 'rand2').map(syntaxFor);

const BY_VERB = new Map<string, VerbSyntax>();
for (const syntax of ALL_SYNTAX)
  BY_VERB.set(syntax.verb, syntax).set(syntax.verb.toLowerCase(), syntax);
const BY_KEYWORD = new Map([
  ...groupBy(ALL_SYNTAX, (syntax) => stemOf(syntax.verb).toLowerCase()),
  ...groupBy(ALL_SYNTAX, (syntax) => syntax.keyword.toLowerCase()),
]);

/** For the community's exact name, such as `playAction2`. */
export function syntaxOfVerb(verb: string): VerbSyntax | undefined {
  return BY_VERB.get(verb) ?? BY_VERB.get(verb.toLowerCase());
}

/** The verbs that a keyword can stand for, which differ in their number of operands. */
export function syntaxesOfKeyword(keyword: string): readonly VerbSyntax[] {
  return BY_KEYWORD.get(keyword.toLowerCase()) ?? [];
}

/** Words of the language that are not verbs. */
export const OTHER_KEYWORDS = [
  {
    keyword: 'frame',
    parameters: ['frame'],
    help: 'Shows one frame. "frame 94 x9" holds it for nine ticks.',
  },
  {
    keyword: 'clip',
    parameters: ['clip'],
    help: 'Plays one of the model’s clips; in an SCP, a frame range that has been given a name.',
  },
  {
    keyword: 'stop',
    parameters: ['layer'],
    help: 'Fades out one of a model’s layers, or all of them: stop layer 2 fade 0.5.',
  },
  {
    keyword: 'blend',
    parameters: ['variable'],
    help: 'Mixes the indented clips by a variable, or by two in brackets: clip Walk at 1.2.',
  },
  {
    keyword: 'crossfade',
    parameters: ['seconds'],
    help: 'Fades into the loop of the state that this action ends in.',
  },
  { keyword: 'nothing', parameters: [], help: 'Stands in for the steps of an empty block.' },
  {
    keyword: 'raw',
    parameters: ['words'],
    help: 'Words that are written to the file as they are.',
  },
  {
    keyword: 'unmatched',
    parameters: ['verb'],
    help: 'An endBlock0 or endBlockAlign0 that closes no block.',
  },
  {
    keyword: 'unframed',
    parameters: [],
    help: 'On the first line: add no startPos and endPos to this script.',
  },
];

export const MOST_REPEATS = 1000;
