import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { useDialog } from '../scope/dialog.ts';
import { dismissNotice, isShownIn, useNotices } from '../scope/notices.ts';
import { useTabs } from '../scope/tabs.ts';
import { IconButton } from '../ui/IconButton.tsx';

export function Notices(): ReactElement {
  const shown = useTabs((state) => state.shown);
  const notices = useNotices((state) => state.notices).filter((notice) => isShownIn(shown, notice));
  const hasDialog = useDialog(({ dialog }) => dialog !== null);
  return (
    <div className={hasDialog ? 'notices is-over-dialog' : 'notices'} aria-live="polite">
      {notices.map(({ id, tone, text }) => (
        <div
          key={id}
          className={`floating row notice ${tone}`}
          role={tone === 'error' ? 'alert' : 'status'}
        >
          {tone === 'error' ? <CircleAlert className="error-text" /> : <Info className="muted" />}
          <span className="grow">{text}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismissNotice(id)} />
        </div>
      ))}
    </div>
  );
}
