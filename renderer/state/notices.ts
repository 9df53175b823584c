import { create } from 'zustand';
import { messageOf } from '../../engine/errors.ts';

export interface Notice {
  id: number;
  tone: 'info' | 'error';
  text: string;
}

const INFO_MILLISECONDS = 5000;
const MOST_NOTICES = 4;
let nextId = 0;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismissNotice(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

/** An error stays until it is dismissed. */
export function notify(text: string, tone: Notice['tone'] = 'info'): void {
  const id = nextId++;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), { id, tone, text }].slice(
      -MOST_NOTICES,
    ),
  }));
  if (tone === 'info') setTimeout(() => dismissNotice(id), INFO_MILLISECONDS);
}

/** Runs something that the user asked for, and shows its error if it fails. */
export async function attempt<Result>(
  work: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    notify(messageOf(error), 'error');
    return undefined;
  }
}
