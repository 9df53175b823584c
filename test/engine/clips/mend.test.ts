import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkDocument } from '../../../engine/checks/check.ts';
import { applyFix } from '../../../engine/checks/fixes.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { joinTableOf } from '../../../engine/clips/frame-pairs.ts';
import { setJoin } from '../../../engine/clips/join-edits.ts';
import { JoinStage } from '../../../engine/clips/join-stage.ts';
import { tryJoin } from '../../../engine/clips/measure-join.ts';
import { applyMending, planMending } from '../../../engine/clips/mend.ts';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { performerFor } from '../../../engine/clips/placing.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { addAction } from '../../../engine/controller/edits/actions.ts';
import { addState } from '../../../engine/controller/edits/states.ts';
import { NO_NAMES_ON_MODEL } from '../../../engine/controller/names.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import { printScript } from '../../../formats/script/print-script.ts';
import { bonesOf } from '../../../runtime/clips/bones.ts';
import { rootMotionOf } from '../../../runtime/clips/root-motion.ts';
import { mean } from '../../../runtime/common/collections.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_CHOICES } from '../../../runtime/controller/interpreter.ts';
import { Player } from '../../../runtime/controller/player.ts';
import { routerFor } from '../../../runtime/controller/routes.ts';
import { REAL_DATA } from '../../support/data.ts';
import { Tiny, documentOf, turn } from '../../support/gltf.ts';
import { KETTLE, character, key, poseGap, scriptOf } from '../../support/kettle.ts';

const { set } = await character(KETTLE, { [key('Attack')]: { events: { wind: 0.05 } } });

/** Walk and Run as two states. Action 2 is the link from the first to the second. */
function linkedBy(script) {
  const scripts = ['clip "Armature|Walk"', 'clip "Armature|Run"', script].map((text) => [
    scriptOf(text),
  ]);
  const actions = scripts.map((own, id) => ({
    id,
    from: id % 2,
    to: Math.min(id, 1),
    flagged: id === 2,
    scripts: own,
  }));
  const empty = documentOf(set.settings);
  return { ...empty, controller: { ...empty.controller, stateCount: 2, actions } };
}

/** The link's span, where the walk is interrupted after so many ticks. */
function linkAfter(script, ticks) {
  const router = routerFor(linkedBy(script).controller, 'flagged');
  const player = new Player({
    router,
    state: 0,
    random: seededRandom(1),
    rig: clipRig(set),
    choices: NO_CHOICES,
  });
  player.push({ action: 0 });
  player.advance(ticks / 20);
  player.interrupt();
  player.push({ action: 1 });
  return { player, spans: () => player.advance(Infinity).filter(({ kind }) => kind === 'clip') };
}
const popsIn = (document, clips = set) =>
  checkDocument(document, 'flagged', null, clips).filter(({ code }) => code === 'join-pop');

it.each([2, 7, 13, 17])(
  'enters the run on the foot that the walk is on, after %i ticks',
  (ticks) => {
    const [link, loop] = linkAfter('crossfade 0.2 match', ticks).spans();
    // The run is half as long, and starts on the other foot.
    const turns = link.from / 0.5 - (ticks / 20 + 0.5);
    expect(Math.abs(turns - Math.round(turns))).toBeLessThan(0.2);
    expect([loop.continues, loop.from]).toEqual([true, expect.closeTo((link.from + 0.2) % 0.5)]);
  },
);

it('waits for a set moment, or for a good one within its delay', () => {
  const leaving = (script) => linkAfter(script, 4).spans()[0].at;
  expect(leaving('crossfade 0.2')).toBeCloseTo(0.2);
  expect(leaving('crossfade 0.2 exit 0.7')).toBeCloseTo(0.7);
  expect(leaving('crossfade 0.2 exit 0.1')).toBeCloseTo(1.1);
  expect(leaving('crossfade 0.2 within 1')).toBeCloseTo(0.55, 0);
  expect(leaving('crossfade 0.2 within 0.12')).toBeGreaterThan(0.2);
  expect(leaving('crossfade 0.2 within 0.12')).toBeLessThanOrEqual(0.32);
});

it('drops a link that is interrupted while it waits', () => {
  const { player, spans } = linkAfter('crossfade 0.2 exit 0.9', 4);
  player.advance(0.2);
  player.interrupt();
  expect([spans(), player.state]).toEqual([[], 0]);
});

it('never enters a one-shot after its first event', () => {
  const { entries } = joinTableOf(set, key('Run'), {
    clip: key('Attack'),
    loops: false,
    start: undefined,
  });
  expect(Math.max(...entries)).toBeLessThanOrEqual(0.05);
});

it.each([
  ['crossfade 0', 'it pops'],
  ['crossfade 2', 'it is mushy'],
])('finds what is wrong with "%s", and mends it', (script, verdict) => {
  const document = linkedBy(script);
  const [pop] = popsIn(document);
  expect(pop.message).toContain(verdict);
  const mended = applyFix(document, pop.fix);
  expect(printScript(mended.controller.actions[2].scripts[0], NO_NAMES_ON_MODEL).trim()).toBe(
    'crossfade 0.2 inertial match',
  );
  expect(popsIn(mended)).toEqual([]);
});

it('calls a cut between equal poses a pop if their speeds differ', async () => {
  const dash = (from, to) => [[0, 'translation', [0, 0.2], [from, 0, 0, to, 0, 0]]];
  const clips = await new Tiny().mesh().clip('out', dash(0, 1)).clip('back', dash(1, 0)).set();
  const document = addAction(addState(documentOf(clips.settings)), {
    from: 0,
    to: 0,
    scripts: [scriptOf('clip out\nclip back fade 0')],
  });
  expect(popsIn(document, clips)[0].message).toMatch(/differ by 0%.*it jerks/);
});

it('mends every pop at once, and leaves the rest alone', async () => {
  const { document: built } = await character();
  const cut = built.controller.actions
    .slice(3)
    .reduce(
      (edited, { id }) => setJoin(edited, { action: id, script: 0, path: [0] }, { fade: 0 }),
      built,
    );
  const mending = planMending(cut, set, 'flagged');
  expect(mending.before.pops).toBeGreaterThan(5);
  expect(mending.after).toMatchObject({ pops: 0 });
  expect(applyMending(cut, mending).controller).toEqual(built.controller);
  expect(planMending(built, set, 'flagged').changes).toEqual([]);
});

it('shows a join by itself as a run plays it', () => {
  const document = linkedBy('crossfade 0.3 inertial match');
  const timeline = playThrough(
    document.controller,
    { from: 0, pushes: [{ action: 0 }, { action: 1 }], rule: 'flagged', seed: 1 },
    clipRig(set),
  );
  const [before, after] = timeline.mainSpans;
  const stage = new JoinStage(set, tryJoin(set, before, after, after.left, after.clip));
  const performer = performerFor(timeline, set);
  performer.runTo(after.at + 0.1);
  expect(poseGap(stage.poseAt(0.1), performer.animator.pose())).toBeLessThan(1e-3);
});

it('closes a loop, and keeps its start, its events and its travel', async () => {
  const tiny = new Tiny([{ name: 'root', children: [1] }, { name: 'arm' }]).mesh(1).clip('walk', [
    [0, 'translation', [0, 1], [0, 0, 0, 0, 0, 2]],
    [1, 'rotation', [0, 1], [turn('x', 0), turn('x', 30)]],
  ]);
  const open = await tiny.set(
    { walk: { loop: true, events: { step: 0.5 } } },
    { rootBone: 'root' },
  );
  const document = addAction(addState(documentOf(open.settings)), {
    from: 0,
    to: 0,
    scripts: [scriptOf('clip walk root_motion')],
  });
  const [pop] = checkDocument(document, 'flagged', null, open);
  const mended = applyFix(document, pop.fix);
  const closed = clipSetOf(open.skeleton, mended.model);
  const [[original], [copy]] = [open.clips, closed.clips];
  expect(checkDocument(mended, 'flagged', null, closed)).toEqual([]);
  expect([copy.loop, copy.events.length, rootMotionOf(closed).offsetAt(copy, 1)[2]]).toEqual([
    true,
    1,
    2,
  ]);
  expect(poseGap(clipPose(closed, copy, 0.4), clipPose(open, original, 0.4))).toBeLessThan(1e-5);
});

const FIGHTER = join(REAL_DATA, 'characters', 'Fighter.glb');

describe.skipIf(!existsSync(FIGHTER))('on Fighter', () => {
  it('enters the run over twice as close as its first frame is', async () => {
    const { set: fighter } = await character(FIGHTER);
    const [walk, run] = ['Walk', 'Run'].map((name) => fighter.find(`CharacterArmature|${name}`));
    const { step, entries } = joinTableOf(fighter, walk.key, {
      clip: run.key,
      loops: true,
      start: undefined,
    });
    const gap = (entry, row) => {
      const [one, other] = [clipPose(fighter, walk, row * step), clipPose(fighter, run, entry)].map(
        (pose) => pose.worldMatrices(),
      );
      return Math.max(
        ...bonesOf(fighter.skeleton).map((bone) =>
          Math.hypot(...[12, 13, 14].map((at) => one[bone][at] - other[bone][at])),
        ),
      );
    };
    expect(2 * mean(entries.map(gap))).toBeLessThan(mean(entries.map((_, row) => gap(0, row))));
  });
});
