import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { checkGraphs } from '../../../../documents/check.ts';
import { clipSetOf } from '../../../../engine/clips/assembled.ts';
import { encodeText } from '../../../../formats/text.ts';
import { correctedModel } from '../../../../targets/fmm/export/model-copy.ts';
import { animation, blockbenchFile, clipsIn } from '../../../support/blockbench.ts';
import { REAL_DATA, hasRealData } from '../../../support/data.ts';
import { clipAction, clipDocument } from '../../../support/tiny-rig.ts';
import { compare } from './comparison.ts';
import { HOGLET, exported, machineOf, problemsOf, reopened, withBrain } from './exports.ts';

/** The largest difference in any bone's matrix. Rotations are sampled to 0.1°, which is 0.002. */
const SAME_POSE = 0.004;

const swing = (from, to, seconds = 1) => ({
  keys: [
    [0, from],
    [seconds, to],
  ],
});
const LOOP = { loop: 'loop' };
const ANIMATIONS = [
  animation('Idle', { head: swing(0, [20, 30, 10]) }, LOOP),
  animation('walk', { leg: 'math.sin(query.anim_time * 360) * 30' }, LOOP),
  animation(
    'run',
    { leg: swing(-40, 40, 0.6), 'head.position': swing([1, 2, 3], 0, 0.6) },
    { ...LOOP, length: 0.6 },
  ),
  animation('Sniff', { 'head.scale': swing([1, 1, 1], [2, 1, 3]) }, { blend_weight: '0.5' }),
  animation('attack', { leg: swing(0, [60, 10, 5]) }),
  animation('death', { head: swing(0, 90), 'leg.position': swing(0, [4, 0, 2]) }),
  animation('pose', { leg: [5, 6, 7] }, { length: 0 }),
  animation('bow', { head: swing(0, -50, 0.5) }, { length: 0 }),
];

/** The first state plays `script`. The second interrupts it after `seconds`, and walks about to `next`. */
function graphOf(file, script: string, next = 'clip walk', seconds = 3) {
  const cut = (text) => text.replace(/^clip (?!.*fade).*$/gm, '$& fade 0');
  const actions = [clipAction(0, 1, 1, cut(script)), clipAction(1, 1, 1, cut(next))];
  const pushing = (action, when) => ({ when, interrupt: true, choices: [{ action }] });
  const machine = machineOf(
    [
      { name: 'A', pushes: [pushing(0, 'enter')] },
      {
        name: 'B',
        pushes: [pushing(1, 'enter'), pushing(1, 'idle')],
        movement: { kind: 'wander', speed: 1 },
      },
    ],
    ['A', 'B', `time >= ${seconds}`],
  );
  return withBrain({ document: clipDocument(actions), clips: clipsIn(file) }, machine);
}

function exportOf(file, graph, options = {}, seconds = 6) {
  const result = exported(graph, { keepsOwnerFirst: false, ...options });
  const text = result.modelCopy && correctedModel(file, graph.clips, result.modelCopy.changes);
  const copy = text ? { name: 'copy.bbmodel', bytes: encodeText(text) } : file;
  const [pet, clips] = [reopened(result), clipsIn(copy)];
  const run = compare(graph, pet, { seed: 1, changes: [] }, seconds, clips);
  return { ...result, text, copy, run, problems: problemsOf(pet, clips) };
}

describe.each(['4.10', '5.0'])('on the corrected copy of a model in format %s', (version) => {
  const file = blockbenchFile(ANIMATIONS, version);

  it.each([
    ['clip run', 'clip Idle'],
    ['clip Idle', 'clip run'],
    ['clip Sniff\nclip attack\nclip death'],
    ['clip run', 'clip walk', 0.25],
    ['clip death', 'clip Idle', 0.25],
    ['clip pose for 1\nclip bow'],
    ['clip Sniff for 2.5'],
    ['clip run speed 2', 'clip walk speed 0.5'],
    ['clip attack start 0.2 end 0.7\nclip death speed -1'],
    ['clip run start 0.2', 'clip bow speed 0.5'],
  ])('the pet has the preview’s pose on every tick of %j, then %j', (script, next, seconds) => {
    const { run, problems } = exportOf(file, graphOf(file, script, next, seconds));
    expect(run.poses).toEqual({ compared: 120, worst: expect.toSatisfy((gap) => gap < SAME_POSE) });
    expect([run.faults, problems]).toEqual([[], []]);
  });
});

it.each([
  ['clip run', 'clip Idle fade 0.2'],
  ['clip Idle for 2\nclip attack fade 0.4', 'clip run fade 0.25'],
  ['clip death\nclip death fade 0.5', 'clip Idle speed 2 fade 0.2'],
])('the corrected copy has the preview’s fades of %j, then %j', (script, next) => {
  const file = blockbenchFile(ANIMATIONS);
  const graph = graphOf(file, script, next);
  const { run, problems } = exportOf(file, graph);
  expect([run.poses.worst < SAME_POSE, problems]).toEqual([true, []]);
  // The preview turns a bone the shortest way, and a fade's keys join its angles.
  expect(run.worstInFades).toBeLessThan(0.15);
  expect(exportOf(file, graph, { keepsModel: true }).run.worstInFades).toBeGreaterThan(0.5);
});

describe('a model that would look wrong', () => {
  const file = blockbenchFile(ANIMATIONS);
  const graph = graphOf(file, 'clip run\nclip Sniff\nclip attack\nclip death\nclip bow');
  const FAULTS = [
    /"run".* lack Override/,
    /"Sniff".* leave bones/,
    /"Idle" and "Sniff" have capitals/,
    /"death" removes/,
    /"attack" is dropped/,
    /"bow" is shorter in the model/,
  ];

  it('has each fault said by check, and by the export', () => {
    const problems = checkGraphs(graph.document, 'flagged', null, graph.clips);
    const said = problems
      .filter(({ code }) => code === 'clip-on-pet')
      .map(({ message }) => message);
    for (const sentences of [said, exported(graph).notes])
      for (const fault of FAULTS) expect(sentences).toContainEqual(expect.stringMatching(fault));
  });

  it('does look wrong when it is kept, but is never removed', () => {
    const { modelCopy, run, problems } = exportOf(file, graph, { keepsModel: true });
    expect(modelCopy).toBeUndefined();
    expect(run.poses.worst).toBeGreaterThan(0.3);
    expect(run.pet.animations.join()).not.toMatch(/\bdeath@/);
    expect(problems).toContainEqual(expect.stringMatching(/"run" lacks Override/));
  });

  it('has a copy that differs only in its animations, and needs no copy itself', () => {
    const { text, copy, files } = exportOf(file, graph);
    const withoutAnimations = (json) => ({ ...JSON.parse(json), animations: null });
    expect(withoutAnimations(text)).toEqual(withoutAnimations(Buffer.from(file.bytes).toString()));
    expect(files[1].text).toMatch(/^model: critter_graph$/m);
    const again = graphOf(copy, 'clip run\nclip sniff\nclip bow');
    expect(exported(again)).toMatchObject({ notes: [] });
    expect(exported(again).modelCopy).toBeUndefined();
  });

  it('gets its period as the length of a Molang loop that has none, even if only the plugin plays that', () => {
    const wave = { leg: 'math.sin(query.anim_time * 450) * 30' };
    const loops = ['walk', 'trot'].map((name) => animation(name, wave, { ...LOOP, length: 0 }));
    const timeless = blockbenchFile(loops);
    const { text, run } = exportOf(timeless, graphOf(timeless, 'clip trot', 'clip trot', 4));
    expect(JSON.parse(text).animations.slice(0, 2)).toMatchObject([
      { length: 0.8 },
      { length: 0.8 },
    ]);
    expect(run.poses.worst).toBeLessThan(SAME_POSE);
  });

  it('is refused if it has changed on disk', () => {
    const { changes } = exported(graph).modelCopy;
    expect(() => correctedModel(blockbenchFile(ANIMATIONS.slice(1)), graph.clips, changes)).toThrow(
      /has changed/,
    );
  });
});

describe('the corrected copy', () => {
  const copyOf = (file, script, graph = graphOf(file, script, script, 4)) => {
    const { text, run, notes } = exportOf(file, graph);
    const named = Object.fromEntries(JSON.parse(text).animations.map((one) => [one.name, one]));
    expect(run.poses.worst).toBeLessThan(SAME_POSE);
    return { named, notes, text };
  };

  it('has the plugin’s own idle and walk, from clips of other names or at rest', () => {
    const walk = animation('animation.m.walk', { leg: swing(0, 30) }, LOOP);
    const idle = animation('animation.m.idle', { head: 5 }, LOOP);
    const { named } = copyOf(blockbenchFile([walk, idle]), 'clip "animation.m.idle"');
    expect([named.walk.animators, named.idle.length]).toEqual([walk.animators, 1]);
    expect(copyOf(blockbenchFile([walk]), 'clip "animation.m.walk"').named.idle).toMatchObject({
      length: 1,
      animators: {},
    });
  });

  it('gives each key and animator what the plugin reads', () => {
    const animators = {
      elsewhere: { name: 'HEAD', keyframes: [{ channel: 'rotation', time: 0, x: 5, y: 0, z: 0 }] },
    };
    const { named } = copyOf(blockbenchFile([{ name: 'nod', length: 1, animators }]), 'clip nod');
    expect(named.nod).toMatchObject({
      loop: 'once',
      animators: {
        elsewhere: {
          name: 'head',
          keyframes: [{ interpolation: 'linear', data_points: [{ x: 5 }] }],
        },
      },
    });
  });

  it.each(['v.reach * q.anim_time', '40 * q.life_time'])(
    'keys %s, which a pet works out differently',
    (molang) => {
      const file = blockbenchFile([animation('kick', { leg: molang })], '5.0', {
        variable_placeholders: 'v.reach = 40',
      });
      const { named, notes } = copyOf(file, 'clip kick');
      expect(named.graph_kick.animators['id-leg'].keyframes).toContainEqual(
        expect.objectContaining({ time: 0.5, data_points: [{ x: '20', y: '0', z: '0' }] }),
      );
      expect(notes[0]).toMatch(/placeholder or life_time/);
    },
  );

  it('holds a clip’s end for as long as its sidecar says', () => {
    const file = blockbenchFile([animation('wag', { leg: 'q.anim_time * 30' })]);
    const graph = graphOf(file, 'clip wag', 'clip wag', 4);
    const entries = [{ name: 'wag', seconds: 2, events: [] }];
    const clips = clipSetOf(graph.clips.skeleton, { entries, entity: {} });
    expect(copyOf(file, '', { ...graph, clips }).named.graph_wag.length).toBe(2);
  });

  it('keeps a clip of the user’s that has the name of one of its own', () => {
    const clips = [animation('idle', { leg: 5 }), animation('graph_idle', { leg: 80 })];
    const { named } = copyOf(blockbenchFile(clips), 'clip idle\nclip graph_idle');
    expect(named.graph_idle.animators).toEqual(clips[1].animators);
  });

  it('refuses a step that would fill it', () => {
    const graph = graphOf(blockbenchFile(ANIMATIONS), 'clip attack speed 0.00001');
    expect(exported(graph).errors).toEqual([
      expect.stringMatching(/^In action 0.*100000 s.*120 s/),
    ]);
  });
});

it('the hoglet needs no copy, and has its preview’s pose wherever that does not fade', () => {
  const result = exported(HOGLET, { keepsOwnerFirst: false });
  expect(result.modelCopy).toBeUndefined();
  const { poses } = compare(HOGLET, reopened(result), HOGLET.document.behavior.scenarios[0], 60);
  expect(poses.compared).toBeGreaterThan(1000);
  expect(poses.worst).toBeLessThan(SAME_POSE);
});

it.skipIf(!hasRealData).each(['demon_knight', 'gem_golem', 'steve', 'tuff_golem'])(
  'every clip of the real %s looks on its corrected copy as in the preview',
  (name) => {
    const file = { name, bytes: readFileSync(join(REAL_DATA, 'bbmodel', `${name}.bbmodel`)) };
    const { clips } = clipsIn(file);
    const script = clips.map(({ key }) => `clip ${JSON.stringify(key)} for 0.75`).join('\n');
    const seconds = 0.75 * clips.length;
    const { run, problems } = exportOf(file, graphOf(file, script, script, seconds), {}, seconds);
    expect(run.poses.compared).toBe(20 * seconds);
    expect(run.poses.worst).toBeLessThan(SAME_POSE);
    expect(problems).toEqual([]);
  },
);
