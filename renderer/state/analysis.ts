import { create } from 'zustand';
import type { Problem } from '../../engine/controller/checks/problem.ts';
import type { ControllerDiff } from '../../engine/controller/diff.ts';
import { effectiveController } from '../../engine/controller/document.ts';
import type { Controller } from '../../engine/controller/model.ts';
import { Lane } from '../workers/lane.ts';
import { useDocumentStore } from './document.ts';
import { useFrames } from './frames.ts';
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

/** Checks the document, and works out the effect of each edit, away from the main thread. */
export function runAnalysis(): void {
  const lane = new Lane();
  let change: { label: string; before: Controller } | null = null;

  async function refresh(): Promise<void> {
    const { document } = useDocumentStore.getState();
    const { rule } = usePreview.getState();
    const { frames } = useFrames.getState();
    const [edited, after] = [change, effectiveController(document)];
    const result = await lane.run(async (jobs, send) => ({
      problems: await jobs.check(
        send.document(document),
        rule,
        frames && { animationEnds: frames.animationEnds },
      ),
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
    }
    void attempt(refresh);
  });
  usePreview.subscribe(({ rule }, before) => {
    if (rule !== before.rule) void attempt(refresh);
  });
  useFrames.subscribe(({ frames }, before) => {
    if (frames !== before.frames) void attempt(refresh);
  });
}
