import type { ReactElement, ReactNode } from 'react';
import { Tour } from '../features/help/Tour.tsx';
import { closeDialog, useDialog } from '../scope/dialog.ts';
import { useFile } from '../scope/file.ts';
import { notify } from '../scope/notices.ts';
import { ScopeContext } from '../scope/scope.ts';
import { useSession } from '../scope/session.ts';
import { useTabs } from '../scope/tabs.ts';
import { PanelBoundary } from '../views/panels/PanelBoundary.tsx';
import { Banners } from './Banners.tsx';
import { Notices } from './Notices.tsx';
import { TitleBar } from './TitleBar.tsx';
import { Welcome } from './Welcome.tsx';
import { Workspace } from './Workspace.tsx';
import './shell.css';

/** An open dialog holds back every shortcut, Save included, so a broken one must not stay open. */
function abandonDialog(fault: string): void {
  closeDialog();
  notify(`The dialog ran into a fault, and was closed. ${fault}`, 'error');
}

function OpenDialog(): ReactNode {
  const dialog = useDialog((state) => state.dialog);
  return (
    dialog && (
      <PanelBoundary name="dialog" onFault={abandonDialog}>
        {dialog}
      </PanelBoundary>
    )
  );
}

function Editor(): ReactElement {
  const hasFile = useFile(({ file }) => file !== null);
  const isStarted = useSession((session) => session.isStarted);
  if (hasFile) return <Workspace />;
  return isStarted ? <Welcome /> : <p className="empty">Starting…</p>;
}

export function App(): ReactElement {
  const { shown, isSwitching } = useTabs();
  return (
    <ScopeContext value={shown}>
      <div className="app">
        <PanelBoundary name="title bar" isBar>
          <TitleBar />
        </PanelBoundary>
        <PanelBoundary name="banner" isBar>
          <Banners />
        </PanelBoundary>
        <PanelBoundary key={shown.id} name="editor">
          {!isSwitching && <Editor />}
        </PanelBoundary>
        <PanelBoundary name="tour" isBar>
          <Tour />
        </PanelBoundary>
        <OpenDialog />
        <PanelBoundary name="list of notices" isBar>
          <Notices />
        </PanelBoundary>
      </div>
    </ScopeContext>
  );
}
