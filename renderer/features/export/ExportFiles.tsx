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

function FateBadge({ fate }: { fate: keyof typeof FATES | undefined }): ReactElement | null {
  if (!fate) return null;
  const [text, look] = FATES[fate];
  return <span className={`badge ${look}`}>{text}</span>;
}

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
  const [showsAddon, setShowsAddon] = useState(false);
  const entries = files.map(({ name }, index) => ({ name, index, outcome: review?.files[index] }));
  const inTheWay = entries.flatMap(({ name, outcome }) =>
    outcome?.fate === 'in the way' ? `${name}: ${outcome.reason}.` : [],
  );
  const errors = [...preview.errors, ...inTheWay];
  const file = files[shown];
  const addon = entries.filter(
    ({ name, outcome }) => name.startsWith(ADDON_FOLDER) && outcome?.fate !== 'in the way',
  );
  const addonFates = new Set(addon.flatMap(({ outcome }) => outcome?.fate ?? []));
  const chipOf = ({ name, index, outcome }: (typeof entries)[number]): ReactElement => (
    <button
      key={index}
      type="button"
      className="chip row"
      title={outcome?.path}
      aria-pressed={index === shown}
      onClick={() => setChosen(index)}
    >
      <span className="mono">{name}</span>
      <FateBadge fate={outcome?.fate} />
    </button>
  );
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
        {entries.filter((entry) => !addon.includes(entry)).map(chipOf)}
        {addon.length > 0 && (
          <button
            type="button"
            className="chip row"
            aria-expanded={showsAddon}
            onClick={() => setShowsAddon(!showsAddon)}
          >
            <span className="mono">{ADDON_FOLDER}</span>
            <span className="muted">{count(addon.length, 'file')}</span>
            <FateBadge fate={addonFates.size > 1 ? 'replaced' : [...addonFates][0]} />
          </button>
        )}
        {showsAddon && addon.map(chipOf)}
      </div>
      {file && <FilePreview {...file} text={review?.files[shown]?.mergedText ?? file.text} />}
    </>
  );
}
