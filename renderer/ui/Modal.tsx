import { Dialog } from 'radix-ui';
import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';

interface Props {
  title: string;
  width?: number;
  children: ReactNode;
  onCancel: () => void;
  /** Without it the dialog has no buttons. */
  onSubmit?: () => void;
  submitLabel?: string;
  canSubmit?: boolean;
  otherButtons?: ReactNode;
}

export function Modal(props: Props): ReactElement {
  const { title, width = 440, onCancel, onSubmit, canSubmit = true } = props;
  const submit = useRef<HTMLButtonElement>(null);
  // A dialog that opens before it can be submitted has the focus itself until then.
  useEffect(() => {
    if (canSubmit && document.activeElement?.matches('.modal')) submit.current?.focus();
  }, [canSubmit]);
  return (
    <Dialog.Root open onOpenChange={onCancel}>
      <Dialog.Portal>
        <Dialog.Overlay className="overlay" />
        <Dialog.Content
          className="floating modal"
          style={{ width }}
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            const dialog = event.currentTarget as HTMLElement;
            const first =
              dialog.querySelector<HTMLElement>('input:not([type=checkbox])') ??
              dialog.querySelector<HTMLElement>('.primary:enabled');
            event.preventDefault();
            (first ?? dialog).focus();
          }}
        >
          <form
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              if (canSubmit) onSubmit?.();
            }}
          >
            <Dialog.Title className="modal-title">{title}</Dialog.Title>
            {props.children}
            {onSubmit && (
              <div className="row modal-buttons">
                <button type="button" className="button" onClick={onCancel}>
                  Cancel
                </button>
                {props.otherButtons}
                <button ref={submit} className="button primary" disabled={!canSubmit}>
                  {props.submitLabel}
                </button>
              </div>
            )}
          </form>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
