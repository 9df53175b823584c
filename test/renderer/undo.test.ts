import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { decodeDocument, encodeDocument, projectOf } from '../../documents/kinds.ts';
import * as behaviors from '../../engine/behavior/edits.ts';
import * as clips from '../../engine/clips/edits.ts';
import * as actions from '../../engine/controller/edits/actions.ts';
import * as labels from '../../engine/controller/edits/labels.ts';
import { copySelection, pasteClipping } from '../../engine/controller/edits/paste.ts';
import * as scripts from '../../engine/controller/edits/scripts.ts';
import * as states from '../../engine/controller/edits/states.ts';
import { readProject, writeProject } from '../../formats/project/project.ts';
import {
  currentDocument,
  edit,
  redo,
  undo,
  useDocumentStore,
} from '../../renderer/scope/document.ts';
import { editPet, editSpecies } from '../../renderer/scope/pet.ts';
import { withText } from '../../targets/fmm/lua-pet.ts';
import * as species from '../../targets/fmm/species/edit.ts';
import { script } from '../support/controllers.ts';
import { sourceAt } from '../support/creatures.ts';
import { REPOSITORY } from '../support/data.ts';
import { pupSet } from '../support/gltf.ts';
import { petOf } from '../../documents/kinds.ts';
import { openScope } from '../support/scope.ts';

/** Makes one edit, whose place and value follow from two small numbers. */
type Gesture = (one: number, other: number) => unknown;

const pick = (items, index: number) => items[index % items.length];
const gesture =
  (change): Gesture =>
  (one, other) =>
    edit('Edit', (document) => change(document, one, other), other % 3 ? undefined : 'typing');
const onAction = (change) =>
  gesture((document, one, other) =>
    change(document, pick(document.controller.actions, one).id, other),
  );
const onBehavior = (change) =>
  gesture((document, one, other) => ({
    ...document,
    behavior: change(document.behavior, one, other),
  }));
const onBrain = (change) =>
  onBehavior((behavior, one, other) => ({
    ...behavior,
    brain: change(behavior.brain, one, other),
  }));
const onSpecies =
  (change): Gesture =>
  (one, other) =>
    editSpecies('Edit', (text) => change(text, one, other));

const CONTROLLER = [
  gesture((document, from, to) => actions.addAction(document, { from: from % 6, to: to % 6 })),
  onAction((document, id, to) => actions.reconnectAction(document, id, { to: to % 6 })),
  onAction((document, id, flag) => actions.setFlag(document, id, flag % 2 === 0)),
  onAction((document, id) => actions.deleteAction(document, id)),
  onAction((document, id, frame) => scripts.addScript(document, id, script(`cue ${frame} # New`))),
  onAction((document, id) => scripts.deleteScript(document, id, 0)),
  onAction((document, id, name) => labels.labelAction(document, id, { name: `act ${name}` })),
  onAction(
    (document, id) =>
      pasteClipping(document, copySelection(document, { states: [], actions: [id] }, 'a'), 'a')
        .document,
  ),
  gesture((document) => states.addState(document)),
  gesture((document, state) => states.deleteState(document, state % 6)),
  gesture((document, x, y) => labels.moveStates(document, new Map([[x % 6, [x, y]]]))),
];

const VARIABLES = [
  onBehavior((behavior, name, first) => behaviors.addVariable(behavior, `count${name}`, first)),
  onBehavior((behavior, seed) =>
    behaviors.putScenario(behavior, { name: 'new', seed, changes: [] }),
  ),
];

const MACHINE = [
  onBrain((brain, x, y) => behaviors.addMachineState(brain, `New ${x} ${y}`, [x, y])),
  onBrain((brain, at) => behaviors.deleteMachineState(brain, pick(brain.states, at)?.name)),
  onBehavior((behavior, at, name) =>
    behaviors.renameNode(behavior, pick(behavior.brain.states, at)?.name, `Named ${name}`),
  ),
];

const CHAIN = [
  onBrain((brain, at, action) =>
    behaviors.putSuggester(brain, { name: `new ${at}`, if: '', action, delay: '0' }),
  ),
  onBrain((brain, name) => behaviors.renameChain(brain, `chain ${name}`)),
];

const pup = await pupSet();
const CLIPS = [
  gesture((document, at, loop) => clips.setLoop(document, pick(pup.keys, at), loop % 2 === 0)),
  gesture((document, at, time) =>
    clips.addEvents(document, pick(pup.clips, at), [{ name: 'new', time: time / 100 }]),
  ),
  gesture((document, at) => clips.dropEntry(document, pick(pup.keys, at))),
  gesture((document, from, to) => clips.retarget(document, pick(pup.keys, from), `clip${to}`)),
  gesture((document, scale) => clips.setEntityOptions(document, { scale: 1 + scale / 100 })),
];

const MODULES = ['forage', 'stay', 'wander', 'swim'];
const PET = [
  onSpecies((text, scale) => species.setKey(text, ['scale'], scale)),
  onSpecies((text, at) => species.addModule(text, null, pick(MODULES, at))),
  onSpecies((text, at) => species.removeModule(text, null, pick(MODULES, at))),
  onSpecies((text, at) => species.addVariant(text, `model${at}`)),
  (at, value) =>
    editPet('Type', (pet) =>
      withText(pet, { name: `${pick(MODULES, at)}.lua`, text: `-- ${value}` }),
    ),
];

const sample = (path: string) => sourceAt(join(REPOSITORY, 'samples', path));
const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString('latin1');
const FORAGE = {
  name: 'forage.lua',
  text: textOf(sample('hoglet/pet_behaviors/forage.lua').bytes),
};

it.each([
  ['mouse/mouse.scp', 'mouse/mouse.segue.json', [...CONTROLLER, ...VARIABLES, ...MACHINE]],
  ['mouse/mouse.scp', 'mouse/scavenger.segue.json', [...CHAIN, ...VARIABLES]],
  ['pup/pup_clips.json', 'pup/pup.segue.json', [...CONTROLLER, ...CLIPS, ...MACHINE]],
  ['hoglet/models/hoglet.pet.yml', null, PET],
])('undoes any edits to the bytes of %s and %s, and redoes them', (path, projectPath, gestures) => {
  const file = sample(path);
  const project = projectPath && readProject(sample(projectPath));
  const { encoding, ...opened } = decodeDocument(file, project, [FORAGE]);
  const saved = () => ({
    file: textOf(encodeDocument(currentDocument(), encoding)),
    project: project && textOf(writeProject(projectOf(currentDocument(), project))),
    modules: petOf(currentDocument())?.modules.map(({ text }) => text),
  });
  const original = {
    file: textOf(file.bytes),
    project: projectPath && textOf(sample(projectPath).bytes),
    modules: projectPath ? undefined : [FORAGE.text],
  };
  const step = fc.tuple(fc.constantFrom<Gesture>(...gestures, undo, redo), fc.nat(99), fc.nat(99));
  let changed = 0;

  fc.assert(
    fc.property(fc.array(step, { minLength: 4, maxLength: 12 }), (steps) => {
      // A copy, so that a cache cannot hide an edit that changed the old document in place.
      openScope(structuredClone(opened));
      for (const [make, one, other] of steps) make(one, other);
      const [edited, { past }] = [saved(), useDocumentStore.getState()];
      if (JSON.stringify(edited) !== JSON.stringify(original)) changed++;
      past.forEach(undo);
      expect(saved()).toEqual(original);
      past.forEach(redo);
      expect(saved()).toEqual(edited);
    }),
    { seed: 1, numRuns: 40 },
  );
  expect(changed).toBeGreaterThan(30);
});
