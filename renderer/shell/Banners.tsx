import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { lacksSidecar, subjectOf } from '../../documents/paths.ts';
import { lacksParent } from '../../engine/controller/document.ts';
import { baseName } from '../../formats/file-names.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { compareWithPath } from '../files/compare-files.ts';
import { addGameFolder } from '../features/game/commands.tsx';
import { useBrowserStore } from '../files/browser-store.ts';
import { chooseSpecies } from '../files/companions.ts';
import { downloadEdits } from '../files/download.ts';
import { currentFiling } from '../files/filing.ts';
import { reopen } from '../files/open.ts';
import { dropRecovery, restoreRecovery } from '../files/recovery.ts';
import { useConnection } from '../scope/api.ts';
import { can, useDocumentStore, useOfGraphs } from '../scope/document.ts';
import { isDirty, useFile } from '../scope/file.ts';
import { useModel } from '../scope/model.ts';
import { attempt } from '../scope/notices.ts';
import { useSession } from '../scope/session.ts';
import { useView } from '../scope/view.ts';

function Banner({
  text,
  choices,
  isError,
}: {
  text: string;
  choices: Record<string, () => unknown>;
  isError?: boolean;
}): ReactElement {
  return (
    <div className={isError ? 'banner error' : 'banner'} role={isError ? 'alert' : 'status'}>
      <TriangleAlert className={isError ? 'error-text' : 'warning-text'} />
      <span>{text}</span>
      {Object.entries(choices).map(([label, run]) => (
        <button key={label} className="button small" onClick={() => void attempt(run, label)}>
          {label}
        </button>
      ))}
    </div>
  );
}

function LostConnection(): ReactElement | null {
  const isLost = useConnection((connection) => connection.isLost);
  const refused = useBrowserStore((store) => store.refused);
  const isFull = useFile(({ file }) => refused.includes(file?.id ?? ''));
  const hasEdits = useDocumentStore((state) => isDirty(state));
  if (!isLost) return null;
  const kept = isFull
    ? 'Your edits are too large for this browser to keep, so download them before you close it.'
    : 'Your edits are kept in this browser.';
  const elsewhere =
    refused.length > Number(isFull)
      ? ' Another tab’s edits are too large for this browser to keep: download them there.'
      : '';
  return (
    <Banner
      isError
      text={`Segue has stopped, so nothing can be saved. Start it again and open its address in this browser, and this window carries on. ${hasEdits ? kept : ''}${elsewhere}`}
      choices={hasEdits ? { 'Download My Edits': downloadEdits } : {}}
    />
  );
}

const MOST_RECOVERIES = 3;

export function Banners(): ReactElement {
  const { file, changedOnDisk } = useFile();
  const recoveries = useSession((session) => session.recoveries);
  const modelFault = useModel((state) => state.fault);
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
  const needsSpecies = useOfGraphs((document) => lacksParent(document));
  return (
    <>
      <LostConnection />
      {recoveries.slice(0, MOST_RECOVERIES).map(({ id, path, editedAt }) => (
        <Banner
          key={id}
          text={`${labelOfPath(path)} has unsaved edits from ${new Date(editedAt).toLocaleString()}.`}
          choices={{ Restore: () => restoreRecovery(id), Discard: () => dropRecovery(id) }}
        />
      ))}
      {file && changedOnDisk && (
        <Banner
          text={`${labelOfPath(changedOnDisk)} has changed on disk.`}
          choices={{
            Reload: () => currentFiling().reload(),
            ...(can('controller') && {
              Compare: () => compareWithPath(subjectOf(file)),
            }),
          }}
        />
      )}
      {file?.hasBrokenProject && (
        <Banner
          text={`This file is open without ${baseName(file.projectPath)}, which cannot be read.`}
          choices={{ 'Try Again': reopen }}
        />
      )}
      {modelFault && (
        <Banner
          text={`The model could not be reloaded, so its last version is shown. ${modelFault}`}
          choices={{}}
        />
      )}
      {file && lacksSidecar(file) && isOnBench && (
        <Banner
          text={`This model has no ${baseName(file.path)} yet. The loop flags are proposed from the clips’ names and poses; Save creates the file.`}
          choices={{}}
        />
      )}
      {file && needsSpecies && (
        <Banner
          text="This looks like a breed: it has no action 0. Its routes, frames and most of what it calls are in its species."
          choices={{ 'Add game folder…': addGameFolder, 'Choose species…': chooseSpecies }}
        />
      )}
    </>
  );
}
