import { beforeEach, expect, it, vi } from 'vitest';
import { clipCommands } from '../../renderer/features/clips/clip-commands.ts';
import { changeLook, resetAids, useAids } from '../../renderer/scope/aids.ts';
import { resetBench, useBench } from '../../renderer/scope/bench.ts';
import { currentGraphs, resetDocument } from '../../renderer/scope/document.ts';
import { setLayerClip } from '../../renderer/scope/mixing.ts';
import { currentClips, useModel } from '../../renderer/scope/model.ts';
import { attempt, useNotices } from '../../renderer/scope/notices.ts';
import { Tiny, documentOf } from '../support/gltf.ts';

const model = await new Tiny([{ name: 'head' }]).slide('walk').read();
const writeText = vi.fn();
vi.stubGlobal('navigator', { clipboard: { writeText } });

const shown = () => useNotices.getState().notices.map(({ text }) => text);
const run = (id) => attempt(clipCommands().find((command) => command.id === id).run);

beforeEach(() => {
  useModel.setState({ model });
  resetDocument(documentOf({ entries: [], entity: {} }));
  resetBench();
  resetAids();
  useNotices.setState({ notices: [] });
  writeText.mockClear();
});

it.each(['clips.copyMix', 'clips.mixAction'])('%s refuses an empty or stale mix', async (id) => {
  await run(id);
  setLayerClip(0, 'walk');
  setLayerClip(1, 'wave');
  await run(id);
  expect(shown()).toEqual([
    expect.stringMatching(/^The mix has no clips/),
    expect.stringMatching(/no longer has "wave"/),
  ]);
  expect(writeText).not.toHaveBeenCalled();
  expect(currentGraphs().controller.actions).toEqual([]);
});

it('copies a mix without the morphs that the model has lost', async () => {
  setLayerClip(0, 'walk');
  useBench.setState({ morphs: new Map([['smile', 1]]) });
  await run('clips.copyMix');
  expect(writeText.mock.calls).toEqual([[expect.stringMatching(/^.*"walk".*$/)]]);
  expect(shown()).toEqual(['Copied.']);
});

it('copies the look-at while it turns the model, and says that an action lacks it', async () => {
  setLayerClip(0, 'walk');
  changeLook(currentClips(), { bones: ['head'], yaw: 50 });
  await run('clips.copyMix');
  useAids.setState({ isLooking: true });
  await run('clips.copyMix');
  await run('clips.mixAction');
  changeLook(currentClips(), { bones: ['gone'] });
  await run('clips.copyMix');
  const play = 'e:anim_play("walk")';
  expect(writeText.mock.calls.flat()).toEqual([
    play,
    `${play}\ne:anim_look_at({ "head" }, target, 180, { yaw = 50, pitch = 40 })`,
    play,
  ]);
  expect(shown()).toContainEqual(expect.stringMatching(/leaves out the look-at/));
});
