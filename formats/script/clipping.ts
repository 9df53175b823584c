import { z } from 'zod';
import type { Clipping } from '../../engine/controller/edits/paste.ts';
import { NO_NAMES, NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import { InputError } from '../../engine/errors.ts';
import { printJson, readJson } from '../json.ts';
import { encodeText } from '../text.ts';
import { StepTally, parseScript } from './parse-script.ts';
import { printScript } from './print-script.ts';

const FORMAT = 'segue-clipping';

const number = z.uint32();
const name = z.string().optional();
const described = { name, note: z.string().optional() };

const schema = z.object({
  format: z.literal(FORMAT),
  source: z.string(),
  states: z.array(z.object({ state: number, isTerminal: z.boolean().optional(), ...described })),
  actions: z.array(
    z.object({
      ...described,
      action: z.object({
        id: number,
        from: number,
        to: number,
        flagged: z.boolean(),
        interrupts: z.boolean().optional(),
        protectedUntil: z.union([z.number().nonnegative(), z.string()]).optional(),
        scripts: z.array(z.string()),
        fields: z.record(z.string(), number.max(0xffff)).optional(),
      }),
    }),
  ),
  otherStates: z.array(
    z.object({ state: number, name, role: z.enum(['neutral', 'wildcard']).optional() }),
  ),
  otherActions: z.array(z.object({ id: number, name })),
});

/** Copied states and actions as text for the system clipboard, so that they reach other windows. */
export function printClipping(clipping: Clipping): string {
  const actions = clipping.actions.map((copy) => ({
    ...copy,
    action: {
      ...copy.action,
      scripts: copy.action.scripts.map((script) => printScript(script, NO_NAMES)),
    },
  }));
  return printJson({ format: FORMAT, ...clipping, actions }, 1);
}

/** Null for text that did not come from Segue. */
export function parseClipping(text: string): Clipping | null {
  if (!text.slice(0, 100).includes(FORMAT)) return null;
  const clipping = readJson({ name: 'The clipboard', bytes: encodeText(text) }, schema);
  const tally = new StepTally();
  const actions = clipping.actions.map((copy) => {
    const scripts = copy.action.scripts.map((source) => {
      const { script, faults } = parseScript(source, NO_NAMES_ON_MODEL, tally);
      if (faults[0])
        throw new InputError('The clipboard', `action ${copy.action.id}`, faults[0].message);
      return script;
    });
    return { ...copy, action: { ...copy.action, scripts } };
  });
  return { ...clipping, actions };
}
