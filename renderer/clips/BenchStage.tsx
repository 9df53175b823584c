import { Route, Zap } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { AidButtons } from '../stage/model/AidButtons.tsx';
import { ModelViewport } from '../stage/model/ModelViewport.tsx';
import { ResetCameraButton } from '../stage/ResetCameraButton.tsx';
import { benchShot, useBench } from './bench.ts';

function Flashes(): ReactElement {
  return (
    <div className="stage-flashes" data-testid="flashes">
      {useBench((bench) => bench.flashes).map(({ id, name }) => (
        <span key={id} className="badge added">
          <Zap />
          {name}
        </span>
      ))}
    </div>
  );
}

export function BenchStage(): ReactElement {
  const title = useBench(({ isMixing, layers, clip }) =>
    isMixing ? layers.flatMap((layer) => layer?.clip ?? []).join(' + ') : clip,
  );
  const rootMotion = useBench((bench) => bench.rootMotion);
  const isMixing = useBench((bench) => bench.isMixing);
  return (
    <section className="panel" aria-label="Stage">
      <div className="panel-bar">
        <h2>Stage</h2>
        <span className="grow clip stage-caption">{title}</span>
        {!isMixing && <CommandButton id="clips.rootMotion" icon={Route} pressed={rootMotion} />}
        <ResetCameraButton />
      </div>
      <ModelViewport label="The creature" shot={benchShot}>
        <Flashes />
        <AidButtons />
      </ModelViewport>
    </section>
  );
}
