import {
  NO_LABELS,
  type ControllerDocument,
  type Labels,
} from '../../engine/controller/document.ts';
import { NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import { ClipSet } from '../../runtime/clips/clip-set.ts';
import type { Animation, ModelNode, Skeleton } from '../../runtime/clips/model.ts';
import { NO_SETTINGS } from '../../runtime/clips/settings.ts';
import type { Action } from '../../runtime/controller/model.ts';
import { controllerOf, script } from './controllers.ts';

export interface TinyClip {
  seconds: number;
  loop?: boolean;
  events?: Record<string, number>;
  /** How far the root walks along +Z in one pass. */
  walks?: number;
}

function bone(name: string, parent: number): ModelNode {
  return {
    name,
    parent,
    translation: [0, 0, 0],
    rotation: [0, 0, 0, 1],
    scale: [1, 1, 1],
    isJoint: true,
    morphs: [],
    probes: [[0, 1, 0]],
  };
}

function animationOf([name, clip]: [string, TinyClip], index: number): Animation {
  const { seconds, loop, events = {}, walks = 0 } = clip;
  const track = {
    path: 'translation',
    interpolation: 'LINEAR',
    times: Float32Array.of(0, seconds),
  } as const;
  return {
    name,
    seconds,
    loop,
    events: Object.entries(events).map(([event, time]) => ({ name: event, time })),
    tracks: [
      { ...track, node: 0, values: Float32Array.of(0, 0, 0, 0, 0, walks) },
      { ...track, node: 1, values: Float32Array.of(0, index, 0, seconds, index, 0) },
    ],
  };
}

/** A root and a head. In every clip the head's x is the time in the clip, and its y the clip's index. */
export function tinyClips(clips: Record<string, TinyClip>): ClipSet {
  const skeleton: Skeleton = {
    nodes: [bone('root', -1), bone('head', 0)],
    order: [0, 1],
    animations: Object.entries(clips).map(animationOf),
    bounds: { min: [0, 0, 0], max: [1, 1, 1] },
  };
  return new ClipSet(skeleton, NO_SETTINGS);
}

/** An action of clip steps. Routes may use it if it leads to another state. */
export function clipAction(id: number, from: number, to: number, ...texts: string[]): Action {
  const scripts = texts.map((text) => script(text, NO_NAMES_ON_MODEL));
  return { id, from, to, flagged: from !== to, scripts };
}

export function clipDocument(actions: Action[], labels: Partial<Labels> = {}): ControllerDocument {
  return {
    controller: controllerOf(...actions),
    labels: { ...NO_LABELS, ...labels },
    parent: null,
    model: NO_SETTINGS,
  };
}
