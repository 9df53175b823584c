import { useMemo } from 'react';
import type { Controller } from '../../../runtime/controller/model.ts';
import { usePreview } from '../../scope/preview.ts';
import type { Job } from '../../scope/workers/lane.ts';
import { useJob } from '../../scope/workers/use-job.ts';

/** The chance that a push from the preview's state plays `target`; null until it is known. */
export function useChance(
  controller: Controller,
  push: number,
  target: number | null,
): number | null {
  const from = usePreview((scene) => scene.from);
  const rule = usePreview((scene) => scene.rule);
  const job = useMemo(
    (): Job<number> | null =>
      target === null
        ? null
        : (jobs, send) => jobs.chance(send.controller(controller), rule, from, push, target),
    [controller, rule, from, push, target],
  );
  return useJob(job);
}
