import { Sparkles, Sun } from 'lucide-react';
import type { ReactElement } from 'react';
import { NOTHING_SHOWING } from '../../../targets/fmm/simulation/animation.ts';
import { petReportIn } from '../../../targets/fmm/simulation/brain.ts';
import type { Showing } from '../../../targets/fmm/simulation/showing.ts';
import { useModel } from '../../scope/model.ts';
import { usePetModel } from '../../scope/pet-model.ts';
import { usePlayback } from '../../scope/playback.ts';
import { asReel, useSnapshot } from '../../scope/run.ts';
import { ResetCameraButton } from '../../views/stage/ResetCameraButton.tsx';
import { ModelViewport } from '../../views/stage/model/ModelViewport.tsx';
import { playheadShot } from '../../views/stage/model/performance-shot.ts';

const FLASH_TICKS = 24;

function Effects(): ReactElement {
  const glow = useSnapshot((snapshot) => petReportIn(snapshot)?.glow ?? null);
  const recent = usePlayback(({ performance, tick, offset }) => {
    const names = (asReel(performance)?.log ?? [])
      .filter((entry) => entry.type === 'effect')
      .filter((entry) => entry.tick <= offset + tick && entry.tick > offset + tick - FLASH_TICKS)
      .map(({ name }) => name);
    return [...new Set(names)].slice(-4).join('\n');
  });
  return (
    <div className={`stage-flashes${glow ? ' is-glowing' : ''}`}>
      {glow !== null && (
        <span className="badge warning">
          <Sun /> light {glow}
        </span>
      )}
      {recent
        .split('\n')
        .filter(Boolean)
        .map((name) => (
          <span key={name} className="badge added">
            <Sparkles /> {name}
          </span>
        ))}
    </div>
  );
}

function NoModel(): ReactElement {
  const { name, path, fault } = usePetModel();
  return (
    <div className="viewport">
      <p className={`empty${fault ? ' error-text' : ''}`}>
        {fault ??
          (path
            ? 'Loading the model…'
            : `No ${name}.bbmodel is beside the species, so the pet shows only in the sandbox.`)}
      </p>
      <Effects />
    </div>
  );
}

function describeLayers({ base, action, isGone }: Showing = NOTHING_SHOWING): string {
  if (isGone) return 'removed after death';
  if (!action || !base) return action?.name ?? base ?? '';
  return `${action.name} ${action.overrides ? 'over' : 'added to'} ${base}`;
}

export function PetStage(): ReactElement {
  const hasModel = useModel(({ model }) => model !== null);
  const layers = useSnapshot((snapshot) => describeLayers(petReportIn(snapshot)?.showing));
  const height = useSnapshot((snapshot) => Number((petReportIn(snapshot)?.height ?? 0).toFixed(1)));
  return (
    <section className="panel pet-stage" aria-label="Stage">
      <div className="panel-bar">
        <h2>Stage</h2>
        <span className="mono muted clip grow" data-testid="stage-frame">
          {layers}
        </span>
        {height !== 0 && (
          <span className="muted">
            {Math.abs(height).toFixed(1)} {height > 0 ? 'above the ground' : 'under water'}
          </span>
        )}
        <ResetCameraButton />
      </div>
      {hasModel ? (
        <ModelViewport label="The creature" shot={playheadShot}>
          <Effects />
        </ModelViewport>
      ) : (
        <NoModel />
      )}
    </section>
  );
}
