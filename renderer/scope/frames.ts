import type { FrameSet } from '../../engine/ballz/frames.ts';
import { messageOf } from '../../engine/errors.ts';
import { unpackFrames } from '../../formats/ballz/pack.ts';
import { readFrames, type FrameFiles, type ReadFrames } from '../../formats/ballz/read.ts';
import { baseName } from '../../formats/file-names.ts';
import { api } from './api.ts';
import { inThisScope, scopedStore } from './scope.ts';

interface FramesState {
  /** The BHD that is loaded, loading or has failed. */
  path: string | null;
  isLoading: boolean;
  files: FrameFiles | null;
  frames: FrameSet | null;
  faults: readonly string[];
  /** Those of `faults` that are a BDT's, by the number of its animation. */
  bdtFaults: ReadFrames['faults'];
}

const NO_FRAMES: FramesState = {
  path: null,
  isLoading: false,
  files: null,
  frames: null,
  faults: [],
  bdtFaults: new Map(),
};

export const useFrames = scopedStore<FramesState>(() => NO_FRAMES);

async function fetchFrameFiles(path: string): Promise<FrameFiles> {
  const packed = await api.files['packed-frames'].$post({ json: { path } });
  return unpackFrames(baseName(path), await packed.arrayBuffer());
}

/** A failure is not thrown but kept in `faults`, for the stage to show. Fetching waits for `turn`. */
export async function loadFrames(
  path: string | null,
  turn?: () => Promise<unknown>,
): Promise<void> {
  useFrames.setState({ ...NO_FRAMES, path, isLoading: path !== null });
  if (path === null) return;
  if (turn) await inThisScope(turn());
  if (useFrames.getState().path !== path) return;
  let loaded: Partial<FramesState>;
  try {
    const files = await inThisScope(fetchFrameFiles(path));
    const { frames, faults } = readFrames(files);
    loaded = { files, frames, faults: [...faults.values()], bdtFaults: faults };
  } catch (error) {
    loaded = { faults: [messageOf(error)] };
  }
  if (useFrames.getState().path === path) useFrames.setState({ ...loaded, isLoading: false });
}
