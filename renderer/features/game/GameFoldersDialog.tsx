import { Folder, FolderPlus, RefreshCw, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { baseName } from '../../../formats/file-names.ts';
import type { ScanProgress } from '../../../main/files/game/scan.ts';
import { count } from '../../../runtime/common/prose.ts';
import '../../files/game.css';
import { removeGameFolder, useGameFolders } from '../../scope/game-folders.ts';
import { attempt } from '../../scope/notices.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { Modal } from '../../ui/Modal.tsx';

interface Props {
  add: () => Promise<void>;
  reindex: (path: string) => Promise<void>;
  close: () => void;
}

function Progress({ done, total, path }: ScanProgress): ReactElement {
  return (
    <div className="stack">
      <div className="row">
        <span className="grow clip">
          {total === null ? 'Listing' : 'Reading'} {baseName(path)}…
        </span>
        <span className="muted">
          {total === null
            ? count(done, 'file')
            : `${done.toLocaleString('en')} of ${count(total, 'file')}`}
        </span>
      </div>
      <progress
        className="indexing"
        aria-label="Indexing"
        {...(total !== null && { value: done, max: total })}
      />
    </div>
  );
}

export function GameFoldersDialog({ add, reindex, close }: Props): ReactElement {
  const { folders, progress, skipped, fault } = useGameFolders();
  const isBusy = progress !== null;
  return (
    <Modal title="Game folders" width={620} onCancel={close}>
      <p className="muted">
        A breed finds its species, frames, textures and sounds in these folders. Indexing changes
        nothing in them, and runs nothing.
      </p>
      <div className="well game-list" hidden={isBusy && folders.length === 0}>
        {folders.map(({ path, entries, files, indexedAt }) => (
          <div key={path} className="row game-folder" data-game-folder={baseName(path)}>
            <Folder className="folder-icon" />
            <div className="grow" title={path}>
              <div className="clip">{path}</div>
              <div className="muted">
                {count(entries, 'resource')} in {count(files, 'file')} · indexed{' '}
                {new Date(indexedAt).toLocaleString()}
              </div>
            </div>
            <IconButton
              icon={RefreshCw}
              label="Index again"
              disabled={isBusy}
              onClick={() => void attempt(() => reindex(path), `index ${path}`)}
            />
            <IconButton
              icon={X}
              label="Remove from the list"
              disabled={isBusy}
              onClick={() => void attempt(() => removeGameFolder(path), `index ${path}`)}
            />
          </div>
        ))}
        {folders.length === 0 && (
          <p className="empty">None yet. Add the folder where Petz is installed.</p>
        )}
      </div>
      {progress && <Progress {...progress} />}
      {fault && (
        <p className="error-text" role="alert">
          {fault}
        </p>
      )}
      {skipped.length > 0 && (
        <details className="skipped-files">
          <summary className="warning-text">
            {count(skipped.length, 'file')} could not be read
          </summary>
          {skipped.map((message) => (
            <p key={message} className="muted">
              {message}
            </p>
          ))}
        </details>
      )}
      <div className="row modal-buttons">
        <button
          type="button"
          className="button"
          disabled={isBusy}
          onClick={() => void attempt(add, 'add game folder')}
        >
          <FolderPlus />
          Add Folder…
        </button>
        <button type="button" className="button primary" onClick={close}>
          {isBusy ? 'Cancel' : 'Done'}
        </button>
      </div>
    </Modal>
  );
}
