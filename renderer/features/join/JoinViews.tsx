import { useEffect, useMemo, useRef, type ReactElement } from 'react';
import { JOIN_MARGIN, JoinStage } from '../../../engine/clips/join-stage.ts';
import type { JoinTrial } from '../../../engine/clips/measure-join.ts';
import { describeMismatch, severityOf } from '../../../engine/controller/joins.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { AT_ORIGIN } from '../../../runtime/clips/entity.ts';
import type { Shot } from '../../scope/shot.ts';
import { onEachFrame } from '../../ui/frame-clock.ts';
import { OnStage } from '../../views/stage/OnStage.tsx';
import { ModelViewport } from '../../views/stage/model/ModelViewport.tsx';

export interface Side {
  title: string;
  trial: JoinTrial;
}

interface Props {
  set: ClipSet;
  sides: readonly Side[];
  speed: number;
}

/** Loops a join on the stage, or two side by side on one clock. */
export function JoinViews({ set, sides, speed }: Props): ReactElement {
  const clock = useRef(0);
  useEffect(() => onEachFrame((seconds) => (clock.current += seconds * speed)), [speed]);
  const shots = useMemo(() => {
    const length = 2 * JOIN_MARGIN + Math.max(...sides.map(({ trial }) => trial.measure.fade));
    return sides.map(({ trial }) => {
      const stage = new JoinStage(set, trial);
      return (): Shot => {
        const time = (clock.current % length) - JOIN_MARGIN;
        return {
          set,
          inputs: [stage, time],
          pose: () => stage.poseAt(time),
          stance: AT_ORIGIN,
          trail: [],
          ghosts: stage.ghosts,
          paths: stage.trails,
        };
      };
    });
  }, [set, sides]);
  return (
    <OnStage>
      {shots.map((shot, index) => {
        const { title = '', trial } = sides[index] ?? {};
        return (
          <ModelViewport key={title} label={`The join: ${title}`} shot={shot}>
            <p
              className={`viewport-caption ${trial && severityOf(trial.measure) > 1 ? 'error-text' : 'muted'}`}
            >
              {title} · {describeMismatch(trial?.measure.mismatch ?? 0)}
            </p>
          </ModelViewport>
        );
      })}
    </OnStage>
  );
}
