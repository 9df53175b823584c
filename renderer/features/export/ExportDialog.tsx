import { useEffect, useState, type ReactElement } from 'react';
import { EXPORTERS } from '../../../targets/exporters.ts';
import { useDocument } from '../../scope/document.ts';
import { isDirty, type OpenFile } from '../../scope/file.ts';
import { Check, Field } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { ExportFiles } from './ExportFiles.tsx';
import { OptionField } from './OptionField.tsx';
import { canExport } from './export-commands.ts';
import './export.css';
import { obstaclesIn, previewExport, type ExportChoice, type ExportPreview } from './preview.ts';
import { rememberedChoice } from './remembered.ts';

const TYPING_PAUSE_MILLISECONDS = 200;

/** With `preview`, the user has said to export what it shows. Without, they want another folder. */
export interface ExportAnswer {
  choice: ExportChoice;
  preview?: ExportPreview;
}

interface Props {
  file: OpenFile;
  first: ExportChoice;
  close: (answer: ExportAnswer | null) => void;
}

function advice({ exporter }: ExportChoice, preview: ExportPreview | undefined): string {
  if (preview?.errors.length) return 'Nothing can be exported until these errors are mended.';
  if (preview && obstaclesIn(preview).length > 0)
    return 'Choose another name or folder, or replace what is in the way. History keeps what you replace.';
  return preview?.review?.own.length && isDirty()
    ? 'These are the open document’s own files, so exporting here saves it too.'
    : exporter.advice;
}

export function ExportDialog({ file, first, close }: Props): ReactElement {
  const document = useDocument();
  const [choice, setChoice] = useState(first);
  const [made, setMade] = useState<{ choice: ExportChoice; preview: ExportPreview }>();
  useEffect(() => {
    let isWanted = true;
    const make = async (): Promise<void> => {
      const preview = await previewExport(file, choice);
      if (isWanted) setMade({ choice, preview });
    };
    const timer = setTimeout(() => void make(), choice === first ? 0 : TYPING_PAUSE_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [file, first, choice, document]);

  const { exporter, options, folder } = choice;
  const preview = made?.choice.exporter === exporter ? made.preview : undefined;
  const isReady = made?.choice === choice && preview?.errors.length === 0;
  const isBlocked = preview !== undefined && obstaclesIn(preview).length > 0;
  // As when another program keeps one of the folder's files to itself.
  const isUnreviewed = folder !== null && preview?.review === null;
  const offered = EXPORTERS.filter(canExport);
  const go = (): void => close({ choice, ...(preview && { preview }) });
  return (
    <Modal
      title={`Export ${exporter.title}`}
      width={820}
      submitLabel={folder === null ? 'Export…' : 'Export'}
      canSubmit={isReady && !isBlocked}
      onCancel={() => close(null)}
      onSubmit={go}
      otherButtons={
        isBlocked ? (
          <button type="button" className="button" disabled={!isReady} onClick={go}>
            Replace and Export
          </button>
        ) : (
          isUnreviewed && (
            <button type="button" className="button" onClick={() => setChoice({ ...choice })}>
              Try Again
            </button>
          )
        )
      }
    >
      <div className="stack export-options">
        {offered.length > 1 && (
          <Field label="What">
            <Segmented
              label="What to export"
              value={exporter.id}
              options={offered.map(({ id, title, help }) => ({
                value: id,
                label: title,
                hint: help,
              }))}
              onChange={(id) =>
                setChoice(rememberedChoice(file, offered.find((one) => one.id === id) ?? exporter))
              }
            />
          </Field>
        )}
        {exporter.options
          .filter(({ takes }) => takes.includes(document.kind))
          .map((option) => (
            <OptionField
              key={option.key}
              option={option}
              value={options[option.key]}
              onChange={(value) =>
                setChoice({ ...choice, options: { ...options, [option.key]: value } })
              }
            />
          ))}
        <Field label="Folder">
          <span className={`grow clip ${folder ? 'mono' : 'muted'}`} data-testid="export-folder">
            {preview?.review?.folder ?? folder ?? 'None chosen yet'}
          </span>
          <button type="button" className="button" onClick={() => close({ choice })}>
            Choose…
          </button>
          <Check
            label="Again on each save"
            hint="Export to this folder whenever the document is saved"
            checked={choice.onSave}
            onChange={(onSave) => setChoice({ ...choice, onSave })}
          />
        </Field>
      </div>
      <p className="muted">{advice(choice, preview)}</p>
      {preview ? (
        <ExportFiles preview={preview} />
      ) : (
        <p className="empty export-preview">Making the files…</p>
      )}
    </Modal>
  );
}
