import type { FrameSet } from '../engine/ballz/frames.ts';
import { ballzRig } from '../engine/ballz/pose.ts';
import { clipSetOf } from '../engine/clips/assembled.ts';
import { clipRig } from '../engine/clips/rig.ts';
import type { RunSetup } from '../engine/sandbox/simulation.ts';
import { readFrames, type FrameFiles } from '../formats/ballz/read.ts';
import type { Skeleton } from '../runtime/clips/model.ts';
import { NO_RIG } from '../runtime/controller/interpreter.ts';
import type { CreateLuaVm } from '../targets/fmm/simulation/vm.ts';
import type { SegueDocument } from './document.ts';
import { clipSettingsOf } from './kinds.ts';
import { runOf } from './run.ts';

/** All that it takes to run another document's creature beside this one's. */
export interface GuestSource {
  document: SegueDocument;
  files: FrameFiles | null;
  skeleton: Skeleton | null;
}

export interface Guest {
  run: Omit<RunSetup, 'scenario'>;
  frames: FrameSet | null;
}

export async function guestOf(
  { document, files, skeleton }: GuestSource,
  loadLua: () => Promise<CreateLuaVm>,
): Promise<Guest> {
  const [frames, settings] = [files && readFrames(files).frames, clipSettingsOf(document)];
  const rig =
    skeleton && settings
      ? clipRig(clipSetOf(skeleton, settings))
      : frames
        ? ballzRig(frames)
        : NO_RIG;
  return { run: await runOf(document, 'flagged', rig, loadLua), frames };
}
