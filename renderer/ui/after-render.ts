import { flushSync } from 'react-dom';

/**
 * Runs `work` once the page shows what the present event has changed. A timer will not do: a busy
 * browser hands over the next key first, and a Ctrl+S would then save before the edit was made.
 */
export function afterRender(work: () => void): void {
  queueMicrotask(() => {
    flushSync(() => undefined);
    work();
  });
}
