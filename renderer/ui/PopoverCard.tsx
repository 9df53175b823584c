import { Popover } from 'radix-ui';
import type { ReactElement } from 'react';

type Props = Pick<Popover.PopoverContentProps, 'side' | 'align' | 'children'> & { label: string };

/** What a `Popover.Root` opens, kept clear of the window's edges. */
export function PopoverCard({ label, align = 'start', ...rest }: Props): ReactElement {
  return (
    <Popover.Portal>
      <Popover.Content
        className="floating popover"
        align={align}
        sideOffset={4}
        collisionPadding={8}
        aria-label={label}
        {...rest}
      />
    </Popover.Portal>
  );
}
