import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NO_LABELS } from '../../engine/controller/document.ts';
import { nameFault } from '../../engine/controller/edits/labels.ts';
import { copySelection } from '../../engine/controller/edits/paste.ts';
import { readPresets, writePreset } from '../../formats/animal/presets.ts';
import { readFrames } from '../../formats/ballz/read.ts';
import { readBmp } from '../../formats/bmp/read.ts';
import { packModel, unpackModel } from '../../formats/model/pack.ts';
import { readResources } from '../../formats/pe/resources.ts';
import { EMPTY_PROJECT } from '../../formats/project/empty-project.ts';
import { readProject, writeProject } from '../../formats/project/project.ts';
import { NEW_ENVELOPE } from '../../formats/scp/envelope.ts';
import { readScp } from '../../formats/scp/read.ts';
import { writeScp } from '../../formats/scp/write.ts';
import { parseClipping, printClipping } from '../../formats/script/clipping.ts';
import { parseController } from '../../formats/script/parse-controller.ts';
import { printController } from '../../formats/script/print-controller.ts';
import { encodeText } from '../../formats/text.ts';
import { DEFAULT_CONFIG } from '../../runtime/animal/config.ts';
import { completeConfig, configFaults } from '../../runtime/animal/settings.ts';
import { createContainer } from '../../samples/dormouse/source/game-file.ts';
import { writeBmp } from '../../samples/mouse/source/write-bmp.ts';
import { writeFrames } from '../../samples/mouse/source/write-frames.ts';
import { controllerOf, script } from '../support/controllers.ts';
import { Tiny } from '../support/gltf.ts';

const named = (bytes: Uint8Array) => ({ name: 'written', bytes });
const holds = <Value>(values: fc.Arbitrary<Value>, check: (value: Value) => void | Promise<void>) =>
  fc.assert(
    fc.asyncProperty(values, async (value) => void (await check(value))),
    { seed: 1, numRuns: 60 },
  );

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string(), fc.constant('constructor'));
const name = text.filter((one) => one !== '' && !nameFault(one));
const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const signed = (bits: number) => fc.integer({ min: -(2 ** (bits - 1)), max: 2 ** (bits - 1) - 1 });

const STEPS = [
  'frames 1..4',
  'play 1 2..3',
  'loop 2\n  cue 1',
  'chance 5\n  frame 1\nelse\n  glue',
];
const controller = fc
  .uniqueArray(
    fc.record({
      id: fc.nat(20),
      from: fc.nat(9),
      to: fc.nat(9),
      flagged: fc.boolean(),
      scripts: fc.array(
        fc.subarray(STEPS).map((steps) => script(steps.join('\n'))),
        { maxLength: 2 },
      ),
    }),
    { selector: ({ id }) => id, minLength: 1, maxLength: 5 },
  )
  .map((actions) => controllerOf(...actions));

const document = fc.tuple(controller, name, name).map(([made, state, action]) => ({
  controller: made,
  labels: {
    ...NO_LABELS,
    states: { 1: { name: state } },
    actions: { [made.actions[0].id]: { name: action } },
  },
  parent: null,
}));

it('an SCP', () =>
  holds(controller, (made) => {
    const scp = { controller: made, envelope: NEW_ENVELOPE };
    expect(readScp(named(writeScp(scp)))).toEqual(scp);
  }));

it('controller text, with any names', () =>
  holds(document, ({ controller: made, labels }) => {
    const source = { controller: made, labels, envelope: NEW_ENVELOPE, comments: {} };
    expect(parseController(named(encodeText(printController(source))))).toEqual(source);
  }));

it('the clipboard', () =>
  holds(document, (made) => {
    const selection = { states: [1, 2], actions: made.controller.actions.map(({ id }) => id) };
    const clipping = copySelection(made, selection, 'source');
    expect(parseClipping(printClipping(clipping))).toEqual({
      format: 'segue-clipping',
      ...clipping,
    });
  }));

it('a project, with keys that it does not know', () => {
  const change = fc.record({ tick: fc.nat(), set: name, to: fc.option(fc.tuple(number, number)) });
  const scenario = fc.record({ name, seed: fc.integer(), changes: fc.array(change) });
  const entry = fc.record({ name, if: text, action: fc.nat(), delay: text });
  const parts = fc.record({
    controller: text,
    states: fc.dictionary(
      fc.nat().map(String),
      fc.record({ name, note: text, position: fc.tuple(number, number) }, { requiredKeys: [] }),
    ),
    clips: fc.dictionary(name, fc.tuple(fc.nat(999), fc.nat(999))),
    behavior: fc.record({
      variables: fc.record({ bites: fc.oneof(number, fc.boolean()) }),
      brain: fc.record({
        kind: fc.constant('chain'),
        active: name,
        chains: fc.array(fc.record({ name, entries: fc.array(entry) }), { maxLength: 2 }),
      }),
      scenarios: fc.array(scenario, { maxLength: 2 }),
    }),
    later: fc.json({ maxDepth: 3 }).map((json) => JSON.parse(json)),
  });
  return holds(parts, (made) => {
    const project = { ...EMPTY_PROJECT, ...made };
    expect(readProject(named(writeProject(project)))).toEqual(project);
  });
});

it('a preset', () => {
  const numbers = Object.entries(DEFAULT_CONFIG).filter(([, value]) => typeof value === 'number');
  const config = fc
    .tuple(fc.subarray(numbers, { maxLength: 4 }), fc.double({ min: 0.8, max: 1.2, noNaN: true }))
    .map(([some, factor]) => Object.fromEntries(some.map(([key, value]) => [key, value * factor])))
    .filter((made) => configFaults(made).length === 0);
  return holds(fc.record({ id: name, config }), (preset) => {
    const [read] = readPresets(named(writePreset(preset)));
    expect([read.id, completeConfig(read.config)]).toEqual([
      preset.id,
      completeConfig(preset.config),
    ]);
  });
});

it('a BHD with its BDT files', () => {
  const [place, angle] = [signed(16), signed(8)];
  const ball = fc.record({ x: place, y: place, z: place, tilt: angle, turn: angle, roll: angle });
  const frame = fc.record({
    flags: fc.nat(3),
    balls: fc.tuple(ball, ball),
    sizeChanges: fc.array(fc.record({ ball: fc.nat(1), change: place }), { maxLength: 2 }),
  });
  const library = fc.record({
    ballSizes: fc.tuple(fc.nat(999), fc.nat(999)),
    standingFrame: fc.constant(0),
    animations: fc.array(fc.array(frame, { minLength: 1, maxLength: 3 }), {
      minLength: 1,
      maxLength: 3,
    }),
  });
  return holds(library, (made) => {
    const { bhd, bdts } = writeFrames(made);
    const { frames } = readFrames({ bhd: named(bhd), bdts: bdts.map(named) });
    const all = made.animations.flat();
    expect([frames.ballSizes, all.map((_, at) => frames.frame(at))]).toEqual([made.ballSizes, all]);
  });
});

it('a BMP', () => {
  const side = fc.integer({ min: 1, max: 9 });
  const bitmap = fc.tuple(side, side).chain(([width, height]) =>
    fc.record({
      width: fc.constant(width),
      height: fc.constant(height),
      pixels: fc.uint8Array({ minLength: width * height, maxLength: width * height }),
      palette: fc.array(fc.nat(0xffffff), { minLength: 1, maxLength: 256 }),
    }),
  );
  return holds(bitmap, (made) => expect(readBmp(named(writeBmp(made)))).toEqual(made));
});

it('a game file', () => {
  const key = fc.oneof(fc.integer({ min: 1, max: 999 }), fc.stringMatching(/^[A-Z]{1,8}$/));
  const resources = fc.uniqueArray(fc.record({ type: key, name: key, bytes: fc.uint8Array() }), {
    selector: (one) => `${one.type}/${one.name}`,
    minLength: 1,
  });
  const listed = (all) => all.map((one) => `${one.type}/${one.name} ${one.bytes.join()}`).sort();
  return holds(resources, (made) =>
    expect(listed(readResources(named(createContainer(made))))).toEqual(listed(made)),
  );
});

it('a model on its way to the editor', () =>
  holds(fc.tuple(text, fc.integer({ min: 1, max: 99 })), async ([label, seconds]) => {
    const model = await new Tiny([{ name: label }]).mesh(0, [label]).slide(label, seconds).read();
    const { json, chunks } = packModel(model);
    expect(unpackModel(json, new Uint8Array(Buffer.concat(chunks)).buffer)).toEqual(model);
  }));
