import { actionIn, type ControllerDocument } from '../../engine/controller/document.ts';
import { setScript } from '../../engine/controller/edits/scripts.ts';
import { namesOf } from '../../engine/controller/names.ts';
import { StepTally, parseScript } from './parse-script.ts';

/** Text that failed only for want of a name becomes its script once that name exists. */
export function withMendedDrafts(before: ControllerDocument): ControllerDocument {
  let document = before;
  const tally = new StepTally();
  for (const [id, { drafts = {} }] of Object.entries(before.labels.actions)) {
    for (const [index, text] of Object.entries(drafts)) {
      const { script, faults } = parseScript(text, namesOf(before), tally);
      const exists = actionIn(document, Number(id))?.scripts[Number(index)] !== undefined;
      if (exists && faults.length === 0)
        document = setScript(document, Number(id), Number(index), script);
    }
  }
  return document;
}
