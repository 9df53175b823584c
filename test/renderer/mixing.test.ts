import { beforeEach, expect, it, vi } from 'vitest';
import { clipCommands } from '../../renderer/features/clips/clip-commands.ts';
import { changeLook, useAids } from '../../renderer/scope/aids.ts';
import { runBench, useBench } from '../../renderer/scope/bench.ts';
import { currentGraphs, redo, undo } from '../../renderer/scope/document.ts';
import { changeLayer, setLayerClip, setMorph } from '../../renderer/scope/mixing.ts';
import { currentClips, useModel } from '../../renderer/scope/model.ts';
import { attempt, useNotices } from '../../renderer/scope/notices.ts';
import { useView } from '../../renderer/scope/view.ts';
import { Tiny, documentOf } from '../support/gltf.ts';
import { openScope } from '../support/scope.ts';

// The commands open dialogs whose thumbnails need a browser.
vi.mock('../../renderer/views/poses/paint-queue.ts', () => ({}));

const model = await new Tiny([{ name: 'head' }]).slide('walk').read();
const writeText = vi.fn();
vi.stubGlobal('navigator', { clipboard: { writeText } });

const shown = () => useNotices.getState().notices.map(({ text }) => text);
const run = (id) => attempt(clipCommands().find((command) => command.id === id).run);

beforeEach(() => {
  openScope(documentOf({ entries: [], entity: {} }));
  useNotices.setState({ notices: [] });
  useModel.setState({ model });
  runBench();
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

it('undoes the mix step by step, a slider’s drag as one, and shows the mixer', () => {
  setLayerClip(0, 'walk');
  for (const weight of [0.9, 0.5]) changeLayer(0, { weight });
  setMorph('smile', 1);
  const mix = () => [useBench.getState().layers[0], useBench.getState().morphs.size];
  expect([undo, undo, undo, redo].map((step) => (step(), mix()))).toEqual([
    [{ clip: 'walk', options: { weight: 0.5 } }, 0],
    [{ clip: 'walk', options: {} }, 0],
    [null, 0],
    [{ clip: 'walk', options: {} }, 0],
  ]);
  expect(useView.getState()).toMatchObject({ workspace: 'clips', tab: 'mixer' });
});
