import { useEffect, useState } from 'react';
import { attempt } from '../notices.ts';
import { Lane, type Job } from './lane.ts';

/**
 * Runs a memoised job in a worker of the component's own, after `waitMilliseconds` with no other.
 * The last result stays until the next is in.
 */
export function useJob<Result>(job: Job<Result> | null, waitMilliseconds = 0): Result | null {
  const [lane] = useState(() => new Lane());
  const [result, setResult] = useState<Result | null>(null);
  useEffect(() => () => lane.stop(), [lane]);
  useEffect(() => {
    if (!job) return;
    const run = async (): Promise<void> => {
      const value = await lane.run(job);
      if (value !== null) setResult(value);
    };
    const timer = setTimeout(() => void attempt(run, lane), waitMilliseconds);
    return () => clearTimeout(timer);
  }, [lane, job, waitMilliseconds]);
  return job ? result : null;
}
