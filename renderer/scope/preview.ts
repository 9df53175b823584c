import { partnerOf } from '../../engine/controller/dialog.ts';
import { liveStates, type ControllerDocument } from '../../engine/controller/document.ts';
import type { Scene } from '../../engine/controller/scene.ts';
import { suggestScene } from '../../engine/controller/suggestions.ts';
import type { Project } from '../../formats/project/project.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import { NO_CHOICES } from '../../runtime/controller/interpreter.ts';
import { findAction, isOrdinaryState } from '../../runtime/controller/model.ts';
import { currentController, currentGraphs, onGraphsChange } from './document.ts';
import { useMode } from './mode.ts';
import { onBodyChange } from './model.ts';
import { attempt } from './notices.ts';
import { lastTick, usePlayback } from './playback.ts';
import { scopedStore } from './scope.ts';
import { useView } from './view.ts';
import { laneOfScope } from './workers/lane.ts';

export const usePreview = scopedStore<Scene>(() => ({
  from: 0,
  target: null,
  rule: 'flagged',
  seed: DEFAULT_SEED,
  choices: NO_CHOICES,
}));

/** Changes what is previewed, and plays it from the start. */
export function preview(change: Partial<Scene>): void {
  // The rule applies to a running behavior too. Anything else is a wish to see one route.
  const isRuleAlone = Object.keys(change).join() === 'rule';
  if (useMode.getState().isLive && !isRuleAlone) useMode.setState({ isLive: false });
  usePreview.setState(change.target === undefined ? change : { choices: NO_CHOICES, ...change });
}

export function previewAction(action: number, script?: number): void {
  const controller = currentController();
  const start = findAction(controller, action)?.from;
  const { from } = usePreview.getState();
  preview({
    from:
      isOrdinaryState(controller, from) || start === undefined || start === controller.wildcard
        ? from
        : start,
    target: { action },
    choices: script === undefined ? NO_CHOICES : { ...NO_CHOICES, scripts: { [action]: script } },
  });
}

export function openPreview(document: ControllerDocument, stored: Project['preview']): void {
  const isUsable =
    stored &&
    liveStates(document).includes(stored.from) &&
    findAction(currentController(), stored.push);
  usePlayback.setState({ performance: null, tick: 0 });
  preview({
    ...(isUsable
      ? { from: stored.from, target: { action: stored.push } }
      : suggestScene(currentController())),
    seed: stored?.seed ?? DEFAULT_SEED,
    rule: stored?.rule ?? 'flagged',
  });
}

/** What the project remembers, so that it opens on the same route. */
export function storedPreview(): Project['preview'] {
  const { from, target, seed, rule } = usePreview.getState();
  if (!target || !('action' in target)) return undefined;
  return {
    from,
    push: target.action,
    ...(seed !== DEFAULT_SEED && { seed }),
    ...(rule !== 'flagged' && { rule }),
    ...(useMode.getState().isLive && { live: true }),
  };
}

/** Keeps the performance in step with the scene, the document and the frames. */
export function runPreview(): void {
  const lane = laneOfScope();
  let restarts = false;

  async function refresh(): Promise<void> {
    if (useMode.getState().isLive) return;
    const [controller, scene] = [currentController(), usePreview.getState()];
    const { model } = currentGraphs();
    const pushed =
      scene.target && 'action' in scene.target && !scene.isAlone ? scene.target.action : -1;
    const partner = partnerOf(currentGraphs(), pushed);
    const performance = await lane.run(async (jobs, send) => {
      // With no wait between them, the worker is at it while the edit is being rendered.
      const [, played] = await Promise.all([
        send.body(),
        partner
          ? jobs.performDialog(send.controller(controller), scene, pushed, partner.id)
          : jobs.perform(send.controller(controller), scene, model),
      ]);
      return played;
    });
    if (!performance || useMode.getState().isLive) return;
    const tick = Math.min(usePlayback.getState().tick, lastTick(performance));
    const isShown = useView.getState().workspace === 'graphs';
    usePlayback.setState(
      restarts && isShown
        ? { performance, tick: 0, isPlaying: scene.target !== null }
        : { performance, tick },
    );
    restarts = false;
  }

  usePreview.subscribe(() => {
    restarts = true;
    void attempt(refresh);
  });
  useMode.subscribe(() => void attempt(refresh));
  onBodyChange(() => void attempt(refresh));
  onGraphsChange(({ controller, model, parent, labels }, before) => {
    const isPaired = usePlayback.getState().performance?.dialog && labels !== before.labels;
    if (
      controller === before.controller &&
      model === before.model &&
      parent === before.parent &&
      !isPaired
    )
      return;
    // An undo or a deletion can take away the state that the preview starts in.
    const states = liveStates(currentGraphs());
    if (states.length === 0 || states.includes(usePreview.getState().from)) void attempt(refresh);
    else preview({ from: suggestScene(currentController()).from });
  });
}
