import { useState, type ReactElement } from 'react';

/** The first `most` of a list's items, and a button that shows the rest. */
export function Abridged({
  most,
  children,
}: {
  most: number;
  children: ReactElement[];
}): ReactElement {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {isOpen ? children : children.slice(0, most)}
      {children.length > most && (
        <button className="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'show fewer' : `and ${children.length - most} more`}
        </button>
      )}
    </>
  );
}
