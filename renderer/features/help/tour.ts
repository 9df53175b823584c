import { create } from 'zustand';
import { pathToReopen } from '../../../documents/paths.ts';
import { openPath } from '../../files/open.ts';
import { currentFile, isDirty } from '../../scope/file.ts';
import { useSession } from '../../scope/session.ts';
import { useView } from '../../scope/view.ts';
import { TOUR_STEPS } from './tour-steps.ts';

interface TourState {
  isOffered: boolean;
  /** The tour ends with the file that it began on. */
  at: { fileId: string; step: number } | null;
}

export const useTour = create<TourState>(() => ({ isOffered: false, at: null }));

export function endTour(): void {
  useTour.setState({ isOffered: false, at: null });
}

export function goToStep(step: number): void {
  const fileId = currentFile()?.id;
  const next = TOUR_STEPS[step];
  if (!next || !fileId) return endTour();
  useView.setState({ enlarged: null });
  next.show();
  useTour.setState({ isOffered: false, at: { fileId, step } });
}

/** The steps name parts of the first sample, so they need it open and unedited. */
export async function startTour(): Promise<void> {
  const [mouse] = useSession.getState().samples;
  if (!mouse) return;
  const file = currentFile();
  const isReady = file && pathToReopen(file) === mouse.path && !isDirty();
  if (isReady || (await openPath(mouse.path, { isAfresh: true }))) goToStep(0);
}
