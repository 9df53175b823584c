import { create } from 'zustand';
import { EditError, messageOf } from '../../engine/errors.ts';
import { currentScope, type Scope } from './scope.ts';

/** What an error came from: a command's id, a name for some kind of work, or the function that failed. */
type Cause = string | object;

/** The cause of every refused edit. */
export const REFUSED_EDIT: Cause = 'edit';

export interface Notice {
  id: number;
  tone: 'info' | 'error';
  text: string;
  cause: Cause | undefined;
  /** The document that an error is about. Other notices are the window's. */
  scope: Scope | null;
}

const INFO_MILLISECONDS = 5000;
const MOST_NOTICES = 4;
let nextId = 0;

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

export function isShownIn(scope: Scope, notice: Notice): boolean {
  return notice.scope === null || notice.scope === scope;
}

/** Leaves other documents' errors alone. */
export function dismissWhere(isOver: (notice: Notice) => boolean, scope = currentScope()): void {
  const { notices } = useNotices.getState();
  const kept = notices.filter((notice) => !isShownIn(scope, notice) || !isOver(notice));
  if (kept.length < notices.length) useNotices.setState({ notices: kept });
}

export function dismissNotice(id: number): void {
  dismissWhere((notice) => notice.id === id);
}

export function dismissErrorsOf(cause: Cause): void {
  dismissWhere((notice) => notice.cause === cause);
}

/** An error stays until it is dismissed, its cause is mended, or its document is closed. */
export function notify(text: string, tone: Notice['tone'] = 'info', cause?: Cause): void {
  const [id, scope] = [nextId++, currentScope()];
  const dismiss = (): void => dismissWhere((notice) => notice.id === id, scope);
  const { notices } = useNotices.getState();
  const others = notices.filter((notice) => isShownIn(scope, notice) && notice.text !== text);
  const hidden = notices.filter((notice) => !isShownIn(scope, notice));
  const added = { id, tone, text, cause, scope: tone === 'error' ? scope : null };
  useNotices.setState({ notices: [...hidden, ...[...others, added].slice(-MOST_NOTICES)] });
  if (tone === 'info') setTimeout(dismiss, INFO_MILLISECONDS);
  else scope.onDispose(dismiss);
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
  const [firstNewId, scope] = [nextId, currentScope()];
  try {
    const result = await work();
    if (result !== false)
      dismissWhere((notice) => notice.cause === cause && notice.id < firstNewId, scope);
    return result;
  } catch (error) {
    notify(messageOf(error), 'error', error instanceof EditError ? REFUSED_EDIT : cause);
    return undefined;
  }
}
