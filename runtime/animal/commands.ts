import * as z from 'zod/mini';
import type { Animal } from './animal.ts';
import type { AnimalConfig } from './config.ts';
import { observation, resolution, someNeeds, type Observation, type Resolution } from './inputs.ts';
import type { Needs, Outcome, Status, StepAnswer } from './model.ts';
import { savedAnimal, type SavedAnimal } from './state.ts';
import { fields, oneOf, record, validated } from './validate.ts';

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

const NO_ARGUMENTS = fields({});

const ARGUMENTS: Record<Command['op'], z.ZodMiniType<object>> = {
  step: observation,
  resolve: resolution,
  setNeeds: someNeeds,
  status: NO_ARGUMENTS,
  config: NO_ARGUMENTS,
  save: NO_ARGUMENTS,
  load: fields({ state: savedAnimal }),
  preview: fields({ command: record }),
};

function commandAmong(ops: readonly Command['op'][], value: unknown, name: string): Command {
  const { op: given, ...rest } = validated(record, value, name);
  const op = validated(oneOf(ops), given, `${name}.op`);
  const command = { op, ...validated(ARGUMENTS[op], rest, name) } as Command;
  return command.op === 'preview'
    ? { ...command, command: commandAmong(PREVIEWABLE, command.command, `${name}.command`) }
    : command;
}

export function readCommand(value: unknown, name: string): Command {
  return commandAmong([...PREVIEWABLE, 'preview'], value, name);
}

export function readDecision(value: unknown, name: string): Decision {
  return commandAmong(DECISIONS, value, name) as Decision;
}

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
