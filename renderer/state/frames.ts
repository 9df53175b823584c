import { create } from 'zustand';
import type { FrameSet } from '../../engine/ballz/frames.ts';
import { messageOf } from '../../engine/errors.ts';
import { bdtName } from '../../formats/ballz/layout.ts';
import { readBhd, readFrames, type FrameFiles } from '../../formats/ballz/read.ts';
import type { SourceFile } from '../../formats/binary.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { api } from '../api.ts';

interface FramesState {
  /** The BHD that is loaded, loading or has failed. */
  path: string | null;
  isLoading: boolean;
  files: FrameFiles | null;
  frames: FrameSet | null;
  faults: readonly string[];
}

const NO_FRAMES: FramesState = {
  path: null,
  isLoading: false,
  files: null,
  frames: null,
  faults: [],
};

export const useFrames = create<FramesState>(() => NO_FRAMES);

async function fetchFrameFiles(path: string): Promise<FrameFiles> {
  const form = await (await api.files.frames.$post({ json: { path } })).formData();
  const part = async (key: string, name: string): Promise<SourceFile | null> => {
    const blob = form.get(key);
    return blob instanceof Blob ? { name, bytes: new Uint8Array(await blob.arrayBuffer()) } : null;
  };
  const name = baseName(path);
  const bhd = (await part('bhd', name)) ?? { name, bytes: new Uint8Array() };
  const bdts = readBhd(bhd).animationEnds.map((_, animation) =>
    part(String(animation), bdtName(name, animation)),
  );
  return { bhd, bdts: await Promise.all(bdts) };
}

/** A failure is not thrown but kept in `faults`, for the stage to show. */
export async function loadFrames(path: string | null): Promise<void> {
  useFrames.setState({ ...NO_FRAMES, path, isLoading: path !== null });
  if (path === null) return;
  let loaded: Partial<FramesState>;
  try {
    const files = await fetchFrameFiles(path);
    const { frames, warnings } = readFrames(files);
    loaded = { files, frames, faults: warnings };
  } catch (error) {
    loaded = { faults: [messageOf(error)] };
  }
  if (useFrames.getState().path === path) useFrames.setState({ ...loaded, isLoading: false });
}
