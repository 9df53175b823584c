import { soundNamesOf, type SoundList, type SoundNames } from '../../formats/sound/list.ts';
import { answer, api } from './api.ts';
import { currentFile } from './file.ts';
import { useFrames } from './frames.ts';
import { useLookState } from './look.ts';
import { attempt } from './notices.ts';
import { scopedStore } from './scope.ts';

interface SoundListState {
  /** Null where the pet has no list. */
  listPath: string | null;
  wavs: SoundList;
  names: SoundNames;
}

const NO_LIST: SoundListState = { listPath: null, wavs: [], names: [] };

export const useSoundList = scopedStore<SoundListState>(() => NO_LIST);

/** Keeps the list in step with the open file, and with the LNZ that names it. */
export function runSoundList(): void {
  let latestRequest = 0;
  async function fetchList(): Promise<void> {
    const [request, path] = [++latestRequest, currentFile()?.path ?? ''];
    const { chosen } = useLookState.getState().settings;
    const json = { path, framesPath: useFrames.getState().path, chosen };
    const list = await answer(api.sounds.list.$post({ json }));
    if (request === latestRequest)
      useSoundList.setState(list ? { ...list, names: soundNamesOf(list.wavs) } : NO_LIST);
  }
  void attempt(fetchList);
  useLookState.subscribe(({ files }, before) => {
    if (files !== before.files && files.adult.length + before.files.adult.length > 0)
      void attempt(fetchList);
  });
}
