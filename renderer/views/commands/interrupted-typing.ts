const TYPING_KEYS = /^(.|Backspace|Delete|ArrowLeft|ArrowRight|Shift|CapsLock|AltGraph|Dead)$/u;

/** The field that was last typed in, until the user does something other than type. */
let field: Element | null = null;

function isTypingKey({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return TYPING_KEYS.test(key) && !ctrlKey && !metaKey;
}

/**
 * True if a field was taken away under the user's hands, as when a reload removes its clip.
 * The letters that follow were meant for that field, and must not run as shortcuts.
 */
export function isTypingInterrupted(): boolean {
  return field !== null && !field.isConnected;
}

export function watchTyping(): void {
  const forget = (): void => {
    field = null;
  };
  const first = { capture: true };
  addEventListener('keydown', (event) => isTypingKey(event) || forget(), first);
  addEventListener('input', () => (field = document.activeElement), first);
  addEventListener('pointerdown', forget, first);
  addEventListener('focusin', forget, first);
}
