import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { count } from '../../engine/prose.ts';
import type { TextFile } from '../../formats/text.ts';
import { answer, api } from '../api.ts';
import { notify } from '../state/notices.ts';
import { showDialog, whileBusy } from '../state/view.ts';
import { Modal } from '../ui/Modal.tsx';
import './files.css';
import { pickPath } from './pick.tsx';

export interface ExportPreview {
  title: string;
  /** Where the files go, and what to do next. */
  advice: ReactNode;
  files: readonly TextFile[];
  /** What the target would refuse. */
  errors: readonly string[];
  /** What the files cannot carry. */
  notes: readonly string[];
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
  const json = { folder, files: [...preview.files] };
  const paths = await whileBusy('Exporting…', () =>
    answer(api.files['export-all'].$post({ json })),
  );
  notify(`Wrote ${count(paths.length, 'file')} to ${folder}.`);
}
