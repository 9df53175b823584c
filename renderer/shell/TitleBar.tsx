import { Command, PackageOpen, Redo2, Save, Undo2 } from 'lucide-react';
import { Menubar } from 'radix-ui';
import { Fragment, useRef, type ReactElement } from 'react';
import { sandboxOf } from '../../documents/kinds.ts';
import { TourOffer } from '../features/help/Tour.tsx';
import { useCan, useDocumentStore } from '../scope/document.ts';
import { showWorld } from '../scope/run.ts';
import { useSession } from '../scope/session.ts';
import { showWorkspace, useShowsWorld, useView } from '../scope/view.ts';
import { afterRender } from '../ui/after-render.ts';
import { Segmented } from '../ui/Segmented.tsx';
import { CommandButton } from '../views/commands/CommandButton.tsx';
import { useMenus } from '../views/commands/menus.ts';
import { runCommand } from '../views/commands/registry.ts';
import { describeShortcut } from '../views/commands/shortcuts.ts';
import { FileTabs } from './FileTabs.tsx';
import icon from './icon.svg';

function Menus(): ReactElement {
  /** Only a menu left by Escape gets the focus back. After a command, the keys are the editor's again. */
  const isEscaped = useRef(false);
  return (
    <Menubar.Root className="row menubar">
      {useMenus().map(({ label, items }) => (
        <Menubar.Menu key={label}>
          <Menubar.Trigger>{label}</Menubar.Trigger>
          <Menubar.Portal>
            <Menubar.Content
              className="floating popover"
              align="start"
              sideOffset={2}
              onEscapeKeyDown={() => (isEscaped.current = true)}
              onCloseAutoFocus={(event) => {
                if (!isEscaped.current) event.preventDefault();
                isEscaped.current = false;
              }}
            >
              {items.map((item) => (
                <Fragment key={item.id}>
                  {item.startsGroup && <Menubar.Separator className="menu-separator" />}
                  {/* After the menu has closed, so that a dialog or field can take the focus. */}
                  <Menubar.Item
                    className="list-row"
                    disabled={!item.enabled}
                    onSelect={() => afterRender(() => runCommand(item.id))}
                  >
                    <span className="clip">{item.label}</span>
                    {item.shortcut && <kbd aria-hidden>{describeShortcut(item.shortcut)}</kbd>}
                  </Menubar.Item>
                </Fragment>
              ))}
            </Menubar.Content>
          </Menubar.Portal>
        </Menubar.Menu>
      ))}
    </Menubar.Root>
  );
}

const WORKSPACES = [
  { value: 'clips', label: 'Clips', hint: 'Events, the mixer, bones and scale (W)' },
  { value: 'graphs', label: 'Graphs', hint: 'The controller and the behavior (W)' },
  { value: 'play', label: 'Play', hint: 'The creature in its world (Shift+P)' },
] as const;

export function TitleBar(): ReactElement {
  const workspace = useView((view) => view.workspace);
  const isNative = useSession((session) => session.isNative);
  const [hasClips, showsWorld] = [useCan('clips'), useShowsWorld()];
  const lives = useDocumentStore(({ document }) => sandboxOf(document) !== undefined);
  const workspaces = WORKSPACES.filter(
    ({ value }) => ({ clips: hasClips, graphs: true, play: lives })[value],
  );
  return (
    <header className="title-bar">
      <div className="row">
        <img src={icon} alt="Segue" width={20} height={20} />
        {!isNative && <Menus />}
      </div>
      <FileTabs />
      <div className="row title-tools">
        <TourOffer />
        {workspaces.length > 1 && (
          <Segmented
            label="Workspace"
            value={showsWorld ? 'play' : workspace}
            options={workspaces}
            onChange={(chosen) => {
              useView.setState({ showsWorld: false });
              if (chosen === 'play') showWorld();
              else showWorkspace(chosen);
            }}
          />
        )}
        <CommandButton id="edit.undo" icon={Undo2} />
        <CommandButton id="edit.redo" icon={Redo2} />
        <CommandButton id="view.palette" icon={Command} />
        <CommandButton id="file.export" icon={PackageOpen} text="Export" />
        <CommandButton id="file.save" icon={Save} text="Save" />
      </div>
    </header>
  );
}
