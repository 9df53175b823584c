import { fromBase64 } from '@exodus/bytes/base64.js';
import type { Pet } from '../../engine/ballz/look/figure.ts';
import type { Look } from '../../engine/ballz/look/look.ts';
import { plainLookOf } from '../../engine/ballz/look/plain.ts';
import { messageOf } from '../../engine/errors.ts';
import {
  NO_LOOK_FILES,
  loadLook,
  mapLookFiles,
  type LoadedLook,
  type LookChoice,
  type LookFiles,
} from '../../formats/lnz/load.ts';
import { answer, api } from './api.ts';
import { currentFile, useFile } from './file.ts';
import { useFrames } from './frames.ts';
import { useGameFolders } from './game-folders.ts';
import { currentScope, scoped, scopedStore } from './scope.ts';
import { saveSetting, useSession } from './session.ts';

export interface LookSettings extends LookChoice {
  /** An LNZ or a game file, in place of the one that is found. */
  chosen: string | null;
  isPlain: boolean;
}

interface LookState extends LoadedLook {
  settings: LookSettings;
  files: LookFiles;
  /** What is drawn: the real look, or else plain balls. Null without frames, and while it is sought. */
  pet: Pet | null;
}

const USUAL_SETTINGS: LookSettings = { chosen: null, isPlain: false, isYoung: false, variation: 1 };
const NOT_LOADED: LoadedLook = { look: null, variations: 1, faults: [] };

export const useLookState = scopedStore<LookState>(() => ({
  ...NOT_LOADED,
  settings: USUAL_SETTINGS,
  files: NO_LOOK_FILES,
  pet: null,
}));

/** The look that is drawn. It is another object whenever anything about it has changed. */
export function useLook(): Look | null {
  return useLookState(({ pet }) => pet?.look ?? null);
}

export function currentFigure(): Pet | null {
  return useLookState.getState().pet;
}

/** `lastAnswer` is text. Most answers repeat it, and then nothing needs to be drawn again. */
const lookRequests = scoped(() => ({ latest: 0, lastAnswer: '' }));

function show(change: Partial<Pick<LookState, 'settings' | 'files'>>): void {
  const { settings, files } = { ...useLookState.getState(), ...change };
  const { frames } = useFrames.getState();
  const loaded = frames ? loadLook(files, frames, settings) : NOT_LOADED;
  // Until the first answer nothing is drawn, or plain balls would flash up before the real pet.
  const pet =
    frames && lookRequests().lastAnswer !== ''
      ? { frames, look: (!settings.isPlain && loaded.look) || plainLookOf(frames) }
      : null;
  useLookState.setState({ ...loaded, settings, files, pet });
}

async function fetchFiles(): Promise<void> {
  const requests = lookRequests();
  const request = ++requests.latest;
  const [file, framesPath] = [currentFile(), useFrames.getState().path];
  if (!file || framesPath === null) return;
  const json = { path: file.path, framesPath, chosen: useLookState.getState().settings.chosen };
  const sent = await answer(api.looks.find.$post({ json })).catch((error: unknown) => ({
    ...NO_LOOK_FILES,
    faults: [messageOf(error)],
  }));
  const text = JSON.stringify(sent);
  if (request !== requests.latest || text === requests.lastAnswer) return;
  requests.lastAnswer = text;
  show({ files: mapLookFiles(sent, ({ name, base64 }) => ({ name, bytes: fromBase64(base64) })) });
}

/** How a file is viewed is no edit of it, so this is kept with the settings and not in its project. */
function settingKey(path: string): string {
  return `look:${path}`;
}

function storedSettings(path: string): LookSettings {
  const stored = useSession.getState().settings[settingKey(path)];
  try {
    return { ...USUAL_SETTINGS, ...(JSON.parse(stored ?? '{}') as Partial<LookSettings>) };
  } catch {
    return USUAL_SETTINGS;
  }
}

function storeSettings(): void {
  const file = currentFile();
  if (file) saveSetting(settingKey(file.path), JSON.stringify(useLookState.getState().settings));
}

export function changeLook(change: Partial<LookSettings>): void {
  show({ settings: { ...useLookState.getState().settings, ...change } });
  storeSettings();
  if ('chosen' in change) void fetchFiles();
}

/** Keeps the look in step with the open file, its frames, and the files on disk. */
export function runLook(): void {
  const refresh = (): void => void fetchFiles();
  show({ settings: storedSettings(currentFile()?.path ?? '') });
  useFile.subscribe(({ file }, before) => file?.path !== before.file?.path && storeSettings());
  useFrames.subscribe(({ frames, path }, before) => {
    if (frames !== before.frames) show({});
    if (path !== before.path) refresh();
  });
  // An LNZ is edited in another program, so coming back is when it may have changed.
  currentScope().whileShown(() => {
    refresh();
    addEventListener('focus', refresh);
    const stop = useGameFolders.subscribe(
      ({ folders }, before) => folders !== before.folders && refresh(),
    );
    return () => {
      stop();
      removeEventListener('focus', refresh);
    };
  });
}
