import { useMemo, useState, type ReactElement } from 'react';
import { graphsOf } from '../../../documents/kinds.ts';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { EditError } from '../../../engine/errors.ts';
import { makePatch } from '../../../targets/patch/make.ts';
import { PATCH_EXTENSION, writePatch } from '../../../targets/patch/patch.ts';
import { compareWithFile } from '../../files/compare-files.ts';
import { graphsAsOpened, useBaseline } from '../../scope/baseline.ts';
import { showDialog } from '../../scope/dialog.ts';
import { currentGraphs, useDocumentStore, useGraphs } from '../../scope/document.ts';
import { Field, TextInput } from '../../ui/Field.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Select } from '../../ui/Select.tsx';
import './share.css';
import { saveSharedFile } from './shared-files.ts';

interface Draft {
  title: string;
  notes: string;
  since: string;
}

/** What a patch can start from, the likeliest first. */
function baselines(): Map<string, ControllerDocument> {
  const [{ other }, { saved }, { parent }] = [
    useBaseline.getState(),
    useDocumentStore.getState(),
    currentGraphs(),
  ];
  const all: [string, ControllerDocument | null][] = [
    [other?.title ?? '', other?.document ?? null],
    ['The file as it was opened', graphsAsOpened()],
    ['The file as it was last saved', saved && graphsOf(saved)],
  ];
  return new Map(
    all.flatMap(([title, document]) =>
      document ? [[title, { ...document, parent }] as const] : [],
    ),
  );
}

type Answer = { draft: Draft; bytes: Uint8Array | null };

function ExportPatch({
  initial,
  close,
}: {
  initial: Draft;
  close: (answer: Answer | null) => void;
}): ReactElement {
  const document = useGraphs();
  const [draft, setDraft] = useState(initial);
  const [starts] = useState(baselines);
  const made = useMemo((): Uint8Array | string => {
    try {
      return writePatch(
        makePatch(
          starts.get(draft.since) ?? document,
          document,
          draft.title.trim() || 'Untitled',
          draft.notes.trim() || undefined,
        ),
      );
    } catch (error) {
      if (error instanceof EditError) return error.message;
      throw error;
    }
  }, [starts, draft, document]);
  return (
    <Modal
      title="Export patch"
      width={560}
      submitLabel="Export…"
      canSubmit={typeof made !== 'string'}
      onCancel={() => close(null)}
      onSubmit={() => typeof made !== 'string' && close({ draft, bytes: made })}
    >
      <p className="muted">
        A patch holds only what you added or changed, so that you can pass it on without the game’s
        scripts.
      </p>
      <Field as="label" label="Title">
        <TextInput
          value={draft.title}
          placeholder="Untitled"
          onChange={(title) => setDraft({ ...draft, title })}
        />
      </Field>
      <Field as="label" label="Notes">
        <textarea
          rows={2}
          value={draft.notes}
          onChange={({ target }) => setDraft({ ...draft, notes: target.value })}
        />
      </Field>
      <Field label="Since">
        <Select
          label="Since"
          className="grow"
          value={draft.since}
          options={[...starts.keys()]}
          onChange={(since) => setDraft({ ...draft, since })}
        />
        <button type="button" className="button" onClick={() => close({ draft, bytes: null })}>
          Another file…
        </button>
      </Field>
      {typeof made === 'string' ? (
        <p role="alert">
          {made} For work from an earlier day, choose the untouched file, or first compare with a
          version in History.
        </p>
      ) : (
        <pre className="share-list mono" tabIndex={0} aria-label="The patch">
          {new TextDecoder().decode(made)}
        </pre>
      )}
    </Modal>
  );
}

export async function showExportPatch(typed = { title: '', notes: '' }): Promise<void> {
  const [since = ''] = baselines().keys();
  const answer = await showDialog<Answer>((close) => (
    <ExportPatch initial={{ ...typed, since }} close={close} />
  ));
  if (!answer) return;
  if (answer.bytes)
    return saveSharedFile('Export patch', answer.draft.title, PATCH_EXTENSION, answer.bytes);
  await compareWithFile();
  await showExportPatch(answer.draft);
}
