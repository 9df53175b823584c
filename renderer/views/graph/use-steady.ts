import { useCallback, useLayoutEffect, useMemo, useRef } from 'react';
import isEqual from 'react-fast-compare';

// React Flow draws a node or an edge again whenever it, or any handler, is another object.

/** Each item that equals the one with its id in the last render is replaced by that one. */
export function useSteadyItems<Item extends { id: string }>(items: readonly Item[]): Item[] {
  const last = useRef(new Map<string, Item>());
  const steady = useMemo(
    () =>
      items.map((item) => {
        const old = last.current.get(item.id);
        return old && isEqual(old, item) ? old : item;
      }),
    [items],
  );
  useLayoutEffect(() => {
    last.current = new Map(steady.map((item) => [item.id, item]));
  }, [steady]);
  return steady;
}

/** One function for the component's whole life, which calls the latest `handler`. */
export function useSteadyHandler<Arguments extends unknown[]>(
  handler: (...values: Arguments) => void,
): (...values: Arguments) => void {
  const latest = useRef(handler);
  useLayoutEffect(() => {
    latest.current = handler;
  });
  return useCallback((...values) => latest.current(...values), []);
}
