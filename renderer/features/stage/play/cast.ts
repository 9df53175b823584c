import type { Pet } from '../../../../engine/ballz/look/figure.ts';
import type { Footage, Glimpse } from '../../../../engine/sandbox/camera.ts';
import type { Reel } from '../../../../engine/sandbox/reel.ts';
import type { ClipSet } from '../../../../runtime/clips/clip-set.ts';
import { boundsInBlocks } from '../../../../runtime/clips/entity.ts';
import type { Surface, Vec3 } from '../../../../runtime/clips/model.ts';
import { currentGraphs } from '../../../scope/document.ts';
import { readGuests } from '../../../scope/guests.ts';
import { currentFigure } from '../../../scope/look.ts';
import { currentClips, useModel } from '../../../scope/model.ts';
import { useRun } from '../../../scope/run.ts';

/** What one kind of creature is drawn with. */
interface Body {
  set: ClipSet | null;
  surface: Surface | undefined;
  pet: Pet | null;
  canDie: boolean;
}

/** A creature at one moment of a run. */
export interface Actor extends Body {
  footage: Footage;
  glimpse: Glimpse;
  at: Vec3;
  /** How far it reaches from its middle. */
  radius: number;
}

/** A Petz creature is drawn this large, from its middle to its nose. */
export const PETZ_REACH = 0.9;

function currentBody(): Body {
  const canDie = Object.hasOwn(currentGraphs().behavior?.variables ?? {}, 'die');
  return {
    set: currentClips(),
    surface: useModel.getState().model?.surface,
    pet: currentFigure(),
    canDie,
  };
}

/** The watched one comes first. `ticks` may have a fraction. */
export function castAt(reel: Reel, ticks: number): Actor[] {
  const bodies = [currentBody(), ...readGuests(useRun.getState().scenario, currentBody)];
  const tick = Math.min(Math.floor(ticks), reel.snapshots.length - 1);
  return [reel, ...reel.others].flatMap((footage) => {
    const [body, glimpse] = [bodies[footage.kind], footage.snapshots[tick]];
    if (!body || !glimpse) return [];
    const [[x, z], [nextX, nextZ]] = [
      glimpse.creature,
      (footage.snapshots[tick + 1] ?? glimpse).creature,
    ];
    const at: Vec3 = [x + (nextX - x) * (ticks % 1), 0, z + (nextZ - z) * (ticks % 1)];
    return {
      ...body,
      footage,
      glimpse,
      at,
      radius: body.set ? boundsInBlocks(body.set).radius : PETZ_REACH,
    };
  });
}
