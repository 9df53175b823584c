import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { count } from '../../engine/prose.ts';
import { baseName } from '../../formats/project/file-names.ts';
import type { TextFile } from '../../formats/text.ts';
import { answer, api } from '../api.ts';
import { notify } from '../state/notices.ts';
import { showDialog, whileBusy } from '../state/view.ts';
import { ask } from '../ui/ask.tsx';
import { Modal } from '../ui/Modal.tsx';
import { currentFile } from './file.ts';
import './files.css';
import { pickPath, resolvePath } from './pick.tsx';
import { reloadChanged } from './reload-changed.ts';

export interface ExportPreview {
  title: string;
  /** Where the files go, and what to do next. */
  advice: ReactNode;
  files: readonly TextFile[];
  /** What the target would refuse. */
  errors: readonly string[];
  /** What the files cannot carry. */
  notes: readonly string[];
  /** Gives the files their places in the chosen folder. Null if the user backs out. */
  place?: (folder: string, files: readonly TextFile[]) => Promise<readonly TextFile[] | null>;
}

/** A `place` for files that people also edit by hand. */
export async function askingToReplace(
  folder: string,
  files: readonly TextFile[],
): Promise<readonly TextFile[] | null> {
  for (const { name } of files) {
    const { kind } = await answer(api.files.resolve.$post({ json: { folder, name } }));
    const question =
      'This folder has a file of that name. If you replace it, it is kept in History.';
    if (kind === 'file' && !(await ask(`Replace ${name}?`, question, ['Replace It']))) return null;
  }
  return files;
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

/** The exported file that would land on the open model's own sidecar. */
async function clashIn(
  folder: string,
  files: readonly TextFile[],
): Promise<{ name: string; exists: boolean } | null> {
  const file = currentFile();
  if (!file?.modelPath) return null;
  const own = baseName(file.path);
  const name = files.find((one) => one.name.toLowerCase() === own.toLowerCase())?.name;
  const { path, kind } = await resolvePath(folder, own);
  return name && path === file.path ? { name, exists: kind === 'file' } : null;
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
  const placed =
    folder && (preview.place ? await preview.place(folder, preview.files) : preview.files);
  if (!folder || !placed) return;
  const clash = await clashIn(folder, preview.files);
  const choice = clash?.exists
    ? await ask(
        'Replace the sidecar that you are editing?',
        `${clash.name} in this folder is the one that Save writes. The export is plain JSON, without its comments. If you replace it, it is kept in History.`,
        ['Replace It', 'Keep It'],
      )
    : 'Replace It';
  if (choice === null) return;
  const files = placed.filter(({ name }) => choice === 'Replace It' || name !== clash?.name);
  if (files.length === 0) return notify('Nothing was exported.');
  const json = { folder, files };
  const paths = await whileBusy('Exporting…', () =>
    answer(api.files['export-all'].$post({ json })),
  );
  if (clash && choice === 'Replace It') await reloadChanged({ onlySidecar: true });
  notify(`Wrote ${count(paths.length, 'file')} to ${folder}.`);
}
