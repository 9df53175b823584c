import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, type ComponentProps, type ReactElement, type ReactNode } from 'react';

interface Props<Item> extends Omit<ComponentProps<'div'>, 'children'> {
  items: readonly Item[];
  children: (item: Item, index: number) => ReactNode;
  /** The row to keep in view. */
  revealed?: number;
  /** A row's usual height. */
  rowHeight?: number;
}

const OVERSCAN_PIXELS = 280;

/** Renders only the rows that are on screen. Rows may differ in height. */
export function VirtualList<Item>({
  items,
  children,
  revealed = -1,
  rowHeight = 24,
  ...rest
}: Props<Item>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: Math.ceil(OVERSCAN_PIXELS / rowHeight),
    useFlushSync: false,
  });
  useEffect(() => {
    if (revealed >= 0) virtualizer.scrollToIndex(revealed);
  }, [virtualizer, revealed]);

  return (
    <div className="scroll" ref={scroller} {...rest}>
      <div style={{ position: 'relative', height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            data-index={index}
            ref={virtualizer.measureElement}
            style={{ position: 'absolute', inset: `${start}px 4px auto` }}
          >
            {children(items[index] as Item, index)}
          </div>
        ))}
      </div>
    </div>
  );
}
