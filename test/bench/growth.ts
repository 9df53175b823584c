import { join } from 'node:path';
import { encodeDocument, petOf, projectOf } from '../../documents/kinds.ts';
import { checkDocument } from '../../engine/checks/check.ts';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { addEvents } from '../../engine/clips/edits.ts';
import { setFlag } from '../../engine/controller/edits/actions.ts';
import { NO_NAMES } from '../../engine/controller/names.ts';
import { hubState, suggestScene } from '../../engine/controller/suggestions.ts';
import { behaviorDrawing } from '../../engine/graph/drawing.ts';
import { topologyOf } from '../../engine/graph/topology.ts';
import { writeProject } from '../../formats/project/project.ts';
import { graphFile } from '../../formats/svg/graph.ts';
import { load } from '../../main/cli/load.ts';
import { carryOut } from '../../main/files/writer/carry-out.ts';
import { routerFor } from '../../runtime/controller/routes.ts';
import { checkPet } from '../../targets/fmm/check/check-pet.ts';
import { petModelOf } from '../../targets/fmm/simulation/pet-model.ts';
import { setKey } from '../../targets/fmm/species/edit.ts';
import { loadLua } from '../../targets/fmm/vm/load.ts';
import { MACHINE_SHAPES, largeMachine } from '../support/large-machines.ts';
import { modelFile, petFile } from './large-files.ts';
import { inTurns, median, milliseconds, reportRatio } from './measure.ts';
import { catFile, scratchFolder } from './subjects.ts';

const ROUNDS = 7;
const MOST_GROWTH = 12;
const lua = await loadLua();
process.env.SEGUE_HOME = scratchFolder();

/** An edit counts with what the editor derives from it at once. */
const KINDS = {
  'ten cats / one': {
    files: [catFile(1), catFile(10)],
    edit({ document, controller }) {
      const hub = hubState(controller);
      const [{ to, action }] = routerFor(controller, 'flagged').linksFrom(hub);
      const edited = setFlag(document, action, false);
      topologyOf(edited.controller);
      routerFor(edited.controller, 'flagged').route(hub, to);
      return edited;
    },
    check: (document) => checkDocument(document, 'flagged', null, null, 'linear'),
  },
  '100 clips / 10': {
    files: [modelFile(10), modelFile(100)],
    edit({ document, clips }) {
      const edited = addEvents(document, clips.clips[0], [{ name: 'bark', time: 0 }]);
      clipSetOf(clips.skeleton, edited.model);
      return edited;
    },
    check: (document, { clips }) =>
      checkDocument(document, 'flagged', null, clipSetOf(clips.skeleton, document.model), 'linear'),
  },
  '100 modules / 10': {
    files: [petFile(10), petFile(100)],
    edit({ opened, pet }) {
      const species = { ...pet.species, text: setKey(pet.species.text, ['health'], 12) };
      return { ...opened, pet: { ...pet, species } };
    },
    check: (document, { clips }) =>
      checkPet(petOf(document), new Map([['hoglet', petModelOf(clips.skeleton)]]), lua),
  },
};

function megabytesHeld(): number {
  gc();
  gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** Every round opens the file anew, so that nothing is cached. */
async function round(path: string, { edit, check }): Promise<Record<string, number>> {
  const [before, folder] = [megabytesHeld(), scratchFolder()];
  const held = {};
  const open = await milliseconds(async () => {
    held.loaded = await load(path);
    topologyOf(held.loaded.controller);
    suggestScene(held.loaded.controller);
  });
  const edited = await milliseconds(() => (held.document = edit(held.loaded)));
  const checked = await milliseconds(() => (held.problems = check(held.document, held.loaded)));
  const save = await milliseconds(() => {
    const project = writeProject(projectOf(held.document, held.loaded.located.project));
    const contents = { file: encodeDocument(held.document, held.loaded.encoding), project };
    const files = Object.entries(contents).map(([name, bytes]) => ({
      path: join(folder, name),
      contents: bytes,
      isNamed: true,
    }));
    return carryOut({ files }, () => ({ keepVersion() {}, noteWritten() {} }));
  });
  const memory = megabytesHeld() - before;
  if (!held.problems) throw new Error('Nothing was checked.');
  return { open, edit: edited, check: checked, save, memory };
}

console.log('Growth at ten times the size, by the functions that the editor calls');
for (const [name, kind] of Object.entries(KINDS)) {
  const [small, large] = [[], []];
  for (let turn = 0; turn < ROUNDS; turn++) {
    small.push(await round(kind.files[0], kind));
    large.push(await round(kind.files[1], kind));
  }
  for (const work of Object.keys(small[0])) {
    const [base, value] = [small, large].map((rounds) => median(rounds.map((one) => one[work])));
    reportRatio(`${name}: ${work}`, value, base, MOST_GROWTH, work === 'memory' ? 'MB' : 'ms');
  }
}

for (const shape of MACHINE_SHAPES) {
  for (const hasPositions of [true, false]) {
    const drawing = (size: number) => () => {
      const behavior = largeMachine(shape, size, hasPositions);
      return milliseconds(() => graphFile('graph.scp', behaviorDrawing(behavior, NO_NAMES)));
    };
    const [base, value] = await inTurns(ROUNDS, drawing(200), drawing(2000));
    const work = `2,000 states / 200: SVG, ${shape}${hasPositions ? '' : ', unplaced'}`;
    reportRatio(work, value, base, MOST_GROWTH);
  }
}
