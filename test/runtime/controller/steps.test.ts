import { describe, expect, it } from 'vitest';
import { eventsOfKind, framesOf } from '../../../engine/controller/timeline.ts';
import { action, container, controllerOf, play } from '../../support/controllers.ts';

const run = (text: string, options: Parameters<typeof play>[3] = {}) =>
  play(controllerOf(container(0, text)), 1, [0], options);
const frames = (...given: Parameters<typeof run>) => run(...given).plays.flatMap(framesOf);
const answering = (branches: Record<string, boolean>) => ({ choices: { scripts: {}, branches } });

describe('steps', () => {
  it.each([
    ['frames 3..5', [3, 4, 5]],
    ['frames 5..3', [5, 4, 3]],
    ['frame 7 x2', [7, 7]],
    ['loop 2\n  frame 1\n  loop 2\n    frame 2', [1, 2, 2, 1, 2, 2]],
    ['loop 0\n  frame 1\nframe 2', [2]],
    ['chance 100\n  frame 1\nelse\n  frame 2', [1]],
    ['chance 0\n  frame 1\n# between\nelse\n  frame 2', [2]],
    ['chance 0\n  frame 1\nframe 3\nelse\n  frame 2', [3]],
    ['if 38 1\n  frame 1\nelse\n  frame 2', [1]],
    ['listen\n  frame 1\ndialog\n  frame 2', [1, 2]],
    ['loop 3\n  frame 1\n  endPos\nframe 2', [1]],
    ['lookAtUser0\nframe 1\nraw 0x40000999 5', [1]],
  ])('%j shows %j', (text, expected) => {
    expect(frames(text)).toEqual(expected);
  });

  it('raises cues and sounds between frames, taking no time', () => {
    const timeline = run('frames 1..2\ncue land\nsound 4\nframes 3..4');
    expect(eventsOfKind(timeline, 'cue')).toMatchObject([{ cue: 27, at: 0.1, path: [1] }]);
    expect(eventsOfKind(timeline, 'sound')).toMatchObject([{ sound: 4, at: 0.1 }]);
    expect(timeline.seconds).toBe(0.2);
  });
});

describe('chance', () => {
  it.each(['2..4', '4..2'])('draws every value of %s and no other', (range) => {
    expect(new Set(frames(`loop 100\n  frame (${range})`))).toEqual(new Set([2, 3, 4]));
  });

  it('picks any of the listed sounds', () => {
    const sounds = eventsOfKind(run('loop 100\n  sound 5 9 7'), 'sound').map(({ sound }) => sound);
    expect(new Set(sounds)).toEqual(new Set([5, 7, 9]));
  });

  it('takes a block as often as its percentage says', () => {
    expect(frames('loop 2000\n  chance 30\n    frame 1').length / 2000).toBeCloseTo(0.3, 1);
  });

  it('repeats for one seed and differs for another', () => {
    const text = 'loop 20\n  frame (1..99)';
    expect(frames(text, { seed: 5 })).toEqual(frames(text, { seed: 5 }));
    expect(frames(text, { seed: 5 })).not.toEqual(frames(text, { seed: 6 }));
  });
});

describe('forcing', () => {
  it.each(['chance 100', 'if 38 1'])('sends "%s" to its else', (opener) => {
    const text = `frame 0\n${opener}\n  frame 1\nelse\n  frame 2`;
    const key = eventsOfKind(run(text), 'branch')[0]?.key ?? '';
    expect(frames(text, answering({ [key]: false }))).toEqual([0, 2]);
  });

  const varied = controllerOf(action(0, 1, 1, ...[0, 1, 2, 3, 4].map((index) => `frame ${index}`)));
  const scripts = (options: Parameters<typeof play>[3]) =>
    play(varied, 1, Array<number>(8).fill(0), options).plays.map((one) => one.script);

  it('fixes the script of an action wherever it plays', () => {
    expect(new Set(scripts({ choices: { scripts: { 0: 3 }, branches: {} } }))).toEqual(
      new Set([3]),
    );
  });

  it('fixes the script of one push, and leaves later draws as they were', () => {
    const pushes = [{ action: 0, script: 4 }, ...Array.from({ length: 7 }, () => ({ action: 0 }))];
    expect(scripts({ pushes })).toEqual(scripts({}).with(0, 4));
  });

  it('ignores a script that has since been deleted', () => {
    expect(scripts({ choices: { scripts: { 0: 5 }, branches: {} } })).toEqual(scripts({}));
  });
});

describe('limits', () => {
  it.each(['loop 999\n  frames 1..500', 'loop 999\n  nothing', 'frames 0..1000000000'])(
    'cuts %j and marks it',
    (text) => {
      const { cut, plays } = run(text);
      expect(cut).toEqual({ reason: 'steps', message: expect.stringContaining('1,000,000') });
      expect(plays[0]?.until).toBeLessThan(Infinity);
    },
  );

  it.each(['play 0', 'layer 0 1 0'])('cuts an action that does %j to itself', (text) => {
    expect(run(text).cut).toEqual({ reason: 'depth', message: expect.stringContaining('64') });
  });

  it('allows calls 64 deep', () => {
    const nested = Array.from({ length: 65 }, (_, id) =>
      container(id, id < 64 ? `play ${id + 1}` : 'frame 1'),
    );
    const { cut, plays } = play(controllerOf(...nested), 1, [0]);
    expect([cut, plays.at(-1)?.depth]).toEqual([null, 64]);
  });
});
