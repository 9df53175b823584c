import { useState, type ComponentProps, type ReactElement } from 'react';

interface TextProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  onCommit: (value: string) => void;
}

/** Hands over its text on Enter or on leaving, so that a whole value is one undo step. */
export function CommitInput({ value, onCommit, ...rest }: TextProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  function commit(text: string | null): void {
    setTyped(null);
    if (text !== null && text.trim() !== value) onCommit(text.trim());
  }
  return (
    <input
      spellCheck={false}
      {...rest}
      value={typed ?? value}
      data-committed={typed === null ? '' : undefined}
      onChange={(event) => {
        // A number field's arrows send no input type; each press is a whole value.
        const isTyping =
          rest.type !== 'number' || (event.nativeEvent as Partial<InputEvent>).inputType;
        if (isTyping) setTyped(event.target.value);
        else commit(event.target.value);
      }}
      onBlur={() => commit(typed)}
      onKeyDown={(event) => {
        if (event.key === 'Escape') setTyped(null);
        if (event.key !== 'Enter') return;
        event.preventDefault();
        commit(typed);
      }}
    />
  );
}

interface NumberProps {
  label: string;
  value: number;
  onCommit: (value: number) => void;
  min?: number;
  max?: number;
  /** Whole numbers, unless this allows fractions. */
  step?: number;
}

export function NumberInput({
  label,
  value,
  onCommit,
  min = 0,
  max = Infinity,
  step = 1,
}: NumberProps): ReactElement {
  return (
    <CommitInput
      type="number"
      aria-label={label}
      min={Number.isFinite(min) ? min : undefined}
      max={Number.isFinite(max) ? max : undefined}
      step={step === 1 ? 1 : 'any'}
      value={String(value)}
      onCommit={(text) => {
        const number = step === 1 ? Math.round(Number(text)) : Number(text);
        if (text !== '' && Number.isFinite(number)) onCommit(Math.min(max, Math.max(min, number)));
      }}
    />
  );
}
