import { NO_DESCRIPTIONS, type Descriptions } from '../../engine/describe/description.ts';
import { currentController, onGraphsChange } from './document.ts';
import { useFrames } from './frames.ts';
import { attempt } from './notices.ts';
import { scopedStore, whenSettled } from './scope.ts';
import { useSoundList } from './sound-list.ts';
import { laneOfScope } from './workers/lane.ts';

/** Guesses at what a Petz creature's numbers stand for. */
export const useDescriptions = scopedStore<Descriptions>(() => NO_DESCRIPTIONS);

/** Typing in a script changes the controller with each key. */
const WAIT_MILLISECONDS = 300;

export function runDescriptions(): void {
  const lane = laneOfScope();
  async function describe(): Promise<void> {
    if (useFrames.getState().isLoading) return;
    const [controller, { names }] = [currentController(), useSoundList.getState()];
    const descriptions = await lane.run(async (jobs, send) => {
      await send.body();
      return jobs.describe(send.controller(controller), names);
    });
    if (descriptions) useDescriptions.setState(descriptions);
  }
  const refresh = whenSettled(WAIT_MILLISECONDS, () => attempt(describe));
  refresh();
  useFrames.subscribe(refresh);
  useSoundList.subscribe(refresh);
  onGraphsChange(({ controller, parent }, before) => {
    if (controller !== before.controller || parent !== before.parent) refresh();
  });
}
