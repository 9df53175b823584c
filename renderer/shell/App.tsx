import type { ReactElement } from 'react';
import { useFile } from '../files/file.ts';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view.ts';
import { PanelBoundary } from '../ui/PanelBoundary.tsx';
import { Banners } from './Banners.tsx';
import { Notices } from './Notices.tsx';
import { TitleBar } from './TitleBar.tsx';
import { Welcome } from './Welcome.tsx';
import { Workspace } from './Workspace.tsx';
import './shell.css';

function OpenDialog(): ReactElement {
  return <PanelBoundary name="dialog">{useView((view) => view.dialog)}</PanelBoundary>;
}

export function App(): ReactElement {
  const fileId = useFile(({ file }) => file?.id);
  const isStarted = useSession((session) => session.isStarted);
  return (
    <div className="app">
      <TitleBar />
      <Banners />
      {fileId ? (
        <Workspace key={fileId} />
      ) : isStarted ? (
        <Welcome />
      ) : (
        <p className="empty">Starting…</p>
      )}
      <OpenDialog />
      <Notices />
    </div>
  );
}
