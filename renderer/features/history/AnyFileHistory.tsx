import type { ReactElement } from 'react';
import { baseName } from '../../../formats/file-names.ts';
import type { Version } from '../../../main/store/history.ts';
import { count } from '../../../runtime/common/prose.ts';
import { describeTime, fetchVersion } from '../../files/VersionList.tsx';
import { writeNamed } from '../../files/in-the-way.ts';
import { pickPath } from '../../files/pick.tsx';
import { answer, api } from '../../scope/api.ts';
import { showDialog } from '../../scope/dialog.ts';
import { notify } from '../../scope/notices.ts';
import { Modal } from '../../ui/Modal.tsx';

interface Props {
  path: string;
  versions: readonly Version[];
  close: (version: Version | null) => void;
}

function VersionsDialog({ path, versions, close }: Props): ReactElement {
  return (
    <Modal title={`Earlier versions of ${baseName(path)}`} width={520} onCancel={() => close(null)}>
      <div className="well file-list">
        {versions.map((version) => (
          <div key={version.id} className="list-row">
            <span className="grow">
              Until {describeTime(version)} · {count(version.size, 'byte')}
            </span>
            <button type="button" className="button small" onClick={() => close(version)}>
              Restore
            </button>
          </div>
        ))}
        {versions.length === 0 && <p className="empty">Segue has never replaced this file.</p>}
      </div>
      <p className="muted">Restoring writes the file at once, and keeps what it holds now.</p>
    </Modal>
  );
}

/** For a file that is not the open document's, such as one that an export replaced. False for Cancel. */
export async function restoreAnyFile(): Promise<boolean> {
  const title = 'Choose a file that Segue has replaced';
  const path = await pickPath({ mode: 'open', title, extensions: [] });
  if (!path) return false;
  const versions = await answer(api.store.history.list.$post({ json: { path } }));
  const chosen = await showDialog<Version>((close) => (
    <VersionsDialog path={path} versions={versions} close={close} />
  ));
  if (!chosen || !(await writeNamed(path, (await fetchVersion(chosen)).bytes))) return false;
  notify(`Restored ${baseName(path)} as it was until ${describeTime(chosen)}.`);
  return true;
}
