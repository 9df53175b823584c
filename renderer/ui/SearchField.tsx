import type { ReactElement } from 'react';

interface Props {
  label?: string;
  placeholder: string;
  title?: string;
  query: string;
  onChange: (query: string) => void;
}

/** Whichever list is on the left has one, and the Search command finds it by its id. */
export function SearchField({ label = 'Search', query, onChange, ...texts }: Props): ReactElement {
  return (
    <input
      id="outline-search"
      type="search"
      className="grow"
      aria-label={label}
      value={query}
      spellCheck={false}
      onChange={({ target }) => onChange(target.value)}
      {...texts}
    />
  );
}
