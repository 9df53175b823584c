import { create } from 'zustand';

const LONGEST_HOLD_MILLISECONDS = 120;

/** While it is held, the stage keeps its picture, and ticks are counted but not shown. */
export const useStageHold = create(() => ({ isHeld: false }));

/** Resolves in the first task after the next frame has been painted. */
function nextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Drawing the creature takes as long as showing all else that an edit changes, so that goes first. */
export async function holdStageUntilShown(work: Promise<unknown>): Promise<void> {
  // A hold is never extended, or a key that repeats an edit would freeze the stage.
  if (useStageHold.getState().isHeld) return;
  useStageHold.setState({ isHeld: true });
  const limit = new Promise((resolve) => setTimeout(resolve, LONGEST_HOLD_MILLISECONDS));
  await Promise.race([work.then(nextPaint), limit]);
  useStageHold.setState({ isHeld: false });
}
