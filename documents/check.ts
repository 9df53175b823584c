import type { FrameIndex } from '../engine/ballz/frames.ts';
import { checkDocument, type CheckScope } from '../engine/checks/check.ts';
import type { Problem } from '../engine/checks/problem.ts';
import type { ControllerDocument } from '../engine/controller/document.ts';
import type { ClipSet } from '../runtime/clips/clip-set.ts';
import type { Rule } from '../runtime/controller/routes.ts';
import { checkClipsOnPet } from '../targets/fmm/simulation/graph-clips.ts';

/** Every problem of a controller and its behavior, with those that they would have where they can be exported to. */
export function checkGraphs(
  graphs: ControllerDocument,
  rule: Rule,
  frames: FrameIndex | null,
  clips: ClipSet | null,
  scope: CheckScope = 'everything',
): Problem[] {
  return checkDocument(graphs, rule, frames, clips, scope, [checkClipsOnPet]);
}
