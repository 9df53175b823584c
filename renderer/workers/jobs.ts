import { expose } from 'comlink';
import type { FrameIndex, FrameSet } from '../../engine/ballz/frames.ts';
import { placeTimeline, type Performance } from '../../engine/ballz/glue.ts';
import { ballzRig } from '../../engine/ballz/pose.ts';
import { chanceOfPlaying } from '../../engine/controller/chance.ts';
import { checkDocument } from '../../engine/controller/checks/check.ts';
import type { Problem } from '../../engine/controller/checks/problem.ts';
import { diffControllers, type ControllerDiff } from '../../engine/controller/diff.ts';
import { NO_RIG } from '../../engine/controller/interpreter.ts';
import { routerFor, type Rule } from '../../engine/controller/routes.ts';
import { playScene, type Scene } from '../../engine/controller/scene.ts';
import { readFrames, type FrameFiles } from '../../formats/ballz/read.ts';
import { layOut } from '../graph/layout.ts';
import { MirrorReceiver, type SentController, type SentDocument } from './mirror.ts';

const mirror = new MirrorReceiver();
let frames: FrameSet | null = null;

const jobs = {
  setFrames(files: FrameFiles | null): void {
    frames = files && readFrames(files).frames;
  },
  perform(controller: SentController, scene: Scene): Performance {
    const timeline = playScene(
      mirror.controller(controller),
      scene,
      frames ? ballzRig(frames) : NO_RIG,
    );
    return { timeline, placements: frames ? placeTimeline(timeline, frames) : [] };
  },
  check(document: SentDocument, rule: Rule, index: FrameIndex | null): Problem[] {
    return checkDocument(mirror.document(document), rule, index);
  },
  diff(before: SentController, after: SentController, rule: Rule): ControllerDiff {
    return diffControllers(mirror.controller(before), mirror.controller(after), rule);
  },
  chance(
    controller: SentController,
    rule: Rule,
    from: number,
    push: number,
    target: number,
  ): number {
    return chanceOfPlaying(routerFor(mirror.controller(controller), rule), from, push, target);
  },
  layOut,
};

export type Jobs = typeof jobs;

expose(jobs);
