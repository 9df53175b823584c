import { z } from 'zod';
import { nameFault } from '../../engine/controller/edits/labels.ts';
import { HIGHEST_FRAME } from '../../engine/controller/edits/scripts.ts';
import { RULES } from '../../runtime/controller/routes.ts';
import type { SourceFile } from '../binary.ts';
import { printJson, readJson } from '../json.ts';
import { encodeText } from '../text.ts';
import { authoredController } from './authored.ts';
import { behaviorSchema, scenarioSchema } from './behavior.ts';
import { EMPTY_PROJECT, MODEL_PROJECT_VERSION } from './empty-project.ts';
import { modelProjectShape } from './model.ts';

const number = z.int().nonnegative();
const point = z.tuple([z.number(), z.number()]).readonly();
const frame = number.max(HIGHEST_FRAME);
const name = z.string().superRefine((text, context) => {
  const fault = nameFault(text);
  if (fault) context.addIssue(fault);
});

function byNumber<Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> {
  return z.record(z.string().regex(/^(0|[1-9]\d{0,9})$/), value, {
    error: (issue) => (issue.code === 'invalid_key' ? 'expected a number as the key' : undefined),
  });
}

/** Keys are written in this order. Unknown ones are kept, after these. */
export const projectSchema = z.looseObject({
  format: z.literal(EMPTY_PROJECT.format, 'this is not a Segue project'),
  version: z
    .int()
    .min(1)
    .max(MODEL_PROJECT_VERSION, 'the project is from a newer Segue; update Segue to open it'),
  controller: z.string().optional(),
  parent: z.string().optional(),
  frames: z.string().optional(),
  ...modelProjectShape,
  species: z.string().optional(),
  variant: z.string().optional(),
  scenarios: z.array(scenarioSchema).optional(),
  preview: z
    .looseObject({
      from: number,
      push: number,
      seed: z.int().optional(),
      rule: z.enum(RULES).optional(),
      live: z.boolean().optional(),
    })
    .optional(),
  states: byNumber(
    z.looseObject({
      name: name.optional(),
      note: z.string().optional(),
      position: point.optional(),
      around: byNumber(point).optional(),
      deleted: z.boolean().optional(),
    }),
  ).default({}),
  actions: byNumber(
    z.looseObject({
      name: name.optional(),
      note: z.string().optional(),
      added: z.boolean().optional(),
      patch: z.string().optional(),
      partner: z.int().nonnegative().optional(),
      drafts: byNumber(z.string()).optional(),
      commented: byNumber(z.string()).optional(),
    }),
  ).default({}),
  clips: z.record(z.string(), z.tuple([frame, frame]).readonly()).default({}),
  behavior: behaviorSchema.optional(),
});

export type Project = z.infer<typeof projectSchema>;

export function readProject(file: SourceFile): Project {
  const project = readJson(file, projectSchema);
  // Parsed here too, so that a mistake in a script is reported against this file.
  authoredController(project, file.name);
  return project;
}

/** Wherever these are, each of their items gets a line. */
const LISTS = new Set([
  'actions',
  'closedLoops',
  'madeClips',
  'tracks',
  'behavior',
  'brain',
  'states',
  'transitions',
  'chains',
  'entries',
  'scenarios',
  'changes',
  'config',
]);

export function writeProject(project: Project): Uint8Array {
  return encodeText(`${printJson(projectSchema.parse(project), 2, LISTS)}\n`);
}
