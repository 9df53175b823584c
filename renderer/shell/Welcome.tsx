import {
  BookOpen,
  Box,
  Compass,
  FolderOpen,
  FolderPlus,
  History,
  PawPrint,
  Rat,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { isModelName, isSpeciesName } from '../../formats/file-names.ts';
import { labelOfPath } from '../../formats/pe/names.ts';
import { openPath } from '../files/open.ts';
import { folderOnDisk } from '../scope/file.ts';
import { attempt } from '../scope/notices.ts';
import { useSession } from '../scope/session.ts';
import { useView } from '../scope/view.ts';
import { CommandButton } from '../views/commands/CommandButton.tsx';

function iconOf(path: string): LucideIcon {
  return isSpeciesName(path) ? PawPrint : isModelName(path) ? Box : Rat;
}

export function Welcome(): ReactElement {
  const { samples, recentFiles, version } = useSession();
  const busy = useView((view) => view.busy);
  const open = (path: string) => (): void => void attempt(() => openPath(path));
  return (
    <main className="welcome">
      <div className="row">
        <div className="grow">
          <h1>
            Segue <span className="badge">{version}</span>
          </h1>
          <p className="muted">
            See how a creature gets from one animation to the next, and change it.
          </p>
        </div>
        <CommandButton id="help.tour" icon={Compass} text="Take the tour" />
        <CommandButton id="help.manual" icon={BookOpen} text="Manual" />
      </div>
      <div className="drop-zone">
        <p>
          {busy ??
            'Drop a model here, a Minecraft pet’s files, a Petz breed, or an SCP with its frames.'}
        </p>
        <div className="row">
          <CommandButton id="file.open" icon={FolderOpen} text="Open a file…" />
          <CommandButton id="game.add" icon={FolderPlus} text="Add game folder…" />
        </div>
      </div>
      <section>
        <h2>Samples</h2>
        {samples.map(({ title, description, path }) => {
          const Icon = iconOf(path);
          return (
            <button key={path} className="list-row sample-row" onClick={open(path)}>
              <Icon />
              <strong>{title}</strong>
              <span className="muted clip">{description}</span>
            </button>
          );
        })}
      </section>
      {recentFiles.length > 0 && (
        <section>
          <h2>Recent</h2>
          {recentFiles.map((path) => (
            <button key={path} className="list-row" title={path} onClick={open(path)}>
              <History />
              <strong>{labelOfPath(path)}</strong>
              <span className="muted clip">{folderOnDisk(path)}</span>
            </button>
          ))}
        </section>
      )}
    </main>
  );
}
