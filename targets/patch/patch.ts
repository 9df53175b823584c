import * as z from 'zod';
import { actionIn, type ControllerDocument } from '../../engine/controller/document.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { FIELD_DEFAULTS, FIELD_NAMES } from '../../formats/scp/envelope.ts';
import { parseScript } from '../../formats/script/parse-script.ts';
import { printScript } from '../../formats/script/print-script.ts';
import { canonicalJson, memoize } from '../../runtime/common/collections.ts';
import { findAction, type Action } from '../../runtime/controller/model.ts';
import { withoutComments, type Script } from '../../runtime/controller/steps.ts';
import { namingSchema, speciesShape, wordsShape } from './name-pack.ts';
import { numberKey, readShared, wholeNumber, writeShared } from './yaml-file.ts';

export const PATCH_EXTENSION = 'patch.yml';

/** Stands for a script, which is made from one of the file's own as `copies` says. */
export const COPY = /^copy (\d+)$/;

const scriptText = z.string().superRefine((text, context) => {
  const [fault] = COPY.test(text) ? [] : parseScript(text, NO_NAMES).faults;
  if (fault) context.addIssue(fault.message);
});
const listOf = <Item extends z.ZodType>(item: Item): z.ZodDefault<z.ZodArray<Item>> =>
  z.array(item).default([]);
const settingName = z.enum(['from', 'to', 'flagged', ...FIELD_NAMES]);
const setting = wholeNumber.pipe(z.number().max(0xffff));

const actionSchema = z.strictObject({
  id: wholeNumber,
  ...wordsShape,
  from: wholeNumber,
  to: wholeNumber,
  flagged: z.stringbool().optional(),
  fields: z.partialRecord(z.enum(FIELD_NAMES), setting).optional(),
  partner: wholeNumber.optional(),
  scripts: z.array(scriptText).min(1),
});

const editSchema = z.strictObject({
  /** The script's fingerprint. */
  was: z.string(),
  lines: listOf(
    z.strictObject({ at: wholeNumber, remove: listOf(z.string()), add: listOf(z.string()) }),
  ),
});

const changeSchema = z.strictObject({
  action: wholeNumber,
  /** Each as it was, and as it becomes. */
  set: z.partialRecord(settingName, z.tuple([setting, setting])).default({}),
  addScripts: listOf(scriptText),
  removeScripts: listOf(scriptText),
  /** The fingerprints of scripts that stay, and are just like one of those that come or go. */
  repeats: z.array(z.string()).optional(),
  editScripts: listOf(editSchema),
});

const hasNoRepeats = (items: readonly { id: number }[]): boolean =>
  new Set(items.map(({ id }) => id)).size === items.length;

const patchSchema = z
  .strictObject({
    title: z.string().trim().min(1),
    notes: z.string().optional(),
    /** `actions` has fingerprints of each that the patch plays or changes, with spaces between them. */
    expects: z.strictObject({
      ...speciesShape,
      actions: z.record(numberKey, z.string()).default({}),
    }),
    /** The numbers of these and of `actions` are the author's, and move where they are taken. */
    states: listOf(z.strictObject({ id: setting, ...wordsShape })).refine(
      hasNoRepeats,
      'two have the same id',
    ),
    actions: listOf(actionSchema).refine(hasNoRepeats, 'two have the same id'),
    changes: listOf(changeSchema),
    deletes: listOf(actionSchema),
    copies: listOf(editSchema.extend({ action: wholeNumber })),
    /** For what the file had already. */
    names: namingSchema.prefault({}),
  })
  .refine(({ actions, changes, deletes }) => actions.length + changes.length + deletes.length > 0, {
    path: ['actions'],
    message: 'the patch has no actions and no changes',
  });

export type Patch = z.infer<typeof patchSchema>;
export type PatchAction = z.infer<typeof actionSchema>;
export type Change = z.infer<typeof changeSchema>;
export type ScriptEdit = z.infer<typeof editSchema>;
export type SettingName = z.infer<typeof settingName>;

export const SETTING_NAMES = settingName.options;

export const readPatch = (file: SourceFile): Patch => readShared(file, 'patch', patchSchema);
export const writePatch = (patch: Patch): Uint8Array => writeShared('patch', patch);

/** FNV-1a. It tells a mistake, and is no guard against forgery. */
export function fingerprintOf(value: unknown): string {
  let hash = 0x811c9dc5;
  for (const letter of canonicalJson(value))
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return `x${(hash >>> 0).toString(16).padStart(8, '0')}`;
}

/** A script as every file has it: by numbers, and without comments. */
export const plainTextOf = memoize((script: Script) =>
  printScript(withoutComments(script), NO_NAMES),
);

export const scriptOf = (text: string): Script => parseScript(text, NO_NAMES).script;

/** One for each script, with the action's ends. An action is known by any of them, since others may have come or gone. */
export function fingerprintsOf({ from, to, scripts }: Action): string[] {
  return scripts.map((script) => fingerprintOf([from, to, plainTextOf(script)]));
}

/** The species' own where there is one, since each breed overrides it in its own way. */
export function stockAction(document: ControllerDocument, id: number): Action | undefined {
  return (document.parent && findAction(document.parent.controller, id)) ?? actionIn(document, id);
}

export function settingOf(action: Action, name: SettingName): number {
  if (name === 'from' || name === 'to' || name === 'flagged') return Number(action[name]);
  return action.fields?.[name] ?? FIELD_DEFAULTS[name];
}
