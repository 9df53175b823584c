import { fromBase64 } from '@exodus/bytes/base64.js';
import { lacksSidecar, pathToReopen, subjectOf } from '../../../documents/paths.ts';
import { ballzRig } from '../../../engine/ballz/pose.ts';
import { pushesOf } from '../../../engine/controller/scene.ts';
import { NO_SURFACE } from '../../../runtime/clips/model.ts';
import { NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { textOption, type ExportSource } from '../../../targets/exporter.ts';
import type { CreateLuaVm } from '../../../targets/fmm/simulation/vm.ts';
import { answer, api } from '../../scope/api.ts';
import { currentGraphs } from '../../scope/document.ts';
import type { OpenFile } from '../../scope/file.ts';
import { useFrames } from '../../scope/frames.ts';
import { useGraphView } from '../../scope/graph-view.ts';
import { guestSources } from '../../scope/guests.ts';
import { currentFigure } from '../../scope/look.ts';
import { useMode } from '../../scope/mode.ts';
import { currentClips, useModel } from '../../scope/model.ts';
import { currentPetModels } from '../../scope/pet-model.ts';
import { currentPet } from '../../scope/pet.ts';
import { usePreview } from '../../scope/preview.ts';
import { useRun } from '../../scope/run.ts';
import { inThisScope } from '../../scope/scope.ts';
import { useSoundList } from '../../scope/sound-list.ts';
import { Lane } from '../../scope/workers/lane.ts';

/** Unless the user says how much, a take holds a run as far as it has played, up to a minute. */
const USUAL_TAKE_TICKS = 1200;

/** The open document, as an exporter takes it. */
export function exportSourceOf(file: OpenFile): ExportSource {
  const [document, { frames }] = [currentGraphs(), useFrames.getState()];
  const { positions, isLayingOut } = useGraphView.getState();
  return {
    path: pathToReopen(file),
    subjectPath: subjectOf(file),
    document,
    pet: currentPet(),
    rule: usePreview.getState().rule,
    clips: currentClips(),
    sidecar: file.encoding.sidecar,
    hasProposedLoops: lacksSidecar(file),
    findings: useModel.getState().model?.findings ?? [],
    shown: isLayingOut ? undefined : positions,
    async modelFile() {
      const path = subjectOf(file);
      const { base64 } = await answer(api.files.read.$post({ json: { path } }));
      return { name: path, bytes: fromBase64(base64) };
    },
    async modelResources() {
      const files = await answer(api.files.resources.$post({ json: { path: subjectOf(file) } }));
      return files.map(({ name, base64 }) => ({ name, bytes: fromBase64(base64) }));
    },
    async webAsset(name) {
      const response = await fetch(`/web/${name}`);
      if (!response.ok)
        throw new Error(`Segue’s own ${name} could not be read. Install Segue again.`);
      return response.text();
    },
    surface: () => Promise.resolve(useModel.getState().model?.surface ?? NO_SURFACE),
    async takeSubject(options) {
      const [scene, { scenario, farthest }] = [usePreview.getState(), useRun.getState()];
      const ticks = Number(
        textOption(options, 'ticks') ?? Math.min(Math.max(farthest, 1), USUAL_TAKE_TICKS),
      );
      if (!useMode.getState().isLive) return { ...scene, pushes: pushesOf(scene) };
      const loadLua = async (): Promise<CreateLuaVm> =>
        (await import('../../scope/workers/pet-jobs.ts')).lua;
      const { guestOf } = await inThisScope(import('../../../documents/guest.ts'));
      const guests = guestSources(scenario).map(
        async (guest) => guest && (await guestOf(guest, loadLua)).run,
      );
      return { scenario, guests: await Promise.all(guests), ticks };
    },
    rig: () => Promise.resolve(frames ? ballzRig(frames) : NO_RIG),
    figure: () => Promise.resolve(currentFigure()),
    soundNames: () => Promise.resolve(useSoundList.getState().names),
    // The Problems panel may be a keystroke behind, so the texts that ship are checked afresh.
    async checkPet(pet) {
      const lane = new Lane();
      const checking = lane.run((jobs) => jobs.checkPet(pet, currentPetModels()));
      const check = await checking.finally(() => lane.stop());
      if (!check) throw new Error('The pet could not be checked.');
      return check;
    },
  };
}
