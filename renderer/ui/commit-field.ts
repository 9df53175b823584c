let commitPending: (() => void) | null = null;

/**
 * For a field that holds text which the document does not have yet. Only the field with the focus
 * can, so there is at most one. Returns the function to call when it no longer does.
 */
export function offerCommit(commit: () => void): () => void {
  commitPending = commit;
  return () => {
    if (commitPending === commit) commitPending = null;
  };
}

/**
 * Hands the value that is being typed to the document. Call it before anything reads or replaces the
 * document on the user's behalf. The field keeps its text, focus and caret, so that typing can go on.
 */
export function commitField(): void {
  const commit = commitPending;
  commitPending = null;
  commit?.();
}
