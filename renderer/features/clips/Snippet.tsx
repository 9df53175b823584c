import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { attempt, notify } from '../../scope/notices.ts';
import { IconButton } from '../../ui/IconButton.tsx';

export async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notify('Copied.');
}

/** Code for the user's own mod, with a button that copies it. */
export function Snippet({ label, text }: { label: string; text: string }): ReactElement {
  return (
    <div className="well code snippet">
      <code className="grow">{text}</code>
      <IconButton
        icon={Copy}
        label={`Copy ${label}`}
        onClick={() => void attempt(() => copyText(text), copyText)}
      />
    </div>
  );
}
