import assert from 'node:assert/strict';
import { putAction } from '../../../engine/controller/edits/actions.ts';
import { addMotion } from '../../../engine/controller/edits/add-motion.ts';
import { SEARCH_FILTERS, searchDocument } from '../../../engine/describe/search.ts';
import { applyPatch, removePatch } from '../../../targets/patch/apply.ts';
import { makePatch } from '../../../targets/patch/make.ts';
import {
  mergeNames,
  namePackOf,
  readNamePack,
  writeNamePack,
} from '../../../targets/patch/name-pack.ts';
import { readPatch, writePatch } from '../../../targets/patch/patch.ts';
import { action, container, documentOf, link } from '../../support/controllers.ts';
import { mutateText } from '../mutations/text.ts';
import { readBack, textOf, texts, type Target } from '../target.ts';
import { SCRIPT_WORDS } from './controllers.ts';

const STOCK = documentOf(
  [container(0, 'play 1'), action(1, 1, 1, 'frame 1\nframe 2'), link(2, 1, 2)],
  {
    actions: { 1: { name: 'nod', note: 'Twice' } },
    clips: { wave: [1, 2] },
  },
);
const EDITED = putAction(
  addMotion(STOCK, { name: 'flip', frames: [1, 9], loop: [3, 6], anchor: 1, host: 0 }).document,
  action(1, 1, 2, 'frame 1\nplay 5'),
);
const mutate = mutateText([...SCRIPT_WORDS, '- ', ': ', '&a', '*a', '[', '|', '65535', 'deletes:']);

export const SHARED_TARGETS: Record<string, Target> = {
  patch: {
    seeds: [writePatch(makePatch(STOCK, EDITED, 'Flip', 'Two\nlines'))],
    mutate,
    run(file) {
      const patch = readPatch(file);
      readBack(() => readPatch({ ...file, bytes: writePatch(patch) }));
      const { document, conflicts } = applyPatch(STOCK, patch);
      if (conflicts.length > 0) assert.equal(document, STOCK);
      removePatch(document, patch);
    },
  },
  'name-pack': {
    seeds: [writeNamePack(namePackOf(EDITED))],
    mutate,
    run: (file) => mergeNames(STOCK, readNamePack(file), () => true),
  },
  search: {
    seeds: texts(
      'nod',
      'frame:1..4 calls:flip',
      'sound:lick from:1 to: 2 wash',
      'cue:3 verb:play 12',
    ),
    mutate: mutateText([...SEARCH_FILTERS.map((filter) => `${filter}:`), '..', '(', '\\', '*']),
    run: (file) => searchDocument(EDITED, textOf(file)),
  },
};
