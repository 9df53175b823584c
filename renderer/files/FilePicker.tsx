import { ArrowUp, File, Folder, House } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { messageOf } from '../../engine/errors.ts';
import { baseName } from '../../formats/file-names.ts';
import type { PickRequest } from '../../main/api/host.ts';
import type { Listing } from '../../main/files/browse.ts';
import { answer, api } from '../scope/api.ts';
import { useSession } from '../scope/session.ts';
import { Check, Field, TextInput } from '../ui/Field.tsx';
import { IconButton } from '../ui/IconButton.tsx';
import { Modal } from '../ui/Modal.tsx';
import './files.css';

interface Props {
  request: PickRequest & { folder: string };
  close: (path: string | null) => void;
}

export function FilePicker({ request, close }: Props): ReactElement {
  const homeFolder = useSession((session) => session.homeFolder);
  const [folder, setFolder] = useState(request.folder);
  const [listing, setListing] = useState<Listing | null>(null);
  const [name, setName] = useState(request.suggestedName ?? '');
  const [fault, setFault] = useState('');
  const [toReplace, setToReplace] = useState<string | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const isSaving = request.mode === 'save';
  const wantsFolder = request.mode === 'folder';
  const isWanted = (file: string): boolean =>
    (request.mode === 'open' && (showsAll || request.extensions.length === 0)) ||
    request.extensions.some((extension) => file.toLowerCase().endsWith(`.${extension}`));
  const showFault = (error: unknown): void => setFault(messageOf(error));

  useEffect(() => {
    answer(api.files.list.$post({ json: { path: folder } })).then(setListing, showFault);
  }, [folder]);

  function change(next: { folder?: string; name?: string }): void {
    setFolder(next.folder ?? folder);
    setName(next.name ?? name);
    setFault('');
    setToReplace(null);
  }

  async function submit(typed: string): Promise<void> {
    const { path, kind } = await answer(api.files.resolve.$post({ json: { folder, name: typed } }));
    if (wantsFolder) return kind === 'file' ? setFault(`${path} is a file`) : close(path);
    if (kind === 'folder') return change({ folder: path, name: request.suggestedName ?? '' });
    if (!isSaving) return kind === 'file' ? close(path) : setFault(`${path}: no such file`);
    if (!isWanted(path))
      return submit(`${path.replace(/\.segue\.json$/i, '')}.${request.extensions[0]}`);
    if (kind === 'file' && toReplace !== path) return setToReplace(path);
    close(path);
  }

  const entries = listing?.entries.filter((entry) => entry.isFolder || isWanted(entry.name));
  return (
    <Modal
      title={request.title}
      onCancel={() => close(null)}
      onSubmit={() => void submit(name.trim().replace(/^"(.*)"$/, '$1')).catch(showFault)}
      submitLabel={toReplace ? 'Replace' : isSaving ? 'Save' : wantsFolder ? 'Choose' : 'Open'}
      canSubmit={wantsFolder || name.trim() !== ''}
      width={620}
    >
      <div className="row">
        <IconButton
          icon={ArrowUp}
          label="Folder above"
          disabled={!listing?.above}
          onClick={() => change({ folder: listing?.above ?? folder })}
        />
        <IconButton
          icon={House}
          label="Home folder"
          onClick={() => change({ folder: homeFolder })}
        />
        <span className="grow mono muted clip">{listing?.folder ?? folder}</span>
        {request.mode === 'open' && request.extensions.length > 0 && (
          <Check
            className="all-files"
            label="All files"
            checked={showsAll}
            onChange={setShowsAll}
          />
        )}
      </div>
      <div className="well file-list">
        {entries?.map((entry) => (
          <button
            type="button"
            key={entry.name}
            className="list-row"
            aria-pressed={entry.name === name}
            onClick={() => change(entry.isFolder ? { folder: entry.path } : { name: entry.name })}
            onDoubleClick={() => void (entry.isFolder || submit(entry.name).catch(showFault))}
          >
            {entry.isFolder ? <Folder className="folder-icon" /> : <File />}
            <span className="clip">{entry.name}</span>
          </button>
        ))}
        {entries?.length === 0 && (
          <p className="empty">
            {wantsFolder
              ? 'No folders here.'
              : request.extensions.length > 3 || request.extensions.length === 0
                ? 'Nothing to open here.'
                : `No .${request.extensions.join(' or .')} files here.`}
          </p>
        )}
      </div>
      <Field as="label" label="Name or path">
        <TextInput
          autoFocus
          value={name}
          placeholder={wantsFolder ? 'Empty for this folder' : undefined}

          onChange={(name) => change({ name })}
        />
      </Field>
      {fault && (
        <p className="error-text" role="alert">
          {fault}
        </p>
      )}
      {toReplace && (
        <p className="warning-text" role="alert">
          {baseName(toReplace)} exists. If you replace it, it is kept in History.
        </p>
      )}
    </Modal>
  );
}
