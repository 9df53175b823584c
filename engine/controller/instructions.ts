import type {
  BlendStep,
  BlockEnd,
  BlockStep,
  Operand,
  Step,
} from '../../runtime/controller/steps.ts';

/** A step as Petz spells it: a verb and its operands. */
export interface Instruction {
  verb: string;
  operands: readonly Operand[];
}

/** The steps that Petz spells as a verb. */
export type VerbStep =
  | Exclude<BlockStep, BlendStep>
  | Extract<
      Step,
      {
        kind:
          | 'frames'
          | 'framesTo'
          | 'call'
          | 'route'
          | 'layer'
          | 'layerChoice'
          | 'cue'
          | 'sound'
          | 'fudge'
          | 'resetFudger'
          | 'glue'
          | 'verb';
      }
    >;

const CALLS = { none: 'playAction2', store: 'playActionStore2', recall: 'playActionRecall2' };
const EDGES = { start: 'sequenceToStart1', end: 'sequenceToEnd1' };
const QUESTIONS = {
  callback: 'startBlockCallback2',
  listen: 'startBlockListen0',
  dialog: 'startBlockDialogSynch0',
};
const FUDGER_SETTINGS = {
  target: 'setFudgerTarget2',
  rate: 'setFudgerRate2',
  drift: 'setFudgerDrift2',
  now: 'setFudgerNow2',
};

export const BLOCK_END_VERBS = { plain: 'endBlock0', aligned: 'endBlockAlign0' };

function entriesOf<Key extends string>(table: Record<Key, string>): [Key, string][] {
  return Object.entries(table) as [Key, string][];
}

const BLOCK_ENDS = new Map(entriesOf(BLOCK_END_VERBS).map(([end, verb]) => [verb, end]));

export function blockEndOf(verb: string): BlockEnd | undefined {
  return BLOCK_ENDS.get(verb);
}

/** Operands are read by index: most files are read once, before destructuring has become cheap. */
type StepMaker = (given: readonly Operand[]) => VerbStep;

const layer: StepMaker = (given) => ({
  kind: 'layer',
  action: given[0] ?? 0,
  times: given[1] ?? 0,
  layer: given[2] ?? 0,
  ...(given[3] !== undefined && { extra: given[3] }),
});

const layerChoice: StepMaker = (given) => ({
  kind: 'layerChoice',
  test: given[0] ?? 0,
  action: given[1] ?? 0,
  otherwise: given[2] ?? 0,
  times: given[3] ?? 0,
  layer: given[4] ?? 0,
  ...(given[5] !== undefined && { extra: given[5] }),
});

function makersFor<Key extends string>(
  table: Record<Key, string>,
  make: (key: Key) => StepMaker,
): [string, StepMaker][] {
  return entriesOf(table).map(([key, verb]) => [verb, make(key)]);
}

const STEP_MAKERS = new Map<string, StepMaker>([
  ['sequence2', (given) => ({ kind: 'frames', first: given[0] ?? 0, last: given[1] ?? 0 })],
  ['playTransitionToAction1', (given) => ({ kind: 'route', action: given[0] ?? 0 })],
  ['playLayeredAction3', layer],
  ['playLayeredAction4', layer],
  ['playLayeredActionCallback5', layerChoice],
  ['playLayeredActionCallback6', layerChoice],
  ['cueCode1', (given) => ({ kind: 'cue', cue: given[0] ?? 0 })],
  ['resetFudger1', (given) => ({ kind: 'resetFudger', fudger: given[0] ?? 0 })],
  ['glueScripts0', () => ({ kind: 'glue' })],
  ['glueScriptsBall1', (given) => ({ kind: 'glue', ball: given[0] ?? 0 })],
  [
    'startBlockLoop1',
    (given) => ({ kind: 'loop', times: given[0] ?? 0, body: [], end: 'missing' }),
  ],
  [
    'startBlockChance1',
    (given) => ({ kind: 'chance', percent: given[0] ?? 0, body: [], end: 'missing' }),
  ],
  ['startBlockElse0', () => ({ kind: 'else', body: [], end: 'missing' })],
  ...makersFor(CALLS, (memory) => (given) => ({
    kind: 'call',
    action: given[0] ?? 0,
    times: given[1] ?? 0,
    memory,
  })),
  ...makersFor(EDGES, (edge) => (given) => ({ kind: 'framesTo', first: given[0] ?? 0, edge })),
  ...makersFor(QUESTIONS, (question) => (operands) => ({
    kind: 'ask',
    question,
    operands,
    body: [],
    end: 'missing',
  })),
  ...makersFor(FUDGER_SETTINGS, (setting) => (given) => ({
    kind: 'fudge',
    fudger: given[0] ?? 0,
    setting,
    value: given[1] ?? 0,
  })),
]);

/** Makes the typed steps for one verb. A block comes back empty and not yet ended. */
export function stepMakerOf(verb: string): StepMaker {
  const make = STEP_MAKERS.get(verb);
  if (make) return make;
  const queued = verb.startsWith('soundQueue');
  return queued || verb.startsWith('soundPlay')
    ? (choices) => ({ kind: 'sound', choices, queued })
    : (operands) => ({ kind: 'verb', verb, operands });
}

export function stepOf({ verb, operands }: Instruction): VerbStep {
  return stepMakerOf(verb)(operands);
}

/** For a family of verbs that differ only in how many operands they take. */
function counted(stem: string, given: readonly (Operand | undefined)[]): Instruction {
  const operands = given.filter((operand) => operand !== undefined);
  return { verb: `${stem}${operands.length}`, operands };
}

/** The inverse of `stepOf`. For a block, the instruction that opens it. */
export function instructionOf(step: VerbStep): Instruction {
  switch (step.kind) {
    case 'frames':
      return { verb: 'sequence2', operands: [step.first, step.last] };
    case 'framesTo':
      return { verb: EDGES[step.edge], operands: [step.first] };
    case 'call':
      return { verb: CALLS[step.memory], operands: [step.action, step.times] };
    case 'route':
      return { verb: 'playTransitionToAction1', operands: [step.action] };
    case 'layer':
      return counted('playLayeredAction', [step.action, step.times, step.layer, step.extra]);
    case 'layerChoice': {
      const { test, action, otherwise, times, layer, extra } = step;
      return counted('playLayeredActionCallback', [test, action, otherwise, times, layer, extra]);
    }
    case 'cue':
      return { verb: 'cueCode1', operands: [step.cue] };
    case 'sound':
      return counted(step.queued ? 'soundQueue' : 'soundPlay', step.choices);
    case 'fudge':
      return { verb: FUDGER_SETTINGS[step.setting], operands: [step.fudger, step.value] };
    case 'resetFudger':
      return { verb: 'resetFudger1', operands: [step.fudger] };
    case 'glue':
      return step.ball === undefined
        ? { verb: 'glueScripts0', operands: [] }
        : { verb: 'glueScriptsBall1', operands: [step.ball] };
    case 'loop':
      return { verb: 'startBlockLoop1', operands: [step.times] };
    case 'chance':
      return { verb: 'startBlockChance1', operands: [step.percent] };
    case 'ask':
      return { verb: QUESTIONS[step.question], operands: step.operands };
    case 'else':
      return { verb: 'startBlockElse0', operands: [] };
    case 'verb':
      return { verb: step.verb, operands: step.operands };
  }
}
