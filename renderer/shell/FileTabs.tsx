import { X } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { pathToReopen, subjectOf } from '../../documents/paths.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { closeTab } from '../files/close.ts';
import { useDocumentStore, useOfGraphs } from '../scope/document.ts';
import { isDirty, speciesPathOf, useFile } from '../scope/file.ts';
import { attempt } from '../scope/notices.ts';
import { ScopeContext, type Scope } from '../scope/scope.ts';
import { showScope, useTabs } from '../scope/tabs.ts';
import { afterRender } from '../ui/after-render.ts';
import { IconButton } from '../ui/IconButton.tsx';
import { useTellingFolders } from './tab-names.ts';

const MIDDLE_BUTTON = 1;

function FileTab({ tab, isShown }: { tab: Scope; isShown: boolean }): ReactElement | null {
  const element = useRef<HTMLDivElement>(null);
  const file = useFile((state) => state.file);
  const hasEdits = useDocumentStore((state) => isDirty(state));
  const folders = useTellingFolders(tab);
  const species = useOfGraphs(speciesPathOf);
  useEffect(() => {
    if (isShown) element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isShown]);
  if (!file) return null;
  const name = labelOfPath(pathToReopen(file));
  // A sample or a dropped file lies in a folder that means nothing to the user.
  const place = folders && !file.isCopy ? `in ${folders}` : '';
  async function close(): Promise<void> {
    const [strip, hadFocus] = [
      element.current?.parentElement,
      element.current?.matches(':has(:focus-visible)'),
    ];
    if ((await attempt(() => closeTab(tab), 'file.close')) && hadFocus)
      afterRender(() => strip?.querySelector<HTMLElement>('[aria-current=true]')?.focus());
  }
  return (
    <div
      ref={element}
      className={isShown ? 'file-tab is-shown' : 'file-tab'}
      data-testid={isShown ? 'file-title' : undefined}
      title={subjectOf(file)}
      onAuxClick={({ button }) => button === MIDDLE_BUTTON && void close()}
    >
      <button className="row" aria-current={isShown} onClick={() => showScope(tab)}>
        <strong className="clip">{name}</strong>
        {place && <span className="muted clip">{place}</span>}
        {isShown && species && <span className="muted clip">over {labelOfPath(species)}</span>}
        {isShown && file.isCopy && (
          <span className="badge" title="Saving asks where to put your copy">
            copy
          </span>
        )}
        {hasEdits && <span className="badge warning">unsaved</span>}
      </button>
      <IconButton icon={X} label={`Close ${name} ${place}`.trim()} onClick={() => void close()} />
    </div>
  );
}

/** A tab for each open document. */
export function FileTabs(): ReactElement {
  const { tabs, shown } = useTabs();
  return (
    <nav className="file-tabs" aria-label="Open files">
      {tabs.map((tab) => (
        <ScopeContext key={tab.id} value={tab}>
          <FileTab tab={tab} isShown={tab === shown} />
        </ScopeContext>
      ))}
    </nav>
  );
}
