import { useEffect, useState } from 'react';
import { attempt } from '../state/notices.ts';
import { Lane, type Job } from './lane.ts';

/** Runs a memoised job in a worker of the component's own. The last result stays until the next is in. */
export function useJob<Result>(job: Job<Result> | null): Result | null {
  const [lane] = useState(() => new Lane());
  const [result, setResult] = useState<Result | null>(null);
  useEffect(() => () => lane.stop(), [lane]);
  useEffect(() => {
    if (!job) return;
    void attempt(async () => {
      const value = await lane.run(job);
      if (value !== null) setResult(value);
    });
  }, [lane, job]);
  return job ? result : null;
}
