import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as edits from '../../../engine/clips/edits.ts';
import { EditError } from '../../../engine/errors.ts';
import { readSidecar } from '../../../formats/sidecar/read.ts';
import { EMPTY_SIDECAR, exportSidecar, writeSidecar } from '../../../formats/sidecar/write.ts';
import { encodeText } from '../../../formats/text.ts';
import { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { Tiny, documentOf, entriesIn } from '../../support/gltf.ts';

const COMPACT = `{
  "clips": {
    "walk":   { "seconds": 1.0, "loop": true,  "events": { "left": 0.25, "right": 0.75 } },
    "attack": { "loop": false, "events": [{ "time": 0.3, "name": "sound:a:b.c", "volume": 2 }] }
  }
}
`;
const SPREAD = JSON.stringify(
  { $schema: 'x', clips: { attack: { note: [1], loop: false }, walk: { events: { a: 0 } } }, z: 1 },
  null,
  '\t',
);
const COMMENTED = `// above
{
    "clips": { // open
        /* before */ "walk": {
            "loop": true, // why
            "events": {
                "left": 0.25, // heel
                "right": 0.75 // toe
            }
            // below
        }, // after
        "2": { "seconds": 1 /* in */, "events": [ /* none */ ], },
        "attack": { // bare
        },
    },
}`;
const REPEATED =
  '{"clips":{"walk":{"loop":false},"gone":{"seconds":1},"gone":{"loop":null,"events":null},"walk":{"seconds":1,"seconds":2,"events":{"a":0,"a":0.5}}}}';
const TEXTS = [
  COMPACT,
  SPREAD,
  COMMENTED,
  REPEATED,
  EMPTY_SIDECAR,
  '{}',
  '{"clips":null}',
  '{ /* empty */ }',
  '{"note":1 // end\n}',
];
const NAMES = ['walk', 'attack', '2', 'a|"b"', '__proto__'];

const { skeleton } = await NAMES.reduce(
  (tiny, name) => tiny.slide(name, 1, { events: [{ name: 'own', time: 0.5 }] }),
  new Tiny(),
).read();
const opened = (text) => documentOf({ entries: entriesIn(text), entity: {} });
const clipsOf = (document) => new ClipSet(skeleton, document.model);
const edited = (text, edit) => writeSidecar(text, edit(opened(text)).model.entries);
const warningsIn = (text) =>
  readSidecar({ name: 'a', bytes: encodeText(text) }).findings.map(({ message }) => message);

describe('reading', () => {
  it('takes events in both forms', () => {
    expect(entriesIn(COMPACT)).toMatchObject([
      {
        name: 'walk',
        seconds: 1,
        loop: true,
        events: [
          { name: 'left', time: 0.25 },
          { name: 'right', time: 0.75 },
        ],
      },
      { name: 'attack', loop: false, events: [{ name: 'sound:a:b.c', time: 0.3 }] },
    ]);
    expect(warningsIn(COMPACT)).toEqual([]);
  });

  it.each([
    ['{"clips":\n[]}', /line 2.*"clips"/],
    ['{"clips":{"a":{"loop":"yes"}}}', /a\.loop: expected true or false/],
    ['{"clips":{"a":{"seconds":-1}}}', /a\.seconds/],
    ['{"clips":{"a":{"events":{"hit":1e999}}}}', /a\.events\.hit/],
    ['{"clips":{"a":{"events":[{"time":1}]}}}', /a\.events: expected an event/],
    ['{"clips":{', /not valid JSON/],
  ])('refuses %j with its place', (text, cause) => {
    expect(() => entriesIn(text)).toThrow(/^tiny_clips\.json: line \d/);
    expect(() => entriesIn(text)).toThrow(cause);
  });

  it.each([
    ['{"clips":{"a":{"loops":true}}}', /Did you mean "loop"/],
    ['{"walk":{"loop":true}}', /no "clips"/],
    [REPEATED, /"a" twice/],
    [COMMENTED, /comments/],
  ])('warns of what the runtime may not take (%#)', (text, warning) => {
    expect(warningsIn(text)).toContainEqual(expect.stringMatching(warning));
  });
});

describe('saving', () => {
  it.each(TEXTS)('changes nothing without an edit (%#)', (text) => {
    expect(edited(text, (document) => document)).toBe(text);
  });

  it('keeps unknown keys, key order, indentation and comments', () => {
    const moved = (clip) => (document) => edits.changeEvent(document, clip, 0, { time: 0.4 });
    expect(edited(COMPACT, moved('attack'))).toBe(COMPACT.replace('0.3', '0.4'));
    expect(edited(COMMENTED, moved('walk'))).toBe(COMMENTED.replace('0.25', '0.4'));
    expect(edited(SPREAD, (document) => edits.setSeconds(document, 'attack', 2))).toBe(
      SPREAD.replace('false', 'false,\n\t\t\t"seconds": 2'),
    );
    expect(edited(SPREAD, (document) => edits.retarget(document, 'attack', 'bite'))).toBe(
      SPREAD.replace('attack', 'bite'),
    );
  });

  it('keeps the comments on other events when one is added or deleted', () => {
    const added = edited(COMMENTED, (document) =>
      edits.addEvents(document, clipsOf(document).find('walk'), [{ name: 'pant', time: 0.9 }]),
    );
    expect(added).toBe(
      COMMENTED.replace('0.75 // toe', `0.75, // toe\n${' '.repeat(16)}"pant": 0.9`),
    );
    const deleted = edited(COMMENTED, (document) =>
      edits.deleteEvents(document, 'walk', [{ name: 'left', time: 0.25 }]),
    );
    expect(deleted).toBe(COMMENTED.replace(/\n *"left".*/, ''));
  });
});

describe('export', () => {
  const exported = (text) => JSON.parse(exportSidecar(text, clipsOf(opened(text))));

  it('writes loop for every clip, and none of the model’s own events', () => {
    expect(Object.entries(exported(EMPTY_SIDECAR).clips).sort()).toEqual(
      NAMES.map((name) => [name, { loop: false }]).sort(),
    );
  });

  it('writes events as an object, but as a list where a name repeats', () => {
    const once = [{ time: 0.1, name: 'a' }];
    const twice = [...once, { time: 0.2, name: 'a' }];
    const { clips } = exported(
      JSON.stringify({ clips: { walk: { events: once }, attack: { events: twice } } }),
    );
    expect([clips.walk.events, clips.attack.events]).toEqual([{ a: 0.1 }, twice]);
  });

  it('keeps unknown keys, and entries whose clip is gone', () => {
    expect(exported(SPREAD)).toMatchObject(JSON.parse(SPREAD));
    expect(exported(COMPACT)).toMatchObject(JSON.parse(COMPACT));
    expect(exported('{"clips":{"gone":{"seconds":3}}}').clips.gone).toEqual({ seconds: 3 });
  });

  it('leaves out a null, which the runtime’s guide does not allow', () => {
    expect(exported('{"clips":{"walk":{"seconds":null,"events":null}}}').clips.walk).toEqual({
      loop: false,
    });
  });
});

it('reads back whatever was edited, saved or exported', () => {
  const of = fc.constantFrom;
  const EDITS = {
    loop: (document, { clip, time }) => edits.setLoop(document, clip, time > 0.3),
    seconds: (document, { clip, time }) => edits.setSeconds(document, clip, time || undefined),
    add: (document, { clip, name, time }) =>
      edits.addEvents(document, clipsOf(document).find(clip), [{ name, time }]),
    move: (document, { clip, index, time }) => edits.changeEvent(document, clip, index, { time }),
    rename: (document, { clip, index, name }) => edits.changeEvent(document, clip, index, { name }),
    remove: (document, { clip, index }) =>
      edits.deleteEvents(
        document,
        clip,
        clipsOf(document)
          .find(clip)
          .events.slice(index, index + 1),
      ),
    drop: (document, { other }) => edits.dropEntry(document, other),
    retarget: (document, { clip, other }) => edits.retarget(document, other, clip),
  };
  const edit = fc.record({
    kind: of(...Object.keys(EDITS)),
    clip: of('walk', ...NAMES),
    other: of('gone', ...NAMES),
    name: of('a', 'left', '7', 'é "//'),
    time: of(0, 1e-7, 0.25, 0.5),
    index: of(0, 1),
    saves: fc.boolean(),
  });
  const byName = (entries) =>
    new Map(
      entries.map((entry) => [
        entry.name,
        {
          ...entry,
          movedFrom: undefined,
          events: entry.events.map((event) => ({ ...event, origin: undefined })),
        },
      ]),
    );
  const played = (document) =>
    clipsOf(document).clips.map(({ seconds, loop, events }) => ({ seconds, loop, events }));
  fc.assert(
    fc.property(of(...TEXTS), fc.array(edit, { maxLength: 10 }), (original, steps) => {
      let [text, document] = [original, opened(original)];
      for (const step of steps) {
        try {
          document = EDITS[step.kind](document, step);
        } catch (error) {
          if (!(error instanceof EditError)) throw error;
        }
        const written = writeSidecar(text, document.model.entries);
        expect(byName(entriesIn(written))).toEqual(byName(document.model.entries));
        if (step.saves) text = written;
      }
      const plain = JSON.stringify(JSON.parse(exportSidecar(text, clipsOf(document))));
      const withoutPlaces = (clips) =>
        clips.map((clip) => ({
          ...clip,
          events: clip.events.map(({ name, time }) => `${time} ${name}`).sort(),
        }));
      expect(withoutPlaces(played(opened(plain)))).toEqual(withoutPlaces(played(document)));
    }),
    { seed: 1, numRuns: 600 },
  );
});

describe('an entry that is moved to another clip', () => {
  const TEXT = '{"clips": {"a": {"loop": true, "mine": 1}, "b": {"theirs": [2], "mine": 0}}}';
  const start = () => documentOf({ entries: entriesIn(TEXT), entity: {} });
  const saved = ({ model }) => JSON.parse(writeSidecar(TEXT, model.entries)).clips;

  it('keeps its unknown keys when entries are added too, and through a second move', () => {
    const moved = edits.retarget(edits.setLoop(start(), 'new', true), 'a', 'c');
    expect(saved(moved).c).toEqual({ loop: true, mine: 1 });
    expect(saved(edits.retarget(moved, 'c', 'd')).d).toEqual({ loop: true, mine: 1 });
  });

  it('keeps those of the entry that it joins', () => {
    expect(saved(edits.retarget(start(), 'a', 'b'))).toEqual({
      b: { loop: true, mine: 1, theirs: [2] },
    });
  });

  it('is not confused with one that was removed while another was added', () => {
    expect(saved(edits.setLoop(edits.dropEntry(start(), 'b'), 'c', true)).c).toEqual({
      loop: true,
    });
  });
});
