import { Route, Zap } from 'lucide-react';
import type { ReactElement } from 'react';
import { benchShot, useBench } from '../../scope/bench.ts';
import { clipLabel } from '../../scope/model.ts';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { ResetCameraButton } from '../../views/stage/ResetCameraButton.tsx';
import { AidButtons } from '../../views/stage/model/AidButtons.tsx';
import { ModelViewport } from '../../views/stage/model/ModelViewport.tsx';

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
    isMixing
      ? layers
          .flatMap((layer) => layer?.clip ?? [])
          .map(clipLabel)
          .join(' + ')
      : clipLabel(clip ?? ''),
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
