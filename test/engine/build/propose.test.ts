import { describe, expect, it } from 'vitest';
import { guessAction } from '../../../engine/behavior/templates/starters.ts';
import { buildCreature } from '../../../engine/build/build.ts';
import { plainGaits } from '../../../engine/build/locomotion.ts';
import { proposeController } from '../../../engine/build/propose.ts';
import { proposeCasting } from '../../../engine/build/roles.ts';
import { checkDocument } from '../../../engine/checks/check.ts';
import { applyFix } from '../../../engine/checks/fixes.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { distinctName, kindByName } from '../../../engine/clips/clip-names.ts';
import { setLoop } from '../../../engine/clips/edits.ts';
import {
  looksLikeLoop,
  proposingLoopsAgain,
  withProposedLoops,
} from '../../../engine/clips/loops.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { addAction } from '../../../engine/controller/edits/actions.ts';
import { addState } from '../../../engine/controller/edits/states.ts';
import { namesOf, shortName } from '../../../engine/controller/names.ts';
import { playThrough } from '../../../engine/controller/timeline.ts';
import { readModel } from '../../../main/files/model-files.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { blendOf } from '../../../runtime/controller/playable.ts';
import {
  Tiny,
  builtFrom,
  documentOf,
  hasRealModels,
  pupSet,
  realSet,
  setOf,
} from '../../support/gltf.ts';
import { KETTLE } from '../../support/kettle.ts';

function proposalFor(set) {
  const casting = proposeCasting(set);
  const gaits = set.clips.filter(({ key }) => casting.parts.get(key).role === 'gait');
  return proposeController(set, casting, plainGaits(set, gaits));
}

const buildingOn = (document, set) =>
  buildCreature(document, set.skeleton, proposeCasting(set), 'none').document;

function built(set) {
  const { states, actions } = proposalFor(set);
  const document = builtFrom(set);
  const names = namesOf(document);
  return {
    states,
    actions,
    document,
    ofKind: (wanted) =>
      actions
        .filter(({ kind }) => kind === wanted)
        .map(({ name, from, to }) => `${name}: ${states[from]} > ${states[to]}`),
    // What is wrong with the loops themselves is no fault of the proposal.
    warnings: checkDocument(document, 'flagged', null, clipSetOf(set.skeleton, document.model))
      .filter(({ code }) => !code.startsWith('loop-'))
      .map(({ message }) => message),
    played(from, push) {
      const pushes = [{ action: names.actions.numberOf(push) }];
      const request = { from: names.states.numberOf(from), pushes, rule: 'flagged', seed: 1 };
      const { plays } = playThrough(document.controller, request, clipRig(set));
      return plays.map(({ action }) => names.actions.entries.get(action));
    },
  };
}

const withLoops = (set) =>
  new ClipSet(set.skeleton, withProposedLoops(documentOf(set.settings), set).model);

/** Each clip goes between two heights. */
function lifts(clips) {
  const tiny = new Tiny().mesh();
  for (const [name, [from, to]] of Object.entries(clips))
    tiny.clip(name, [[0, 'translation', [0, 0.5, 1], [0, from, 0, 0, from + 0.1, 0, 0, to, 0]]]);
  return tiny.set();
}

it.each([
  ['Armature|Walk', 'Walk', 'gait'],
  ['animation.wolf.running', 'running', 'gait'],
  ['Walk_Cycle', 'Walk_Cycle', 'gait'],
  ['Jump_ToIdle', 'Jump_ToIdle', 'link'],
  ['sit2stand', 'sit2stand', 'link'],
  ['Jump_Idle', 'Jump_Idle', 'jump'],
  ['Idle_HitReact_Left', 'Idle_HitReact_Left', 'hit'],
  ['HitRecieve', 'HitRecieve', 'hit'],
  ['Rat_Walk', 'Rat_Walk', 'gait'],
  ['Walking', 'Walking', 'gait'],
  ['Gallop', 'Gallop', 'gait'],
  ['Dead', 'Dead', 'death'],
  ['Jump_Land', 'Jump_Land', 'jump'],
  ['Rest Pose', 'Rest Pose', 'rest'],
  ['Fetch', 'Fetch', undefined],
])('reads the name %s', (key, short, kind) => {
  expect([shortName({ key }), kindByName({ key })]).toEqual([short, kind]);
});

it('tells loops from gestures and one-shots', async () => {
  const set = await lifts({
    idle: [0, 0],
    walk: [0, 0.5],
    attack: [0, 0],
    shrug: [0, 0],
    perch: [1, 1],
    sitting: [0, 1],
  });
  const loops = set.clips.filter((clip) => looksLikeLoop(set, clip));
  expect(loops.map(({ key }) => key)).toEqual(['idle', 'walk', 'perch']);
});

it('leaves the model’s own loop setting alone', async () => {
  const tiny = new Tiny().slide('walk', 1, { loop: false }).slide('attack', 1, { loop: true });
  expect(withLoops(await tiny.set()).clips.map(({ loop }) => loop)).toEqual([false, true]);
});

it('links by pose where names say nothing, and cross-fades only the way back', async () => {
  const { ofKind } = built(withLoops(await lifts({ perch: [1, 1], idle: [0, 0], hop: [0, 1] })));
  expect(ofKind('link')).toEqual(['hop: idle > perch']);
  expect(ofKind('crossFade')).toEqual(['perch to idle: perch > idle']);
});

it('lengthens a cross-fade that would still pop', async () => {
  const { document, warnings } = built(withLoops(await lifts({ idle: [0, 0], perch: [3, 3] })));
  expect(document.controller.actions.at(-1).scripts[0].steps[0].options.fade).toBeGreaterThan(0.7);
  expect(warnings).toEqual([]);
});

it('proposes nothing for a model with no clips', async () => {
  expect(proposalFor(await new Tiny().mesh().set())).toEqual({ states: [], actions: [] });
});

it('gives the pup its links by name, and no cross-fade', async () => {
  const set = await pupSet();
  const { states, ofKind, actions, warnings, played } = built(set);
  expect(states).toEqual(['idle', 'walk', 'run', 'sit', 'lie', 'sleep']);
  expect(ofKind('link')).toEqual(
    set.keys
      .filter((key) => key.includes('_to_'))
      .map((key) => `${key}: ${key.replace('_to_', ' > ')}`),
  );
  expect([ofKind('crossFade'), warnings]).toEqual([[], []]);
  const options = Object.fromEntries(actions.map(({ name, step }) => [name, step.options]));
  expect(options).toMatchObject({
    lunge: { root_motion: true },
    breathe: { additive: true },
    look_around: { layer: 1 },
  });
  expect(played('sleep', 'run').join(' ')).toBe(
    'sleep_to_lie lie_to_sit sit_to_idle idle_to_walk walk_to_run run',
  );
});

describe.skipIf(!hasRealModels)('on real models', () => {
  it.each([
    ['RobotExpressive.glb', ['Standing: after Sitting > Move', 'WalkJump: Move > Move']],
    [
      'DracoAstronaut.glb',
      ['Jump: Move > Jump_Idle', 'Jump_Land: Jump_Idle > Move', 'Duck: Move > Move'],
    ],
    ['Mesh2Motion_fox.glb', ['Howl: Sit > Sit', 'Jump: Move > Move']],
  ])('links the one-shots of %s by their poses', async (name, expected) => {
    const { ofKind, warnings } = built(withLoops(await realSet(name)));
    expect([...ofKind('link'), ...ofKind('gesture')]).toEqual(expect.arrayContaining(expected));
    expect(warnings).toEqual([]);
  });
});

it('tells roles from the motion where the names say nothing', async () => {
  const { skeleton } = await readModel(KETTLE);
  const animations = skeleton.animations.map((animation, index) => ({
    ...animation,
    name: `Action.00${index}`,
  }));
  const { parts, idle } = proposeCasting(
    withLoops(setOf({ skeleton: { ...skeleton, animations } })),
  );
  const roles = [...parts.values()].map(({ role }) => role);
  expect([idle, ...roles.slice(0, 5)]).toEqual([
    'Action.000',
    'idle',
    'gait',
    'gait',
    'gait',
    'gait',
  ]);
});

const loopsNamed = async (...names) =>
  withLoops(await lifts(Object.fromEntries(names.map((name, at) => [name, [at, at]]))));

it('proposes loops again for a new export, and keeps only what the user set', async () => {
  const [before, after] = [
    await loopsNamed('idle', 'walk', 'run'),
    await loopsNamed('idle', 'trot'),
  ];
  const edited = setLoop(documentOf(before.settings), 'run', false);
  const { entries } = proposingLoopsAgain(before, after)(edited).model;
  expect(entries.map(({ name, loop }) => `${name} ${loop}`)).toEqual([
    'idle true',
    'trot true',
    'run false',
  ]);
});

it.each([
  ['A|Sit', 'B|Sit'],
  ['Sit', 'sit'],
])('keeps %s and %s apart', async (...keys) => {
  const set = await loopsNamed(...keys);
  expect(set.clips.map((clip) => distinctName(set, clip))).toEqual(keys);
  const { controller } = builtFrom(set);
  expect(controller.actions.map(({ from, to }) => `${from}${to}`)).toEqual([
    '00',
    '11',
    '01',
    '10',
  ]);
});

describe('a controller begun by hand', () => {
  const playing = (clip, options = {}, more = {}) => [
    { steps: [{ kind: 'clip', clip, options, ...more }] },
  ];
  async function begun(scripts?) {
    const set = await loopsNamed('Survey', 'Walk', 'Run');
    const states = addState(addState(documentOf(set.settings), { name: 'Run' }), { name: 'other' });
    const document = addAction(states, { from: 0, to: 1, scripts, name: 'Run to Survey' });
    const found = (edited, wanted) =>
      checkDocument(edited, 'flagged', null, set).filter(({ code }) => code === wanted);
    return { set, document, found };
  }

  it('is offered a loop that only a link plays, and that only once', async () => {
    const { set, document } = await begun(playing('Walk'));
    const built = buildingOn(document, set);
    expect(blendOf(built.controller.actions[1].scripts[0].steps[0]).points).toContainEqual(
      expect.objectContaining({ clip: 'Walk' }),
    );
    expect(buildingOn(built, set)).toEqual(built);
  });

  it('gets no second state for a loop that has one under another name', async () => {
    const { set, document } = await begun();
    const looped = addAction(document, { from: 1, to: 1, scripts: playing('Walk') });
    const built = buildingOn(looped, set);
    expect([...namesOf(built).states.entries.values()]).toEqual(['Run', 'other', 'Survey']);
  });

  it('gives a starter brain its loops, and not its links', async () => {
    const { document } = await begun();
    const looped = addAction(document, {
      from: 1,
      to: 1,
      scripts: playing('Run'),
      name: 'Running',
    });
    expect(['run', 'idle'].map((role) => guessAction(looped, role))).toEqual([1, 1]);
  });

  it('is warned of an empty link, and offered a cross-fade once there is a loop', async () => {
    const { document, found } = await begun();
    expect(found(document, 'empty-link')[0].message).toContain('no loop to fade into');
    const looped = addAction(document, { from: 1, to: 1, scripts: playing('Walk') });
    const fixed = applyFix(looped, found(looped, 'empty-link')[0].fix);
    expect(fixed.controller.actions[0].scripts).toEqual(
      playing('Walk', { fade: 0.3 }, { seconds: 0.3 }),
    );
    expect(found(fixed, 'empty-link')).toEqual([]);
  });

  it('is told to swap the ends of a step that plays backwards', async () => {
    const { document, found } = await begun(
      playing('Run', { speed: -1, start: 0.2 }, { end: 0.8 }),
    );
    expect(found(document, 'outside-clip')[0].message).toContain('swap them');
  });
});
