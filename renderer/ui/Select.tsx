import type { ReactElement } from 'react';

interface Props<Value> {
  label: string;
  className?: string;
  title?: string | undefined;
  value: Value;
  /** One that is repeated is listed once. */
  options: readonly Value[];
  textOf?: (option: Value) => string;
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>(props: Props<Value>): ReactElement {
  const { label, options, textOf = String, onChange, ...rest } = props;
  const listed = [...new Set(options)];
  return (
    <select
      {...rest}
      aria-label={label}
      onChange={({ target }) => onChange(listed[target.selectedIndex] as Value)}
    >
      {listed.map((option) => (
        <option key={option} value={option}>
          {textOf(option)}
        </option>
      ))}
    </select>
  );
}
