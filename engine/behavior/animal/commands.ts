import type { Animal } from './animal.ts';
import type { AnimalConfig } from './config.ts';
import { observation, resolution, someNeeds } from './inputs.ts';
import type { Needs, Observation, Outcome, Resolution, Status, StepAnswer } from './model.ts';
import { fields, oneOf, record, type Shape } from './shapes.ts';
import { savedAnimal, type SavedAnimal } from './state.ts';

/** The commands that go through the request hook. */
export type Decision = ({ op: 'resolve' } & Resolution) | ({ op: 'setNeeds' } & Partial<Needs>);

export type Command =
  | Decision
  | ({ op: 'step' } & Observation)
  | { op: 'status' | 'config' | 'save' }
  | { op: 'load'; state: SavedAnimal }
  | { op: 'preview'; command: Command };

export type Answer = Status | StepAnswer | Outcome | AnimalConfig | SavedAnimal;

const DECISIONS = ['resolve', 'setNeeds'] as const;
const PREVIEWABLE = ['step', ...DECISIONS, 'status', 'config', 'save', 'load'] as const;

const noArguments = fields<object>({});
const loadArguments = fields<{ state: SavedAnimal }>({ state: savedAnimal });
const previewArguments = fields<{ command: Command }>({ command: commandAmong(PREVIEWABLE) });

function commandAmong(ops: readonly Command['op'][]): Shape<Command> {
  const knownOp = oneOf(ops);
  return (value, path) => {
    const { op: givenOp, ...rest } = record(value, path);
    const op = knownOp(givenOp, `${path}.op`);
    switch (op) {
      case 'step':
        return { op, ...observation(rest, path) };
      case 'resolve':
        return { op, ...resolution(rest, path) };
      case 'setNeeds':
        return { op, ...someNeeds(rest, path) };
      case 'load':
        return { op, ...loadArguments(rest, path) };
      case 'preview':
        return { op, ...previewArguments(rest, path) };
      default:
        return { op, ...noArguments(rest, path) };
    }
  };
}

export const anyCommand = commandAmong([...PREVIEWABLE, 'preview']);

export const decision = commandAmong(DECISIONS) as Shape<Decision>;

export function isDecision(command: Command): command is Decision {
  return DECISIONS.some((op) => op === command.op);
}

export function runCommand(animal: Animal, command: Command): Answer {
  switch (command.op) {
    case 'step':
      return animal.step(command);
    case 'resolve':
      return animal.resolve(command);
    case 'setNeeds': {
      const { op: _, ...needs } = command;
      return animal.setNeeds(needs);
    }
    case 'status':
      return animal.status();
    case 'config':
      return { ...animal.config };
    case 'save':
      return animal.save();
    case 'load':
      return animal.load(command.state);
    case 'preview':
      return animal.preview((copy) => runCommand(copy, command.command));
  }
}
