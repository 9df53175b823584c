import { CircleAlert, TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { isBlockbenchName } from '../../../formats/file-names.ts';
import { count } from '../../../runtime/common/prose.ts';
import type { ExportFile } from '../../../targets/exporter.ts';
import type { ExportPreview, Review } from './preview.ts';

/** The browser takes seconds to lay out more. */
const MOST_CHARACTERS_SHOWN = 100_000;

/** A game's copy of the Godot addon, whose many files would hide the creature's own. */
const ADDON_FOLDER = 'addons/segue/';

const FATES: Record<Review['files'][number]['fate'], [text: string, look: string]> = {
  new: ['new', 'added'],
  unchanged: ['unchanged', ''],
  replaced: ['updated', 'overridden'],
  merged: ['keeps your changes', 'overridden'],
  'in the way': ['in the way', 'error'],
};

function FilePreview({ name, text, isBase64 }: ExportFile): ReactElement {
  if (isBase64)
    return (
      <p className="muted">
        {count(Math.floor((text.replace(/=+$/, '').length * 3) / 4), 'byte')}. Your own files are
        not changed.
      </p>
    );
  if (name.endsWith('.svg'))
    return (
      <img
        className="well code export-preview"
        alt="File preview"
        src={`data:image/svg+xml,${encodeURIComponent(text)}`}
      />
    );
  if (isBlockbenchName(name))
    return (
      <p className="muted">
        A copy of your model on which the pet looks as the preview does. Only its animations differ.
        Go on editing your own, and export again.
      </p>
    );
  return (
    <pre className="well code export-preview" tabIndex={0} aria-label="File preview">
      {text.length > MOST_CHARACTERS_SHOWN ? `${text.slice(0, MOST_CHARACTERS_SHOWN)}\n…` : text}
    </pre>
  );
}

/** An export's problems, its files with what becomes of each, and one of them to read. */
export function ExportFiles({ preview }: { preview: ExportPreview }): ReactElement {
  const { files, notes, review } = preview;
  const [chosen, setChosen] = useState(0);
  const shown = Math.min(chosen, files.length - 1);
  const inTheWay = files.flatMap(({ name }, index) => {
    const outcome = review?.files[index];
    return outcome?.fate === 'in the way' ? `${name}: ${outcome.reason}.` : [];
  });
  const errors = [...preview.errors, ...inTheWay];
  const file = files[shown];
  const [showsAddon, setShowsAddon] = useState(false);
  const isFolded = files.map(
    ({ name }, index) =>
      !showsAddon && name.startsWith(ADDON_FOLDER) && review?.files[index]?.fate !== 'in the way',
  );
  const foldedCount = isFolded.filter(Boolean).length;
  return (
    <>
      {errors.length + notes.length > 0 && (
        <ul className="export-notes" aria-label="Problems of this export">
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
      <div className="row wrap export-files">
        {files.map(({ name }, index) => {
          if (isFolded[index]) return null;
          const outcome = review?.files[index];
          const [text, look] = outcome ? FATES[outcome.fate] : [];
          return (
            <button
              key={name}
              type="button"
              className="chip row"
              title={outcome?.path}
              aria-pressed={index === shown}
              onClick={() => setChosen(index)}
            >
              <span className="mono">{name}</span>
              {text && <span className={`badge ${look}`}>{text}</span>}
            </button>
          );
        })}
        {foldedCount > 0 && (
          <button type="button" className="chip row" onClick={() => setShowsAddon(true)}>
            <span className="mono">{ADDON_FOLDER}</span>
            <span className="muted">{count(foldedCount, 'file')}</span>
          </button>
        )}
      </div>
      {file && <FilePreview {...file} text={review?.files[shown]?.mergedText ?? file.text} />}
    </>
  );
}
