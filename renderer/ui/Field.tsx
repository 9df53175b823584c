import type { ComponentProps, ReactElement, ReactNode } from 'react';

interface FieldProps {
  label: ReactNode;
  title?: string;
  /** For a field with one control or text, which then fills it. Without this, its children form a row. */
  as?: 'label' | 'p' | 'div';
  children: ReactNode;
}

export function Field({ label, title, as, children }: FieldProps): ReactElement {
  const Tag = as ?? 'div';
  return (
    <Tag className="field" title={title}>
      <span>{label}</span>
      {as ? children : <div className="row">{children}</div>}
    </Tag>
  );
}

type InputProps<Value> = Omit<ComponentProps<'input'>, 'onChange'> & {
  label?: string;
  onChange: (value: Value) => void;
};

export function TextInput({ label, onChange, ...rest }: InputProps<string>): ReactElement {
  return (
    <input
      aria-label={label}
      spellCheck={false}
      {...rest}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

/** The box alone. `Check` shows its label too. */
export function Checkbox({ label, onChange, ...rest }: InputProps<boolean>): ReactElement {
  return (
    <input
      type="checkbox"
      aria-label={label}
      {...rest}
      onChange={({ target }) => onChange(target.checked)}
    />
  );
}

export function Check({
  label,
  checked = false,
  onChange,
  hint,
  className = '',
}: InputProps<boolean> & { hint?: string }): ReactElement {
  return (
    <label className={`row ${className}`} title={hint}>
      <Checkbox checked={checked} onChange={onChange} />
      {label}
    </label>
  );
}
