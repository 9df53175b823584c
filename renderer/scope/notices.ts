import { create } from 'zustand';
import { EditError, messageOf } from '../../engine/errors.ts';

/** What an error came from: a command's id, a name for some kind of work, or the function that failed. */
type Cause = string | object;

/** The cause of every refused edit. */
export const REFUSED_EDIT: Cause = 'edit';

export interface Notice {
  id: number;
  tone: 'info' | 'error';
  text: string;
  cause: Cause | undefined;
}

const INFO_MILLISECONDS = 5000;
const MOST_NOTICES = 4;
let nextId = 0;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function dismissWhere(isOver: (notice: Notice) => boolean): void {
  const { notices } = useNotices.getState();
  if (notices.some(isOver))
    useNotices.setState({ notices: notices.filter((notice) => !isOver(notice)) });
}

export function dismissNotice(id: number): void {
  dismissWhere((notice) => notice.id === id);
}

export function dismissErrorsOf(cause: Cause): void {
  dismissWhere((notice) => notice.cause === cause);
}

export function dismissAllErrors(): void {
  dismissWhere(({ tone }) => tone === 'error');
}

/** An error stays until it is dismissed, its cause is mended, or the document is closed or replaced. */
export function notify(text: string, tone: Notice['tone'] = 'info', cause?: Cause): void {
  const id = nextId++;
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((notice) => notice.text !== text), { id, tone, text, cause }].slice(
      -MOST_NOTICES,
    ),
  }));
  if (tone === 'info') setTimeout(() => dismissNotice(id), INFO_MILLISECONDS);
}

/**
 * Runs something that the user asked for, and shows its error if it fails. If it succeeds, the errors of
 * earlier attempts with the same cause go. Work that returns false was cancelled, and has mended nothing.
 * Name the cause when `work` is a new function each time.
 */
export async function attempt<Result>(
  work: () => Result | Promise<Result>,
  cause: Cause = work,
): Promise<Result | undefined> {
  const firstNewId = nextId;
  try {
    const result = await work();
    if (result !== false)
      dismissWhere((notice) => notice.cause === cause && notice.id < firstNewId);
    return result;
  } catch (error) {
    notify(messageOf(error), 'error', error instanceof EditError ? REFUSED_EDIT : cause);
    return undefined;
  }
}
