import type { Playable } from './playable.ts';
import type { Route } from './routes.ts';
import type { FudgerSetting, Question, StepPath, StopStep } from './steps.ts';

/** One playing of one action. */
export interface Play {
  /** Plays are numbered in order of starting. */
  index: number;
  action: number;
  /** Null for an action with no script. */
  script: number | null;
  /** 0 for a push and its hops; each call or layer adds one. */
  depth: number;
  /** True for a hop. */
  transition: boolean;
  /** Null on the main track. */
  layer: number | null;
  /** The play whose script led to this one, and the step in it. */
  caller: number | null;
  callerStep: StepPath | null;
}

/** The step of a playing script that an event comes from. */
export interface Source {
  play: Play;
  path: StepPath;
}

export type BranchKind = 'chance' | 'layerChoice' | Question;

/** Names a branch in a script, for forcing it. */
export function branchKey(action: number, script: number, path: StepPath): string {
  return `${action}/${script}/${path.join('.')}`;
}

export interface FramesEvent extends Source {
  kind: 'frames';
  first: number;
  last: number;
  /** These frames do not run on from the ones before, so the rig must join them. */
  glue: { ball: number | null } | null;
}

export interface ClipRunEvent extends Source {
  kind: 'clip';
  step: Playable;
}

export interface LegEvent {
  kind: 'leg';
  from: number;
  to: number;
  /** The action that the route leads to, if it leads to more than a state. */
  action: number | null;
  route: Route;
  depth: number;
}

/** A preview has no other sprite or place, so the viewer stands for any sprite. */
export type LookTarget = 'forward' | 'viewer' | 'elsewhere';

export type RunEvent =
  | FramesEvent
  | ClipRunEvent
  | (Source & StopStep)
  | LegEvent
  | { kind: 'start' | 'end'; play: Play; state: number }
  | { kind: 'layerStart' | 'layerEnd' }
  | { kind: 'missing'; action: number; caller: Play | null }
  | (Source & { kind: 'cue'; cue: number })
  | (Source & { kind: 'look'; target: LookTarget; isEyesOnly: boolean })
  | (Source & { kind: 'sound'; sound: number })
  | (Source & { kind: 'fudge'; fudger: number; setting: FudgerSetting | 'reset'; value: number })
  | (Source & {
      kind: 'branch';
      key: string;
      branch: BranchKind;
      percent: number | null;
      taken: boolean;
    });

/** Why a run was stopped before its end. */
export interface Cut {
  reason: 'steps' | 'depth' | 'time';
  message: string;
}
