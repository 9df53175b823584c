import type { Remote } from 'comlink';
import { create } from 'zustand';
import { bySeverity, type Problem } from '../../engine/controller/checks/problem.ts';
import type { ControllerDiff } from '../../engine/controller/diff.ts';
import { effectiveController } from '../../engine/controller/document.ts';
import type { Controller } from '../../engine/controller/model.ts';
import { readSidecar } from '../../formats/clips/read.ts';
import { currentFile, useFile } from '../files/file.ts';
import type { Jobs } from '../workers/jobs.ts';
import { Lane, type Sender } from '../workers/lane.ts';
import { useDocumentStore } from './document.ts';
import { useFrames } from './frames.ts';
import { onBodyChange, useModel } from './model.ts';
import { attempt } from './notices.ts';
import { usePreview } from './preview.ts';

export interface Difference {
  before: Controller;
  after: Controller;
  diff: ControllerDiff;
}

interface AnalysisState {
  /** Null until the first check is done. */
  problems: readonly Problem[] | null;
  /** What the latest edit, undo or redo did to the controller. */
  effect: (Difference & { label: string }) | null;
}

export const useAnalysis = create<AnalysisState>(() => ({ problems: null, effect: null }));

/** What is wrong with the model and its sidecar as they are on disk. */
function fileFindings(): Problem[] {
  const [{ model }, file] = [useModel.getState(), currentFile()];
  const sidecar =
    file?.modelPath && file.onDisk && readSidecar({ name: file.path, bytes: file.onDisk.bytes });
  return [...(model?.findings ?? []), ...(sidecar ? sidecar.findings : [])];
}

/** Checks the document, and works out the effect of each edit, away from the main thread. */
export function runAnalysis(): void {
  const lane = new Lane();
  let change: { label: string; before: Controller } | null = null;

  async function refresh(): Promise<void> {
    const { document } = useDocumentStore.getState();
    const { rule } = usePreview.getState();
    const { frames } = useFrames.getState();
    const [edited, after] = [change, effectiveController(document)];
    const check = async (jobs: Remote<Jobs>, send: Sender): Promise<Problem[]> => {
      // Of the frames, the index is enough.
      if (document.model) await send.body();
      const index = frames && { animationEnds: frames.animationEnds };
      return [...fileFindings(), ...(await jobs.check(send.document(document), rule, index))].sort(
        bySeverity,
      );
    };
    const result = await lane.run(async (jobs, send) => ({
      problems: await check(jobs, send),
      effect: edited && {
        ...edited,
        after,
        diff: await jobs.diff(send.controller(edited.before), send.controller(after), rule),
      },
    }));
    if (result) useAnalysis.setState(result);
  }

  useDocumentStore.subscribe(({ document, past, future }, before) => {
    if (document === before.document) return;
    if (past.length + future.length === 0) {
      change = null;
      useAnalysis.setState({ problems: null, effect: null });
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
  useFile.subscribe(({ file }, before) => {
    if (file?.modelPath && file.onDisk !== before.file?.onDisk) void attempt(refresh);
  });
}
