import { create } from 'zustand';
import { petOf } from '../../documents/pet/codec.ts';
import type { CheckScope } from '../../engine/checks/check.ts';
import { unreadableCompanions } from '../../engine/checks/companions.ts';
import { bySeverity, type Problem } from '../../engine/checks/problem.ts';
import { effectiveController, type ControllerDocument } from '../../engine/controller/document.ts';
import { readSidecar } from '../../formats/sidecar/read.ts';
import type { LuaPet } from '../../runtime/behavior/model.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import type { PetCheck } from '../../targets/fmm/check/check-pet.ts';
import { missingModels } from '../../targets/fmm/folder-checks.ts';
import { readSpecies } from '../../targets/fmm/species/read.ts';
import { useDocumentStore } from './document.ts';
import { currentFile, useFile } from './file.ts';
import { useFrames } from './frames.ts';
import { onBodyChange, useModel } from './model.ts';
import { attempt } from './notices.ts';
import { currentPetModels, usePetModel } from './pet-model.ts';
import { usePreview } from './preview.ts';
import { diffJob, type Difference } from './workers/diff-job.ts';
import { Lane } from './workers/lane.ts';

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

export const useAnalysis = create<AnalysisState>(() => ({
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
    (document.model !== undefined && actions.length > MOST_FOR_ALL_PAIRS.modelActions)
  );
}

/** What is wrong with the frames, or the model and its sidecar, as they are on disk. */
function fileFindings(): Problem[] {
  const [{ model }, file] = [useModel.getState(), currentFile()];
  const sidecar =
    file?.modelPath && file.onDisk && readSidecar({ name: file.path, bytes: file.onDisk.bytes });
  return [
    ...unreadableCompanions(useFrames.getState().faults),
    ...(model?.findings ?? []),
    ...(sidecar ? sidecar.findings : []),
  ];
}

/** Checks the document, and works out the effect of each edit, away from the main thread. */
export function runAnalysis(): void {
  const [lane, background] = [new Lane(), new Lane()];
  /** The slow findings stay on screen until they are found again. */
  let found: { quick: Problem[] | null; slow: Problem[] } = { quick: null, slow: [] };
  let change: { label: string; before: Controller } | null = null;

  async function refreshPet(pet: LuaPet): Promise<void> {
    const check = await lane.run((jobs) => jobs.checkPet(pet, currentPetModels()));
    const file = currentFile();
    const ids = file?.pet?.models.map(([id]) => id) ?? [];
    const missing = file?.hashes.controller
      ? missingModels(readSpecies(pet.species).species, ids)
      : [];
    const problems = [...(check?.problems ?? []), ...missing, ...fileFindings()].sort(bySeverity);
    if (check) useAnalysis.setState({ pet: check, problems });
  }

  async function refresh(): Promise<void> {
    const { document } = useDocumentStore.getState();
    const pet = petOf(document);
    if (pet) return refreshPet(pet);
    const { rule } = usePreview.getState();
    const { frames, isLoading } = useFrames.getState();
    if (isLoading) return;
    const [edited, after] = [change, effectiveController(document)];
    const analyse = (on: Lane, scope: CheckScope): Promise<Findings | null> =>
      on.run(async (jobs, send) => {
        // Of the frames, the index is enough.
        if (document.model) await send.body();
        const index = frames && { animationEnds: frames.animationEnds };
        const [problems, difference] = await Promise.all([
          jobs.check(send.document(document), rule, index, scope),
          edited && scope !== 'linear' ? diffJob(edited.before, after, rule)(jobs, send) : null,
        ]);
        return { problems, effect: edited && difference && { ...difference, label: edited.label } };
      });
    const isOutdated = (): boolean => document !== useDocumentStore.getState().document;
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

  useDocumentStore.subscribe(({ document, past, future }, before) => {
    if (document === before.document) return;
    if (past.length + future.length === 0) {
      change = null;
      found = { quick: null, slow: [] };
      useAnalysis.setState(useAnalysis.getInitialState());
    } else if (document.controller !== before.document.controller) {
      const isUndo = future.length > before.future.length;
      const label = isUndo
        ? `Undo ${future.at(-1)?.label.toLowerCase()}`
        : (past.at(-1)?.label ?? '');
      change = {
        label,
        before: effectiveController(isUndo ? before.document : (past.at(-1) ?? before).document),
      };
    } else if (document.model !== before.document.model || future.length > before.future.length) {
      // The last change to the controller would be taken for what has just happened.
      change = null;
    }
    void attempt(refresh);
  });
  usePreview.subscribe(({ rule }, before) => {
    if (rule !== before.rule) void attempt(refresh);
  });
  onBodyChange(() => void attempt(refresh));
  usePetModel.subscribe(({ others }, before) => {
    if (others !== before.others) void attempt(refresh);
  });
  useFile.subscribe(({ file }, before) => {
    if (file?.modelPath && file.onDisk !== before.file?.onDisk) void attempt(refresh);
  });
}
