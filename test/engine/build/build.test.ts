import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { buildCreature } from '../../../engine/build/build.ts';
import { proposeCasting } from '../../../engine/build/roles.ts';
import { checkDocument } from '../../../engine/checks/check.ts';
import { applyFix } from '../../../engine/checks/fixes.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { blendsOf, changeBlend } from '../../../engine/clips/blend-edits.ts';
import { feetOf, solesOf } from '../../../engine/clips/feet.ts';
import { plantedVelocities, strideOf } from '../../../engine/clips/strides.ts';
import { addAction } from '../../../engine/controller/edits/actions.ts';
import { copySelection, pasteClipping } from '../../../engine/controller/edits/paste.ts';
import { namesOf, shortName } from '../../../engine/controller/names.ts';
import { parseClipping, printClipping } from '../../../formats/script/clipping.ts';
import { yawed } from '../../../runtime/clips/pose.ts';
import { mean } from '../../../runtime/common/collections.ts';
import { performerIn } from '../../../runtime/controller/opening.ts';
import { blendOf } from '../../../runtime/controller/playable.ts';
import { REAL_DATA } from '../../support/data.ts';
import { Tiny, builtFrom, documentOf, setOf } from '../../support/gltf.ts';
import { KETTLE, actionNamed, character, key, living, scriptOf } from '../../support/kettle.ts';
import { behaviorOf, machine, whenIdle } from '../../support/sandbox.ts';

const kettle = await character();

/** The mean ground speed of the planted feet, over a few seconds of the blend at a speed. */
function slideAt({ document: { controller }, set }, speed) {
  const performer = performerIn(controller, 0, set, 0, { speed });
  const paths = feetOf(set.skeleton).map(() => []);
  for (let frame = 0; frame < 360; frame++) {
    performer.runTo(frame / 120);
    const [right, , ahead] = yawed(
      performer.travel,
      -((set.entity.yaw_offset ?? 0) * Math.PI) / 180,
    );
    solesOf(set.skeleton, performer.animator.pose().worldMatrices()).forEach((points, foot) =>
      paths[foot].push(points.map(([x, y, z]) => [x + right, y, z + ahead])),
    );
  }
  return mean(plantedVelocities(paths, 1 / 120).map((velocity) => Math.hypot(...velocity)));
}

it('measures the ground speeds that the kettle was made with', () => {
  const speeds = ['Idle', 'Walk', 'Run', 'Strafe_Left'].map(
    (name) => strideOf(kettle.set, kettle.set.find(key(name)))?.speed,
  );
  expect(speeds).toEqual([undefined, 0.8, 2.4, 0.5]);
});

it('puts a run that starts on the other foot in step with the walk', () => {
  const { points } = blendOf(actionNamed(kettle.document, 'Move').scripts[0].steps[0]);
  expect(points.at(-1).phase).toBeCloseTo(0.25, 1);
  const outOfStep = changeBlend(
    kettle.document,
    blendsOf(kettle.document.controller)[0].place,
    (step) => ({
      ...step,
      body: step.body.with(-1, {
        ...step.body.at(-1),
        point: { ...step.body.at(-1).point, phase: 0 },
      }),
    }),
  );
  expect(slideAt(kettle, 1.6)).toBeLessThan(0.5 * slideAt({ ...kettle, document: outOfStep }, 1.6));
});

it('follows a corrected casting', () => {
  const { parts } = proposeCasting(kettle.set);
  const corrected = new Map(parts)
    .set(key('Whistle'), { role: 'attack', loop: false })
    .set(key('Attack'), { role: 'other', loop: false });
  const { document } = buildCreature(
    documentOf(kettle.set.settings),
    kettle.set.skeleton,
    { parts: corrected, idle: key('Sit') },
    'character',
  );
  const run = living({ ...kettle, document }, [5, 'attack', true]);
  expect(run.to(2).performer.animator.clipOn(0)).toBe(key('Sit'));
  expect(run.to(8).timed('animation')).toContain('Whistle@5');
  expect(namesOf(document).actions.numberOf('Attack')).toBeUndefined();
});

it('offers nothing twice after everything has been renamed', () => {
  const renamed = (labels) =>
    Object.fromEntries(
      Object.entries(labels).map(([id, label]) => [id, { ...label, name: `n${id}` }]),
    );
  const { labels } = kettle.document;
  const before = {
    ...kettle.document,
    labels: { ...labels, states: renamed(labels.states), actions: renamed(labels.actions) },
  };
  const { document } = buildCreature(
    before,
    kettle.set.skeleton,
    proposeCasting(kettle.set),
    'character',
  );
  expect(document).toEqual(before);
});

/** The kettle with only some of its clips, under other names. */
function having(names) {
  const { skeleton } = kettle.set;
  const animations = Object.entries(names).map(([own, name]) => ({
    ...skeleton.animations.find((one) => one.name === key(own)),
    name,
  }));
  return setOf({ skeleton: { ...skeleton, animations } });
}

it('blends the plainest run there is, however plain the walk’s name', () => {
  const { controller } = builtFrom(having({ Idle: 'Idle', Walk: 'Walking', Run: 'Standard Run' }));
  expect(blendOf(blendsOf(controller)[0].step).points.map(({ clip }) => clip)).toEqual([
    'Idle',
    'Walking',
    'Standard Run',
  ]);
});

it('grows its blend and its behavior when it is built again with more clips', () => {
  const first = builtFrom(having({ Idle: 'Idle', Walk: 'Walk' }), 'character');
  const more = having({ Idle: 'Idle', Walk: 'Walk', Run: 'Run', Hit: 'Hit', Death: 'Death' });
  const { document } = buildCreature(first, more.skeleton, proposeCasting(more), 'character');
  const run = living(
    { document, set: clipSetOf(more.skeleton, document.model) },
    [0, 'speed', 3],
    [30, 'hit', true],
    [60, 'die', true],
    [70, 'hit', true],
  );
  expect([29, 32, 55, 99].map((tick) => run.to(tick).performer.animator.clipOn(0))).toEqual([
    'Run',
    'Hit',
    'Run',
    'Death',
  ]);
});

it('keeps Any state and a terminal state in a paste into another model', () => {
  const clipping = copySelection(
    kettle.document,
    { states: [3], actions: [actionNamed(kettle.document, 'Death').id] },
    'one',
  );
  const { controller } = pasteClipping(
    builtFrom(having({ Idle: 'Idle' })),
    parseClipping(printClipping(clipping)),
    'other',
  ).document;
  const { from, to } = controller.actions.at(-1);
  expect([from, [to]]).toEqual([controller.wildcard, controller.terminal]);
});

it('says so when a creature has no feet, and still blends its gaits', async () => {
  const bob = (height) => [[0, 'translation', [0, 0.5, 1], [0, 0, 0, 0, height, 0, 0, 0, 0]]];
  const set = await new Tiny().mesh().clip('Idle', bob(0.01)).clip('Swim', bob(0.2)).set();
  const { document, notes } = buildCreature(
    documentOf(set.settings),
    set.skeleton,
    proposeCasting(set),
    'character',
  );
  expect(notes).toEqual([expect.stringContaining('no feet')]);
  const run = living({ document, set: clipSetOf(set.skeleton, document.model) }, [0, 'speed', 5]);
  expect(run.to(20).performer.animator.clipOn(0)).toBe('Swim');
});

it.each(['companion', 'animal'])('gives a %s speeds that its feet fit', (style) => {
  const document = builtFrom(kettle.set, style);
  const problems = checkDocument(document, 'flagged', null, kettle.set);
  expect(problems.map(({ message }) => message)).toEqual([]);
  expect(JSON.stringify(document.behavior)).toMatch(/peed":0\.8\b.*peed":2\.4\b/);
});

it('finds a behavior that is too fast for its clip, and mends it', () => {
  const { document, set } = kettle;
  const walking = addAction(document, {
    from: 0,
    to: 0,
    name: 'Stroll',
    scripts: [scriptOf('clip "Armature|Walk"')],
  });
  const pushes = whenIdle(actionNamed(walking, 'Stroll').id);
  const behavior = behaviorOf(
    machine({ Roam: { ...pushes, movement: { kind: 'wander', speed: 2 } } }),
    { strafe: 0 },
  );
  const slides = (edited) =>
    checkDocument(edited, 'flagged', null, set).filter(({ code }) => code === 'foot-slide');
  const [problem] = slides({ ...walking, behavior });
  expect(problem.message).toBe(
    'Behavior Roam moves at 2, but the feet in action "Stroll" move at 0.8, so they slide.',
  );
  expect(slides(applyFix({ ...walking, behavior }, problem.fix))).toEqual([]);
});

const real = (path) => join(REAL_DATA, path);

describe.each(
  [
    [
      KETTLE,
      'Idle',
      {
        Walk: 'gait',
        Sit: 'idle',
        Attack: 'attack',
        Hit: 'hit',
        Death: 'death',
        Whistle: 'gesture',
      },
    ],
    [
      real('characters/Fighter.glb'),
      'Idle_Neutral',
      {
        Run_Left: 'gait',
        Sword_Slash: 'attack',
        HitRecieve: 'hit',
        Death: 'death',
        Wave: 'gesture',
      },
    ],
    [
      real('characters/Rat.glb'),
      'Rat_Idle',
      { Rat_Walk: 'gait', Rat_Attack: 'attack', Rat_Jump: 'jump', Rat_Death: 'death' },
    ],
    [real('characters/Bee.glb'), 'Flying', { HitRecieve: 'hit', Death: 'death' }],
    [
      real('gltf/QuaterniusWolf.glb'),
      'Idle',
      { Gallop: 'gait', Idle_HitReact_Left: 'hit', Death: 'death' },
    ],
    [real('gltf/Fox.glb'), 'Survey', { Walk: 'gait', Run: 'gait' }],
    [
      real('gltf/RobotExpressive.glb'),
      'Idle',
      { Walking: 'gait', Punch: 'attack', Death: 'death', Yes: 'gesture' },
    ],
    [real('bbmodel/tuff_golem.bbmodel'), 'inactive', { walk: 'gait' }],
  ].map(([path, ...rest]) => [basename(path), path, ...rest]),
)('%s, built unchanged', (_, path, idle, roles) => {
  const test = it.skipIf(!existsSync(path));
  let building;
  const built = () => (building ??= character(path));
  const has = (role) => Object.values(roles).includes(role);

  test('has the plain idle, sensible roles and no problem', async () => {
    const { document, set } = await built();
    const casting = proposeCasting(set);
    expect(shortName({ key: casting.idle })).toBe(idle);
    expect(living({ document, set }).to(1).performer.animator.clipOn(0)).toBe(casting.idle);
    expect(
      Object.fromEntries([...casting.parts].map(([key, { role }]) => [shortName({ key }), role])),
    ).toMatchObject(roles);
    const problems = checkDocument(document, 'flagged', null, set);
    expect(problems.map(({ message }) => message)).toEqual([]);
  });

  if (has('gait'))
    test('goes through its gaits as the speed rises', async () => {
      const creature = await built();
      const gaits = blendsOf(creature.document.controller)
        .flatMap(({ step }) => blendOf(step).points)
        .filter(({ at }) => at.at(-1) > 0 && (at.length === 1 || at[0] === 0));
      const run = living(
        creature,
        ...gaits.map(({ at }, index) => [80 * index, 'speed', at.at(-1)]),
      );
      const shown = gaits.map((_, index) => run.to(80 * index + 79).performer.animator.clipOn(0));
      expect(shown).toEqual(gaits.map(({ clip }) => clip));
      expect(gaits.length).toBeGreaterThan(0);
      const paces = gaits.map(({ pace }) => pace);
      if (paces.length < 2) return;
      const own = Math.max(...paces.map((pace) => slideAt(creature, pace)));
      // The wolf's walk and gallop put their feet down in different orders, which costs it 5%.
      expect(slideAt(creature, mean(paces))).toBeLessThan(1.06 * own + 0.02 * paces.at(-1));
    });

  if (has('hit'))
    test('takes a hit in a run at once, and runs on', async () => {
      const run = living(await built(), [0, 'speed', 50], [33, 'hit', true]).to(32);
      const running = run.performer.animator.clipOn(0);
      expect(run.to(35).performer.animator.clipOn(0)).toMatch(/hit/i);
      expect(run.to(100).performer.animator.clipOn(0)).toBe(running);
    });

  if (has('death'))
    test.each(['speed', 'attack', 'hit'])('dies at once during %s, and stays', async (before) => {
      const run = living(
        await built(),
        [10, before, before === 'speed' ? 3 : true],
        [13, 'die', true],
        [40, 'hit', true],
      );
      for (const tick of [15, 200])
        expect(run.to(tick).performer.animator.clipOn(0)).toMatch(/death/i);
    });
});
