import {
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ComponentProps,
  type ReactElement,
} from 'react';
import { flushSync } from 'react-dom';
import { offerCommit } from './commit-field.ts';

interface TextProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange' | 'ref'> {
  value: string;
  onCommit: (value: string) => void;
}

interface Typed {
  text: string;
  isCommitted: boolean;
  /** The value that committing led to. The text stays as it was typed ("0." or "big ") until that changes. */
  result?: string;
}

/** A form that is keyed by a name is made anew when that name is committed, and so is its field. */
function keepingFocus(input: HTMLInputElement, change: () => void): void {
  const { id, selectionStart, selectionEnd } = input;
  flushSync(change);
  const successor = input.isConnected ? null : document.getElementById(id);
  if (!(successor instanceof HTMLInputElement)) return;
  successor.focus();
  if (selectionStart !== null) successor.setSelectionRange(selectionStart, selectionEnd);
}

/** Hands over its text on Enter, on leaving or on `commitField`, so that a whole value is one undo step. */
export function CommitInput({ value, onCommit, ...rest }: TextProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<Typed | null>(null);
  if (typed?.isCommitted && typed.result !== value)
    setTyped(typed.result === undefined ? { ...typed, result: value } : null);
  const pending = typed && !typed.isCommitted ? typed.text : null;

  function commit(text: string | null, kept: Typed | null = null): void {
    setTyped(kept);
    if (text !== null && text.trim() !== value) onCommit(text.trim());
  }
  const commitInPlace = useEffectEvent((text: string) => {
    if (input.current) keepingFocus(input.current, () => commit(text, { text, isCommitted: true }));
  });
  useEffect(
    () => (pending === null ? undefined : offerCommit(() => commitInPlace(pending))),
    [pending],
  );

  return (
    <input
      spellCheck={false}
      {...rest}
      ref={input}
      value={typed?.text ?? value}
      data-committed={pending === null ? '' : undefined}
      onChange={(event) => {
        // A number field's arrows send no input type; each press is a whole value.
        const isTyping =
          rest.type !== 'number' || (event.nativeEvent as Partial<InputEvent>).inputType;
        if (isTyping) setTyped({ text: event.target.value, isCommitted: false });
        else commit(event.target.value);
      }}
      onBlur={() => commit(pending)}
      onKeyDown={(event) => {
        if (event.key === 'Escape') setTyped(null);
        if (event.key !== 'Enter') return;
        event.preventDefault();
        commit(pending);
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
