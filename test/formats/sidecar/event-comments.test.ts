import fc from 'fast-check';
import { expect, it } from 'vitest';
import * as edits from '../../../engine/clips/edits.ts';
import { EditError } from '../../../engine/errors.ts';
import { writeSidecar } from '../../../formats/sidecar/write.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { Tiny, documentOf, entriesIn } from '../../support/gltf.ts';

const { skeleton } = await new Tiny().slide('walk').slide('run').read();
const sidecar = (events) => `{\n  "clips": {\n    "walk": { "events": ${events} }\n  }\n}\n`;
const lines = (open, close, ...items) => `${open}\n      ${items.join('\n      ')}\n    ${close}`;
const inObject = (...items) => sidecar(lines('{', '}', ...items));
const inList = (...items) => sidecar(lines('[', ']', ...items));
const STEPS = inObject('// first', '"left": 0.25, // heel', '"right": 0.75 // toe');

const add = (name, time) => (document) =>
  edits.addEvents(document, new ClipSet(skeleton, document.model).find('walk'), [{ name, time }]);
const remove = (name, time) => (document) => edits.deleteEvents(document, 'walk', [{ name, time }]);
const change = (index, changed) => (document) =>
  edits.changeEvent(document, 'walk', index, changed);
const opened = (text) => documentOf({ entries: entriesIn(text), entity: {} });
const edited = (text, ...steps) =>
  writeSidecar(text, steps.reduce((document, step) => step(document), opened(text)).model.entries);

it.each([
  ['pant', 0.9],
  ['pant', 0.25],
  ['left', 0.9],
])('gives a deleted event’s comments to no other, such as a new %s at %d', (name, time) => {
  expect(edited(STEPS, remove('left', 0.25), add(name, time))).toBe(
    inObject('"right": 0.75, // toe', `"${name}": ${time}`),
  );
});

it('keeps a comment with an event that is moved and renamed while another is deleted', () => {
  const steps = [remove('left', 0.25), change(0, { name: 'left' }), change(0, { time: 0.25 })];
  expect(edited(STEPS, ...steps)).toBe(inObject('"left": 0.25 // toe'));
});

it('keeps comments through reordering, and when a repeated name makes the events a list', () => {
  const [walk] = entriesIn(STEPS);
  expect(writeSidecar(STEPS, [{ ...walk, events: walk.events.toReversed() }])).toBe(
    inObject('"right": 0.75, // toe', '// first', '"left": 0.25 // heel'),
  );
  expect(edited(STEPS, change(1, { name: 'left' }))).toBe(
    inList(
      '// first',
      '{ "time": 0.25, "name": "left" }, // heel',
      '{ "time": 0.75, "name": "left" } // toe',
    ),
  );
});

it('keeps the comments inside an event, and those of events that share a line', () => {
  const inside = inList('{ "name": "bite", /* early */ "time": 0.30 }');
  expect(edited(inside, change(0, { name: 'nip' }))).toBe(inside.replace('bite', 'nip'));
  for (const [before, after] of [
    ['{ /* heel */ "a": 0, /* toe */ "b": 1 }', '{ /* toe */ "b": 1 }'],
    ['{ "a": 0, /* heel */ "b": 1 /* toe */ }', '{ "b": 1 /* toe */ }'],
  ])
    expect(edited(sidecar(before), remove('a', 0))).toBe(sidecar(after));
});

it('keeps the comments of both clips’ events when one entry joins another', () => {
  const both = STEPS.replace(
    '"walk"',
    '"run": { "events": { "hop": 0.5 /* high */ } },\n    "walk"',
  );
  expect(edited(both, (document) => edits.retarget(document, 'walk', 'run'))).toBe(
    inObject(
      '"hop": 0.5, /* high */',
      '// first',
      '"left": 0.25, // heel',
      '"right": 0.75 // toe',
    ).replace('walk', 'run'),
  );
  expect(edited(both, (document) => edits.retarget(document, 'run', 'walk'))).toMatch(
    /"left": 0.25, \/\/ heel\s+"right": 0.75, \/\/ toe\s+"hop": 0.5 \/\* high \*\//,
  );
});

it('leaves each comment on its own event’s line after any edits', () => {
  const text = inObject('"a": 0, // 0', '"b": 0.25, // 1', '"c": 0.5, // 2');
  const step = fc.record({
    kind: fc.constantFrom('add', 'remove', 'move', 'rename'),
    index: fc.nat(2),
    name: fc.constantFrom('a', 'b', 'd'),
    // A new event is never at an old one's time, since the same name and time would be the same event.
    time: fc.constantFrom(0.1, 0.2, 0.3),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
      let [document, comments] = [opened(text), ['0', '1', '2']];
      const events = () => document.model.entries[0].events;
      for (const { kind, index, name, time } of steps) {
        const event = events()[index];
        try {
          if (kind === 'add') document = add(name, time)(document);
          else if (kind !== 'remove')
            document = change(index, kind === 'move' ? { time } : { name })(document);
          else if (event)
            [document, comments] = [
              remove(event.name, event.time)(document),
              comments.toSpliced(index, 1),
            ];
        } catch (error) {
          if (!(error instanceof EditError)) throw error;
        }
      }
      const written = writeSidecar(text, document.model.entries).match(/^ {6}\S.*/gm) ?? [];
      expect(written.map((line) => /\/\/ (\d)/.exec(line)?.[1])).toEqual(
        events().map((_, index) => comments[index]),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
