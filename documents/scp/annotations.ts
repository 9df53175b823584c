import { sameScript } from '../../engine/controller/diff.ts';
import { looksLikeSameSpecies } from '../../engine/controller/species.ts';
import { InputError, WouldLose } from '../../engine/errors.ts';
import { latin1Text, type SourceFile } from '../../formats/binary.ts';
import { count, shortened } from '../../runtime/common/prose.ts';
import { findAction, hasState } from '../../runtime/controller/model.ts';
import { hasComments, visitSteps } from '../../runtime/controller/steps.ts';
import type { Decoded, ScpDocument } from '../document.ts';
import { encodeScp } from './binary.ts';
import { decodeScp } from './codec.ts';

// Annotations are what a person adds to controller text, and an SCP cannot hold: names and comments.

/** For text that does not parse: a comment's mark, or a line that names something. */
const LOOKS_ANNOTATED = /[#;]|\/\/|^(state \d+|clip|action \d+) +(?!from\b)\S/m;

/** By what tells them apart, each with its description. */
function annotationsOf({
  controller,
  labels,
  encoding,
}: Decoded<ScpDocument>): Map<string, string> {
  const found = new Map<string, string>();
  // A comment such as "TODO" may stand in many places, and each one counts.
  const copies = new Map<string, number>();
  function addComment(text: string): void {
    const copy = (copies.get(text) ?? 0) + 1;
    copies.set(text, copy);
    found.set(`# ${copy} ${text}`, `the comment “${shortened(text, 40)}”`);
  }
  for (const kind of ['states', 'actions'] as const)
    for (const [number, { name }] of Object.entries(labels[kind]))
      if (name) found.set(`${kind} ${number} ${name}`, `the name “${name}”`);
  for (const [name, range] of Object.entries(labels.clips))
    found.set(`clip ${name} ${range.join()}`, `the frame range “${name}”`);
  for (const text of Object.values(encoding.comments).flat()) addComment(text);
  for (const script of controller.actions.flatMap(({ scripts }) => scripts))
    visitSteps(script.steps, (step) => {
      if (step.kind === 'comment') addComment(step.text);
    });
  return found;
}

/** Null if the text has no annotations. */
function readAnnotated(file: SourceFile): Decoded<ScpDocument> | null {
  try {
    const decoded = decodeScp(file, null);
    return annotationsOf(decoded).size > 0 ? decoded : null;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (!LOOKS_ANNOTATED.test(latin1Text(file.bytes))) return null;
    const cause = [error.place, error.reason].filter(Boolean).join(': ');
    throw new WouldLose(`it holds comments or names, and does not parse (${cause})`);
  }
}

function refuseLoss(old: Decoded<ScpDocument>, next: SourceFile): void {
  const kept = annotationsOf(decodeScp(next, null));
  const [first, ...others] = [...annotationsOf(old)].filter(([key]) => !kept.has(key));
  const more =
    others.length > 0
      ? ` and ${count(others.length, 'other name or comment', 'other names or comments')}`
      : '';
  if (first) throw new WouldLose(`${first[1]}${more} in it would be lost`);
}

/** Throws `WouldLose` if the text that is there has a name or a comment which `bytes` lack. */
export function refuseLosingAnnotations(there: SourceFile, bytes: Uint8Array): void {
  const old = readAnnotated(there);
  if (old) refuseLoss(old, { name: there.name, bytes });
}

/** `source`, with the old annotations of whatever is still the same. Its own come first. */
function annotatedFrom(
  source: Decoded<ScpDocument>,
  old: Decoded<ScpDocument>,
): Decoded<ScpDocument> {
  const { controller, labels, encoding } = source;
  const [states, actions] = [{ ...labels.states }, { ...labels.actions }];
  for (const [key, { name }] of Object.entries(old.labels.states))
    if (name && hasState(controller, Number(key)))
      states[Number(key)] = { name, ...states[Number(key)] };
  const commented = controller.actions.map((action) => {
    const before = findAction(old.controller, action.id);
    if (!before) return action;
    const name = old.labels.actions[action.id]?.name;
    if (name) actions[action.id] = { name, ...actions[action.id] };
    const scripts = action.scripts.map((script, index) => {
      if (hasComments(script)) return script;
      const candidates = [before.scripts[index], ...before.scripts];
      return candidates.find((one) => sameScript(one, script)) ?? script;
    });
    return { ...action, scripts };
  });
  const comments = { ...old.encoding.comments };
  for (const [place, own] of Object.entries(encoding.comments))
    comments[place] = [...own, ...(comments[place] ?? []).filter((text) => !own.includes(text))];
  return {
    ...source,
    controller: { ...controller, actions: commented },
    labels: { states, actions, clips: { ...old.labels.clips, ...labels.clips } },
    encoding: {
      ...encoding,
      comments,
      hasWindowsLineEnds: old.encoding.hasWindowsLineEnds ?? false,
    },
  };
}

/**
 * The text of `source` with the names and comments of the text that it replaces, or null if that has none.
 * Throws `WouldLose` if one cannot be carried over: its script has changed, what it names is gone
 * or has another name, or the text is another species', whose numbers mean other things.
 */
export function carryAnnotations(
  there: SourceFile,
  source: Decoded<ScpDocument>,
): Uint8Array | null {
  const old = readAnnotated(there);
  if (!old) return null;
  const isSameSpecies = looksLikeSameSpecies(old.controller, source.controller);
  const next = isSameSpecies ? annotatedFrom(source, old) : source;
  const bytes = encodeScp(next, { ...next.encoding, format: 'text' });
  refuseLoss(old, { name: there.name, bytes });
  return bytes;
}
