import type { ReactElement } from 'react';
import type { Value } from '../../runtime/behavior/world.ts';
import { NumberInput } from './CommitInput.tsx';
import { Checkbox } from './Field.tsx';

export function ValueInput({
  label,
  value,
  onChange,
}: {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}): ReactElement {
  if (typeof value === 'number')
    return (
      <NumberInput
        label={label}
        value={Number(value.toFixed(3))}
        min={-Infinity}
        step={0.1}
        onCommit={onChange}
      />
    );
  return <Checkbox label={label} checked={value} onChange={onChange} />;
}
