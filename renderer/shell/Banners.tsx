import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { lacksParent } from '../../engine/controller/document.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { baseName } from '../../formats/project/file-names.ts';
import { compareWithPath } from '../changes/baseline.ts';
import { lacksSidecar, pathToReopen, useFile } from '../files/file.ts';
import { chooseSpecies } from '../files/open.ts';
import { dropRecovery, restoreRecovery } from '../files/recovery.ts';
import { reloadChanged } from '../files/reload-changed.ts';
import { addGameFolder } from '../game/commands.tsx';
import { useDocumentStore } from '../state/document.ts';
import { useModel } from '../state/model.ts';
import { attempt } from '../state/notices.ts';
import { useSession } from '../state/session.ts';
import { useView } from '../state/view.ts';

function Banner({
  text,
  choices,
}: {
  text: string;
  choices: Record<string, () => unknown>;
}): ReactElement {
  return (
    <div className="banner" role="status">
      <TriangleAlert className="warning-text" />
      <span>{text}</span>
      {Object.entries(choices).map(([label, run]) => (
        <button key={label} className="button small" onClick={() => void attempt(run)}>
          {label}
        </button>
      ))}
    </div>
  );
}

const MOST_RECOVERIES = 3;

export function Banners(): ReactElement {
  const { file, changedOnDisk } = useFile();
  const recoveries = useSession((session) => session.recoveries);
  const modelFault = useModel((state) => state.fault);
  const isOnBench = useView(({ workspace }) => workspace === 'clips');
  const needsSpecies = useDocumentStore(({ document }) => lacksParent(document));
  return (
    <>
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
            Reload: () => reloadChanged(),
            ...(!file.pet && {
              Compare: () => compareWithPath(file.modelPath ? pathToReopen(file) : file.path),
            }),
          }}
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
