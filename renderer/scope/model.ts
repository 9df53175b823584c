import { clipSettingsOf } from '../../documents/kinds.ts';
import { clipSetOf } from '../../engine/clips/assembled.ts';
import { distinctName } from '../../engine/clips/clip-names.ts';
import type { LoadedModel } from '../../formats/model/loaded.ts';
import { unpackModel } from '../../formats/model/pack.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { api } from './api.ts';
import { currentDocument, useDocumentStore } from './document.ts';
import { useFrames } from './frames.ts';
import { scopedStore } from './scope.ts';

export interface FetchedModel {
  model: LoadedModel;
  /** The model's files, as they were when it was read. */
  hashes: ReadonlyMap<string, string | null>;
}

interface ModelState {
  model: LoadedModel | null;
  hashes: FetchedModel['hashes'];
  /** Why the latest export could not be read. The one before it stays on screen. */
  fault: string | null;
}

export const NO_MODEL: ModelState = { model: null, hashes: new Map(), fault: null };

export const useModel = scopedStore<ModelState>(() => NO_MODEL);

export async function fetchModel(path: string): Promise<FetchedModel> {
  const form = await (await api.files.model.$post({ json: { path } })).formData();
  const [json, arrays] = [form.get('json') as Blob, form.get('arrays') as Blob];
  return {
    model: unpackModel(await json.text(), await arrays.arrayBuffer()),
    hashes: new Map(JSON.parse(form.get('hashes') as string) as [string, string | null][]),
  };
}

export function currentClips(): ClipSet | null {
  const [{ model }, settings] = [useModel.getState(), clipSettingsOf(currentDocument())];
  return model && settings ? clipSetOf(model.skeleton, settings) : null;
}

/** What the editor calls a clip: its name without what its exporter put in front. */
export function clipLabel(key: string): string {
  const set = currentClips();
  return set?.find(key) ? distinctName(set, { key }) : key;
}

export function useClips(): ClipSet | null {
  const model = useModel((state) => state.model);
  const settings = useDocumentStore(({ document }) => clipSettingsOf(document));
  return model && settings ? clipSetOf(model.skeleton, settings) : null;
}

/** The frames or the model: what a job that plays the creature depends on. */
export function useBody(): object | null {
  const [files, model] = [useFrames((state) => state.files), useModel((state) => state.model)];
  return model ?? files;
}

/** Calls back when the frames or the model have been loaded or replaced, or have failed to load. */
export function onBodyChange(listener: () => void): void {
  useFrames.subscribe(({ frames, isLoading }, before) => {
    if (frames !== before.frames || (before.isLoading && !isLoading)) listener();
  });
  useModel.subscribe(({ model }, before) => model !== before.model && listener());
}
