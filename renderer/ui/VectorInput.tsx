import type { ReactElement } from 'react';
import type { Vec3 } from '../../runtime/clips/model.ts';
import { NumberInput } from './CommitInput.tsx';

interface Props {
  label: string;
  value: Readonly<Vec3>;
  onCommit: (value: Vec3) => void;
}

export function VectorInput({ label, value, onCommit }: Props): ReactElement {
  return (
    <div className="row vector-input">
      {value.map((part, axis) => (
        <NumberInput
          key={axis}
          label={`${label} ${'xyz'[axis]}`}
          value={Number(part.toFixed(3))}
          min={-Infinity}
          step={0.05}
          onCommit={(next) => onCommit(value.with(axis, next) as Vec3)}
        />
      ))}
    </div>
  );
}
