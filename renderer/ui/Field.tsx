import type { ReactElement, ReactNode } from 'react';

export function Field({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <div className="field">
      <span>{label}</span>
      <div className="row">{children}</div>
    </div>
  );
}

interface CheckProps {
  label: string;
  checked: boolean | undefined;
  onChange: (checked: boolean) => void;
  hint?: string;
}

export function Check({ label, checked = false, onChange, hint }: CheckProps): ReactElement {
  return (
    <label className="row" title={hint}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}
