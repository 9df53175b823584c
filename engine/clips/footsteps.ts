import { branchOf } from '../../runtime/clips/bones.ts';
import type { Clip, ClipSet } from '../../runtime/clips/clip-set.ts';
import { toBlocks } from '../../runtime/clips/entity.ts';
import { nodeLabel, sizeOf, type ClipEvent, type Skeleton } from '../../runtime/clips/model.ts';
import { Pose, originOf } from '../../runtime/clips/pose.ts';
import { ascending, clamp, numbersBetween } from '../../runtime/common/collections.ts';
import { soleOf } from './feet.ts';
import { frameRateOf, roundedTime } from './frames.ts';
import { clipPose } from './mismatch.ts';

/** A foot that rises less than this share of the model's size is standing, not stepping. */
const LEAST_LIFT = 0.008;
/** Shares of a foot's lift. The gap between them keeps a wobble from counting as a second step. */
const DOWN_BELOW = 0.15;
const UP_ABOVE = 0.45;
const LONGEST_SLIP = 0.03;
const MOST_FRAMES = 5000;

/** "b_LeftFoot02_018" and "Foot.L" give "step_left", and "paw_fl" gives "step_fl". */
function stepName(bone: string): string {
  const words = bone
    .replace(/^.*[:|]|^(b|def|bone)[_-]/i, '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}]+/u)
    .filter((word) => !/^(|paw|foot|hoof|leg|node)$/.test(word))
    .map((word) => (word === 'l' ? 'left' : word === 'r' ? 'right' : word));
  return ['step', ...words].join('_');
}

/** Numbered where two feet would share one. */
function stepNames(skeleton: Skeleton, feet: readonly number[]): string[] {
  return feet
    .map((foot) => stepName(nodeLabel(skeleton, foot)))
    .map((name, index, all) =>
      all.indexOf(name) === all.lastIndexOf(name) ? name : `${name}_${index + 1}`,
    );
}

/** A foot on one frame, in shares of the model's size. */
interface Footing {
  /** Above where it rests. */
  height: number;
  ahead: number;
}

function touchdowns(path: readonly Footing[], loops: boolean): number[] {
  const heights = path.map(({ height }) => height).sort(ascending);
  // Toes often sink through the ground as they push off, so the lowest frame is not the floor.
  const floor = clamp(0, heights[0] ?? 0, heights[heights.length >> 1] ?? 0);
  const lift = (heights.at(-1) ?? 0) - floor;
  if (lift < LEAST_LIFT) return [];
  const contacts: { frame: number; from: number; to: number }[] = [];
  let isUp = false;
  // A loop gets a pass before and after, for a foot that is in the air or on the ground at the wrap.
  for (const pass of loops ? [-1, 0, 1] : [0]) {
    path.forEach(({ height, ahead }, frame) => {
      const share = (height - floor) / lift;
      if (isUp && share <= DOWN_BELOW)
        contacts.push({ frame: pass === 0 ? frame : -1, from: ahead, to: ahead });
      isUp = share > (isUp ? DOWN_BELOW : UP_ABOVE);
      const contact = contacts.at(-1);
      if (contact && share <= DOWN_BELOW) contact.to = ahead;
    });
  }
  const all = contacts.filter(({ frame }) => frame >= 0);
  // A foot that brushes the ground on its way forwards has not landed, unless it never does otherwise.
  const planted = all.filter(({ from, to }) => to - from < LONGEST_SLIP);
  return (planted.length > 0 ? planted : all).map(({ frame }) => frame);
}

/** An event for each frame on which one of the feet comes down. */
export function suggestFootsteps(set: ClipSet, clip: Clip, feet: readonly number[]): ClipEvent[] {
  const { skeleton, entity } = set;
  const size = sizeOf(skeleton);
  const rate = Math.min(frameRateOf(skeleton), MOST_FRAMES / clip.seconds);
  const lastFrame = Math.max(0, Math.ceil(clip.seconds * rate - 1e-3) - (clip.loop ? 1 : 0));
  const times = numbersBetween(0, lastFrame).map((frame) => Math.min(frame / rate, clip.seconds));
  const atRest = new Pose(skeleton).worldMatrices();
  const names = stepNames(skeleton, feet);
  const limbs = feet.map((foot) => {
    const branch = branchOf(skeleton, foot);
    return { foot, branch, rest: soleOf(skeleton, atRest, branch), path: [] as Footing[] };
  });
  for (const time of times) {
    const worlds = clipPose(set, clip, time).worldMatrices();
    for (const { foot, branch, rest, path } of limbs) {
      const [, , ahead] = toBlocks(originOf(worlds[foot]), { ...entity, scale: 1 / size });
      path.push({ height: (soleOf(skeleton, worlds, branch) - rest) / size, ahead });
    }
  }
  return limbs
    .flatMap(({ path }, index) =>
      touchdowns(path, clip.loop).map((frame) => ({
        name: names[index] ?? 'step',
        time: roundedTime(times[frame] ?? 0),
      })),
    )
    .sort((one, other) => one.time - other.time);
}
