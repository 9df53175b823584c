import { create } from 'zustand';
import type { RecoveryEntry } from '../../main/store/store.ts';
import { api } from './api.ts';
import { attempt } from './notices.ts';

export interface Session {
  isStarted: boolean;
  version: string;
  isNative: boolean;
  startFolder: string;
  homeFolder: string;
  samples: { title: string; description: string; path: string }[];
  recentFiles: string[];
  recoveries: RecoveryEntry[];
  settings: Record<string, string>;
}

export const useSession = create<Session>(() => ({
  isStarted: false,
  version: '',
  isNative: false,
  startFolder: '',
  homeFolder: '',
  samples: [],
  recentFiles: [],
  recoveries: [],
  settings: {},
}));

/** Settings live in the store and not in the browser, whose storage changes with the port. */
export function saveSetting(key: string, value: string): void {
  useSession.setState(({ settings }) => ({ settings: { ...settings, [key]: value } }));
  void attempt(() => api.store.setting.$post({ json: { key, value } }), `setting ${key}`);
}
