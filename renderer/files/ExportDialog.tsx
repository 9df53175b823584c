import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { count } from '../../engine/prose.ts';
import { baseName } from '../../formats/project/file-names.ts';
import type { TextFile } from '../../formats/text.ts';
import { answer, api } from '../api.ts';
import { notify } from '../state/notices.ts';
import { showDialog, whileBusy } from '../state/view.ts';
import { Modal } from '../ui/Modal.tsx';
import { currentFile } from './file.ts';
import './files.css';
import { pickPath, resolvePath } from './pick.tsx';
import { reloadChanged } from './reload-changed.ts';
import { confirmReplacing, placeByName, type Keepable, type Placed } from './replacing.ts';

export interface ExportPreview {
  title: string;
  /** Where the files go, and what to do next. */
  advice: ReactNode;
  files: readonly TextFile[];
  /** What the target would refuse. */
  errors: readonly string[];
  /** What the files cannot carry. */
  notes: readonly string[];
  /** Gives the files their places in the chosen folder, where their names alone do not. */
  place?: (folder: string, files: readonly TextFile[]) => Promise<readonly Placed[]>;
  keepable?: Keepable;
}

function ExportDialog({
  preview,
  close,
}: {
  preview: ExportPreview;
  close: (goes: boolean) => void;
}): ReactElement {
  const { title, advice, files, errors, notes } = preview;
  const [shown, setShown] = useState(0);
  return (
    <Modal
      title={title}
      width={820}
      submitLabel="Export…"
      canSubmit={files.length > 0}
      onCancel={() => close(false)}
      onSubmit={() => close(true)}
    >
      <p className="muted">{advice}</p>
      {errors.length + notes.length > 0 && (
        <ul className="export-notes" aria-label="Problems of this export" tabIndex={0}>
          {[...errors, ...notes].map((text, index) => (
            <li key={index}>
              {index < errors.length ? (
                <CircleAlert className="error-text" aria-label="error" />
              ) : (
                <TriangleAlert className="warning-text" aria-label="warning" />
              )}
              {text}
            </li>
          ))}
        </ul>
      )}
      <div className="row wrap">
        {files.map(({ name }, index) => (
          <button
            key={name}
            type="button"
            className="chip mono"
            aria-pressed={index === shown}
            onClick={() => setShown(index)}
          >
            {name}
          </button>
        ))}
      </div>
      <pre className="code export-preview" tabIndex={0} aria-label="File preview">
        {files[shown]?.text}
      </pre>
    </Modal>
  );
}

/** The open model's own sidecar, if this folder is where Save writes it. */
async function sidecarIn(folder: string): Promise<Keepable | undefined> {
  const file = currentFile();
  if (!file?.modelPath) return undefined;
  const own = baseName(file.path);
  if ((await resolvePath(folder, own)).path !== file.path) return undefined;
  return {
    matches: (name) => name.toLowerCase() === own.toLowerCase(),
    choices: ['Replace It', 'Keep It'],
    keeps: 'Keep It',
    warning: `${own} is the sidecar that you are editing, and the export is plain JSON, without its comments.`,
  };
}

/** Shows the files and their problems, then asks for a folder and writes them there. */
export async function offerExport(preview: ExportPreview): Promise<void> {
  if (!(await showDialog<boolean>((close) => <ExportDialog preview={preview} close={close} />)))
    return;
  const folder = await pickPath({
    mode: 'folder',
    title: 'Export into this folder',
    extensions: [],
  });
  if (!folder) return;
  const { place = placeByName, keepable } = preview;
  const sidecar = await sidecarIn(folder);
  const files = await confirmReplacing(await place(folder, preview.files), keepable ?? sidecar);
  if (!files) return;
  if (files.length === 0) return notify('Nothing was exported.');
  // While busy, the change to our own sidecar is not taken for another program's.
  const paths = await whileBusy('Exporting…', async () => {
    const json = { folder, files: files.map(({ name, text }) => ({ name, text })) };
    const written = await answer(api.files['export-all'].$post({ json }));
    if (files.some(({ name }) => sidecar?.matches(name)))
      await reloadChanged({ onlySidecar: true });
    return written;
  });
  notify(`Wrote ${count(paths.length, 'file')} to ${folder}.`);
}
