import { describe, expect, it } from 'vitest';
import { decodeDocument, projectOf } from '../../../documents/kinds.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { offersFrom } from '../../../engine/clips/imported.ts';
import {
  addMadeClip,
  changeCut,
  deleteMadeClip,
  renameMadeClip,
} from '../../../engine/clips/made-edits.ts';
import { clipPose } from '../../../engine/clips/mismatch.ts';
import { proposeCuts } from '../../../engine/clips/split.ts';
import { strideOf } from '../../../engine/clips/strides.ts';
import { addAction } from '../../../engine/controller/edits/actions.ts';
import { readProject, writeProject } from '../../../formats/project/project.ts';
import { encodeText } from '../../../formats/text.ts';
import { setOf } from '../../support/gltf.ts';
import { KETTLE, character, key, poseGap, scriptOf } from '../../support/kettle.ts';

const { set, document } = await character(KETTLE, { [key('Attack')]: { events: { strike: 0.4 } } });
const { skeleton } = set;
const setAfter = (edited) => clipSetOf(skeleton, edited.model);
const cut = (more) => ({
  kind: 'cut',
  name: 'part',
  of: key('Attack'),
  start: 0.2,
  end: 0.6,
  ...more,
});

function gapTo(edited, time, source, sourceTime, name = 'part') {
  const made = setAfter(edited);
  return poseGap(
    clipPose(made, made.find(name), time),
    clipPose(set, set.find(key(source)), sourceTime),
  );
}

it.each([
  ['trims', {}, 0.3, [{ name: 'strike', time: 0.2 }]],
  ['reverses', { isReversed: true, end: 0.7 }, 0.6, [{ name: 'strike', time: 0.3 }]],
  ['holds a pose of', { end: 0.2 }, 0.2, []],
])('%s a clip, with its events', (_, more, sourceTime, events) => {
  const edited = addMadeClip(document, skeleton, cut(more));
  expect(gapTo(edited, 0.1, 'Attack', sourceTime)).toBeLessThan(1e-5);
  expect(setAfter(edited).find('part').events).toMatchObject(events);
});

it('cuts and closes a clip of any length that a project gives it', () => {
  const model = { ...document.model, madeClips: [cut({ end: 1e15 })], closedLoops: ['part'] };
  const { tracks } = clipSetOf(skeleton, model).find('part').animation;
  expect(Math.max(...tracks.map(({ times }) => times.length))).toBeLessThan(40_000);
});

it('keeps an event on its pose when the cut moves', () => {
  const edited = addMadeClip(document, skeleton, cut());
  const moved = changeCut(edited, setAfter(edited), cut({ start: 0.1 }));
  expect(setAfter(moved).find('part').events).toMatchObject([{ time: 0.3 }]);
});

it.each([
  [{ name: key('Walk') }, /already/],
  [{ start: 0.7 }, /end before it starts/],
  [{ end: 9 }, /ends at 0.7 s/],
  [{ of: 'Dance' }, /no clip "Dance"/],
])('refuses the cut %j', (more, message) => {
  expect(() => addMadeClip(document, skeleton, cut(more))).toThrow(message);
});

it('renames a made clip in the steps and cuts that use it, and will not strand those cuts', () => {
  const made = [cut(), cut({ name: 'inner', of: 'part', start: 0, end: 0.1 })].reduce(
    (edited, clip) => addMadeClip(edited, skeleton, clip),
    document,
  );
  const used = addAction(made, { from: 0, to: 0, scripts: [scriptOf('clip part')] });
  const renamed = renameMadeClip(used, setAfter(used), 'part', 'jab');
  expect(renamed.controller.actions.at(-1).scripts[0].steps[0].clip).toBe('jab');
  expect(setAfter(renamed).keys.slice(-2)).toEqual(['jab', 'inner']);
  expect(() => deleteMadeClip(renamed, 'jab')).toThrow('"inner" would be lost');
});

it('proposes the cuts of clips that were laid end to end', () => {
  const parts = ['Walk', 'Sit', 'Attack', 'Whistle'].map((name) => set.find(key(name)).animation);
  const starts = [0, 31 / 30, 77 / 30, 98 / 30];
  const tracks = parts[0].tracks.map((track, index) => ({
    ...track,
    times: Float32Array.from(
      parts.flatMap(({ tracks }, part) =>
        [...tracks[index].times].map((time) => time + starts[part]),
      ),
    ),
    values: Float32Array.from(parts.flatMap(({ tracks }) => [...tracks[index].values])),
  }));
  const take = setOf({
    skeleton: {
      ...skeleton,
      animations: [{ ...parts[0], name: 'Take 001', seconds: 143 / 30, tracks }],
    },
  });
  const cuts = proposeCuts(take, take.clips[0]);
  expect(cuts).toHaveLength(4);
  cuts.forEach(([start], part) => expect(Math.abs(start - starts[part])).toBeLessThan(0.15));
});

describe('a clip from another file', () => {
  const walk = set.find(key('Walk')).animation;
  /** In centimetres, with prefixed bones and an extra one. */
  const source = {
    ...skeleton,
    nodes: skeleton.nodes.map((node) => ({
      ...node,
      name: node.name === 'handle' ? 'mixamorig:Hat' : `mixamorig:${node.name}`,
      translation: node.translation.map((part) => 100 * part),
    })),
    animations: [
      {
        ...walk,
        name: 'Armature|mixamo.com|Layer0',
        tracks: walk.tracks.map((track) =>
          track.path === 'translation'
            ? { ...track, values: track.values.map((part) => 100 * part) }
            : track,
        ),
      },
    ],
  };
  const [offer] = offersFrom(skeleton, source, 'Stroll.glb', 'Stroll');

  it('takes its file’s name, and lists the bones that do not match', () => {
    expect(offer).toMatchObject({
      clip: { name: 'Stroll' },
      unmatched: ['mixamorig:Hat'],
      unmoved: ['handle'],
    });
  });

  it('walks as it did there, and is whole after a save', () => {
    const bytes = writeProject(projectOf(addMadeClip(document, skeleton, offer.clip), null));
    const sidecar = { name: 'kettle_clips.json', bytes: encodeText('{"clips": {}}') };
    const made = setAfter(
      decodeDocument(sidecar, readProject({ name: 'kettle.segue.json', bytes })),
    );
    expect(strideOf(made, made.find('Stroll')).speed).toBe(0.8);
  });
});

it('drops an event that is trimmed off, and brings it back with its stretch', () => {
  const recut = (edited, more) => changeCut(edited, setAfter(edited), cut(more));
  const trimmed = recut(addMadeClip(document, skeleton, cut()), { start: 0.5 });
  expect(setAfter(trimmed).find('part').events).toEqual([]);
  expect(setAfter(recut(trimmed, { start: 0 })).find('part').events).toMatchObject([{ time: 0.4 }]);
});
