import { graphsOf, traitsOf } from '../../documents/kinds.ts';
import type { CheckScope } from '../../engine/checks/check.ts';
import { unreadableCompanions } from '../../engine/checks/companions.ts';
import { bySeverity, type Problem } from '../../engine/checks/problem.ts';
import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { ModuleOutline, PetCheck } from '../../targets/fmm/check/check-pet.ts';
import { missingModels } from '../../targets/fmm/folder-checks.ts';
import {
  can,
  currentDocument,
  currentGraphs,
  onDocumentChange,
  onGraphsChange,
} from './document.ts';
import { currentFile, useFile } from './file.ts';
import { useFrames } from './frames.ts';
import { onBodyChange, useModel } from './model.ts';
import { attempt } from './notices.ts';
import { currentPetModels, usePetModel } from './pet-model.ts';
import { currentPet, speciesOf } from './pet.ts';
import { usePreview } from './preview.ts';
import { scopedStore } from './scope.ts';
import { diffJob, type Difference } from './workers/diff-job.ts';
import { laneOfScope, type Lane } from './workers/lane.ts';

interface AnalysisState {
  /** Null until the first check is done. */
  problems: readonly Problem[] | null;
  /** What the latest edit, undo or redo did to the controller. */
  effect: (Difference & { label: string }) | null;
  /** The effect is still being worked out. */
  isComparing: boolean;
  /** For a Lua pet, once it has been checked. */
  pet: PetCheck | null;
}

export const useAnalysis = scopedStore<AnalysisState>(() => ({
  problems: null,
  effect: null,
  isComparing: false,
  pet: null,
}));

type Findings = Pick<AnalysisState, 'effect'> & { problems: Problem[] };

/** Past these, comparing every pair of states, or of a model's actions, would hold up the other checks. */
const MOST_FOR_ALL_PAIRS = { states: 500, modelActions: 100 };

function needsBackground(document: ControllerDocument): boolean {
  const { stateCount, actions } = effectiveController(document);
  return (
    stateCount > MOST_FOR_ALL_PAIRS.states ||
    (can('clips') && actions.length > MOST_FOR_ALL_PAIRS.modelActions)
  );
}

/** What is wrong with the frames, or the model and its sidecar, as they are on disk. */
function fileFindings(): Problem[] {
  const [{ model }, file] = [useModel.getState(), currentFile()];
  const own = file?.onDisk && { name: file.path, bytes: file.onDisk.bytes };
  return [
    ...unreadableCompanions(useFrames.getState().faults),
    ...(model?.findings ?? []),
    ...((own && traitsOf(currentDocument()).findingsIn?.(own)) ?? []),
  ];
}

/** Calls back when one of the files that `fileFindings` reads has changed. */
function onFilesChange(listener: () => void): void {
  onBodyChange(listener);
  useFile.subscribe(({ file }, before) => {
    if (can('clips') && file?.onDisk !== before.file?.onDisk) listener();
  });
}

/** Checks a pet after each edit, away from the main thread. */
export function runPetAnalysis(): void {
  const lane = laneOfScope();
  async function check(): Promise<void> {
    const pet = currentPet();
    const found = pet && (await lane.run((jobs) => jobs.checkPet(pet, currentPetModels())));
    if (!found) return;
    const file = currentFile();
    const ids = file?.pet?.models.map(([id]) => id) ?? [];
    const missing = file?.hashes.controller ? missingModels(speciesOf(pet), ids) : [];
    const problems = [...found.problems, ...missing, ...fileFindings()].sort(bySeverity);
    useAnalysis.setState({ pet: found, problems });
  }
  const refresh = (): void => void attempt(check);
  refresh();
  onDocumentChange(refresh);
  onFilesChange(refresh);
  usePetModel.subscribe(({ others }, before) => others !== before.others && refresh());
}

/** Checks the controller and the behavior, and works out the effect of each edit, away from the main thread. */
export function runAnalysis(): void {
  const [lane, background] = [laneOfScope(), laneOfScope()];
  /** The slow findings stay on screen until they are found again. */
  let found: { quick: Problem[] | null; slow: Problem[] } = { quick: null, slow: [] };
  let change: { label: string; before: Controller } | null = null;

  async function check(): Promise<void> {
    const document = currentGraphs();
    const { rule } = usePreview.getState();
    const { frames, isLoading } = useFrames.getState();
    if (isLoading) return;
    const [edited, after] = [change, effectiveController(document)];
    const analyse = (on: Lane, scope: CheckScope): Promise<Findings | null> =>
      on.run(async (jobs, send) => {
        // Of the frames, the index is enough.
        if (can('model')) await send.body();
        const index = frames && { animationEnds: frames.animationEnds };
        const [problems, difference] = await Promise.all([
          jobs.check(send.document(document), rule, index, scope),
          edited && scope !== 'linear' ? diffJob(edited.before, after, rule)(jobs, send) : null,
        ]);
        return { problems, effect: edited && difference && { ...difference, label: edited.label } };
      });
    const isOutdated = (): boolean => document !== currentGraphs();
    const show = (shown: Partial<AnalysisState>): void =>
      useAnalysis.setState({
        ...shown,
        problems:
          found.quick && [...fileFindings(), ...found.quick, ...found.slow].sort(bySeverity),
      });

    if (!needsBackground(document)) {
      background.stop();
      const result = await analyse(lane, 'everything');
      if (!result || isOutdated()) return;
      found = { quick: result.problems, slow: [] };
      return show({ effect: result.effect, isComparing: false });
    }
    useAnalysis.setState({ effect: null, isComparing: edited !== null });
    const quick = await analyse(lane, 'linear');
    if (!quick || isOutdated()) return;
    found.quick = quick.problems;
    show({});
    const slow = await analyse(background, 'all-pairs');
    if (!slow || isOutdated()) return;
    found.slow = slow.problems;
    show({ effect: slow.effect, isComparing: false });
  }

  const refresh = (): void => void attempt(check);
  refresh();
  onGraphsChange((graphs, before, { cause, label, since }) => {
    if (graphs.controller !== before.controller) {
      change = {
        label: cause === 'undone' ? `Undo ${label.toLowerCase()}` : label,
        before: effectiveController(graphsOf(since)),
      };
    } else if (graphs.model !== before.model || cause === 'undone') {
      // The last change to the controller would be taken for what has just happened.
      change = null;
    }
    refresh();
  });
  usePreview.subscribe(({ rule }, before) => rule !== before.rule && refresh());
  onFilesChange(refresh);
}

const NO_MODULES: readonly ModuleOutline[] = [];

/** Every module that the pet could list, as of the latest check. */
export function useModules(): readonly ModuleOutline[] {
  return useAnalysis(({ pet }) => pet?.modules ?? NO_MODULES);
}
