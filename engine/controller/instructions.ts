import type { BlockEnd, Operand, Step } from './steps.ts';

/** A step as Petz spells it: a verb and its operands. */
export interface Instruction {
  verb: string;
  operands: readonly Operand[];
}

export type VerbStep = Exclude<Step, { kind: 'frame' | 'raw' | 'comment' | 'clip' | 'stop' }>;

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

function keyFor<Key extends string>(table: Record<Key, string>, verb: string): Key | undefined {
  for (const key in table) if (table[key] === verb) return key;
  return undefined;
}

export function blockEndOf(verb: string): BlockEnd | undefined {
  return keyFor(BLOCK_END_VERBS, verb);
}

/** The typed step for an instruction. A block comes back empty and not yet ended. */
export function stepOf({ verb, operands }: Instruction): VerbStep {
  const [first = 0, second = 0, third = 0, fourth = 0, fifth = 0] = operands;
  const extraAt = (index: number): { extra?: Operand } =>
    operands[index] === undefined ? {} : { extra: operands[index] };
  const open = { body: [], end: 'missing' } as const;

  switch (verb) {
    case 'sequence2':
      return { kind: 'frames', first, last: second };
    case 'playTransitionToAction1':
      return { kind: 'route', action: first };
    case 'playLayeredAction3':
    case 'playLayeredAction4':
      return { kind: 'layer', action: first, times: second, layer: third, ...extraAt(3) };
    case 'playLayeredActionCallback5':
    case 'playLayeredActionCallback6':
      return {
        kind: 'layerChoice',
        test: first,
        action: second,
        otherwise: third,
        times: fourth,
        layer: fifth,
        ...extraAt(5),
      };
    case 'cueCode1':
      return { kind: 'cue', cue: first };
    case 'resetFudger1':
      return { kind: 'resetFudger', fudger: first };
    case 'glueScripts0':
      return { kind: 'glue' };
    case 'glueScriptsBall1':
      return { kind: 'glue', ball: first };
    case 'startBlockLoop1':
      return { kind: 'loop', times: first, ...open };
    case 'startBlockChance1':
      return { kind: 'chance', percent: first, ...open };
    case 'startBlockElse0':
      return { kind: 'else', ...open };
  }

  const memory = keyFor(CALLS, verb);
  if (memory) return { kind: 'call', action: first, times: second, memory };
  const edge = keyFor(EDGES, verb);
  if (edge) return { kind: 'framesTo', first, edge };
  const question = keyFor(QUESTIONS, verb);
  if (question) return { kind: 'ask', question, operands, ...open };
  const setting = keyFor(FUDGER_SETTINGS, verb);
  if (setting) return { kind: 'fudge', fudger: first, setting, value: second };
  const queued = verb.startsWith('soundQueue');
  if (queued || verb.startsWith('soundPlay')) return { kind: 'sound', choices: operands, queued };
  return { kind: 'verb', verb, operands };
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
      return counted(step.ball === undefined ? 'glueScripts' : 'glueScriptsBall', [step.ball]);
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

export function isVerbStep(step: Step): step is VerbStep {
  return !['frame', 'raw', 'comment', 'clip', 'stop'].includes(step.kind);
}
