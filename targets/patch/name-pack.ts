import * as z from 'zod';
import {
  effectiveController,
  liveStates,
  type ControllerDocument,
  type Labels,
} from '../../engine/controller/document.ts';
import { freeName, nameFault, renameFrames } from '../../engine/controller/edits/labels.ts';
import { namesOf } from '../../engine/controller/names.ts';
import type { SourceFile } from '../../formats/binary.ts';
import {
  filterKeys,
  mapValues,
  sameItems,
  withoutUndefined,
} from '../../runtime/common/collections.ts';
import { findAction, type Controller } from '../../runtime/controller/model.ts';
import { numberKey, readShared, wholeNumber, writeShared } from './yaml-file.ts';

export const NAME_PACK_EXTENSION = 'names.yml';
export const KINDS = ['states', 'actions'] as const;

export type Kind = (typeof KINDS)[number];

export const nameSchema = z
  .string()
  .trim()
  .min(1)
  .superRefine((text, context) => {
    const fault = nameFault(text);
    if (fault) context.addIssue(fault);
  });
export const wordsShape = { name: nameSchema.optional(), note: z.string().optional() };
const byNumber = z.record(numberKey, z.strictObject(wordsShape)).default({});
export const namingSchema = z.strictObject({
  states: byNumber,
  actions: byNumber,
  clips: z.record(nameSchema, z.tuple([wholeNumber, wholeNumber]).readonly()).default({}),
});
export const speciesShape = { neutral: wholeNumber.optional(), wildcard: wholeNumber.optional() };
const packSchema = namingSchema.extend({ species: z.strictObject(speciesShape) });

/** Names and notes, for states, actions and frame ranges. */
export type Naming = z.infer<typeof namingSchema>;
export type NamePack = z.infer<typeof packSchema>;
export type Words = Naming['states'][string];

export const readNamePack = (file: SourceFile): NamePack =>
  readShared(file, 'name pack', packSchema);
export const writeNamePack = (pack: NamePack): Uint8Array => writeShared('name pack', pack);

export function speciesOf({ neutral, wildcard }: Controller): NamePack['species'] {
  return { neutral: neutral ?? undefined, wildcard: wildcard ?? undefined };
}

/** Null if it is the same one. */
export function otherSpecies(wanted: NamePack['species'], controller: Controller): string | null {
  const { neutral, wildcard } = speciesOf(controller);
  return wanted.neutral === neutral && wanted.wildcard === wildcard
    ? null
    : `It is for another species, whose neutral and wildcard states are ${wanted.neutral} and ${wanted.wildcard}. Here they are ${neutral} and ${wildcard}.`;
}

export function wordsOf({ labels, parent }: ControllerDocument, kind: Kind, number: number): Words {
  const { name, note }: Words = { ...parent?.labels[kind][number], ...labels[kind][number] };
  return withoutUndefined({ name, note });
}

/** All that a document has been given, with its species' own. */
export function namingOf(document: ControllerDocument): Naming {
  const [states = {}, actions = {}] = KINDS.map((kind) => {
    const all = mapValues<unknown, Words>(
      { ...document.parent?.labels[kind], ...document.labels[kind] },
      (_, key) => wordsOf(document, kind, Number(key)),
    );
    return filterKeys(all, (key) => Object.keys(all[key] ?? {}).length > 0);
  });
  return { states, actions, clips: Object.fromEntries(namesOf(document).clips) };
}

/** What was added here is left out, since those numbers mean something else in another's file. */
export function namePackOf(document: ControllerDocument): NamePack {
  const { states, actions, clips } = namingOf(document);
  const isAdded = (id: number): boolean =>
    Boolean(
      (document.labels.actions[id] ?? document.parent?.labels.actions[id])?.added ??
      (document.parent && !findAction(document.parent.controller, id)),
    );
  const all = effectiveController(document).actions;
  function isAddedState(state: number): boolean {
    const touching = all.filter(({ from, to }) => from === state || to === state);
    return touching.length > 0 && touching.every(({ id }) => isAdded(id));
  }
  return {
    species: speciesOf(document.controller),
    states: filterKeys(states, (state) => !isAddedState(Number(state))),
    actions: filterKeys(actions, (id) => !isAdded(Number(id))),
    clips,
  };
}

export interface NameConflict {
  /** As in "name of action 12". No two conflicts have the same. */
  about: string;
  mine: string;
  theirs: string;
}

export interface MergedNames {
  document: ControllerDocument;
  /** How many names and notes were taken. */
  taken: number;
  conflicts: NameConflict[];
  /** How many were for numbers that this file lacks. */
  unknown: number;
}

/** Fills in what the document lacks. Where the two disagree its own words stay, but for the conflicts that `takesTheirs`. */
export function mergeNames(
  before: ControllerDocument,
  naming: Naming,
  takesTheirs: (about: string) => boolean = () => false,
): MergedNames {
  const merged: MergedNames = { document: before, taken: 0, conflicts: [], unknown: 0 };
  const [controller, live] = [effectiveController(before), new Set(liveStates(before))];
  function offer(
    about: string,
    mine: string,
    theirs: string,
    take: (document: ControllerDocument) => ControllerDocument,
  ): void {
    if (mine) merged.conflicts.push({ about, mine, theirs });
    if (mine && !takesTheirs(about)) return;
    merged.document = take(merged.document);
    merged.taken++;
  }

  for (const kind of KINDS) {
    const word = kind.slice(0, -1);
    const taken: Record<number, Labels[Kind][number]> = {};
    const holders = new Map(
      [...namesOf(before)[kind].entries].map(([number, name]) => [name.toLowerCase(), number]),
    );
    // Gathered and put in at once, since each single edit would copy a thousand labels.
    const put =
      (number: number, words: Words) =>
      (document: ControllerDocument): ControllerDocument => {
        taken[number] = withoutUndefined({
          ...(taken[number] ?? before.labels[kind][number]),
          ...words,
        });
        return document;
      };
    for (const [key, { name, note }] of Object.entries(naming[kind])) {
      const number = Number(key);
      if (kind === 'states' ? !live.has(number) : !findAction(controller, number)) {
        merged.unknown++;
        continue;
      }
      const mine = wordsOf(before, kind, number);
      if (note && note !== mine.note)
        offer(`note of ${word} ${number}`, mine.note ?? '', note, put(number, { note }));
      if (!name || name === mine.name) continue;
      const holder = holders.get(name.toLowerCase()) ?? number;
      const own = [mine.name, holder !== number && `${word} ${holder} has that name`]
        .filter(Boolean)
        .join('; ');
      offer(`name of ${word} ${number}`, own, name, (document) => {
        // The holder keeps its name, so that the scripts' text goes on meaning the same.
        const free = holder === number ? name : freeName(name, [...holders.keys()]);
        holders.delete(mine.name?.toLowerCase() ?? '');
        holders.set(free.toLowerCase(), number);
        return put(number, { name: free })(document);
      });
    }
    const { labels } = merged.document;
    if (Object.keys(taken).length > 0)
      merged.document = {
        ...merged.document,
        labels: { ...labels, [kind]: { ...labels[kind], ...taken } },
      };
  }

  for (const [name, range] of Object.entries(naming.clips)) {
    const names = namesOf(merged.document);
    const [mine, holder] = [
      names.clipOf(range),
      [...names.clips].find(([held]) => held.toLowerCase() === name.toLowerCase()),
    ];
    if (holder && sameItems(holder[1], range)) continue;
    const own = [mine, holder && `frames ${holder[1].join('..')} have that name`]
      .filter(Boolean)
      .join('; ');
    offer(`name of frames ${range.join('..')}`, own, name, (document) =>
      renameFrames(document, range, freeName(name, [...names.clips.keys()])),
    );
  }
  return merged;
}
