import type { Problem } from '../../engine/checks/problem.ts';
import type { Skeleton, Surface } from '../../runtime/clips/model.ts';

/** A model file, whatever its format. */
export interface LoadedModel {
  skeleton: Skeleton;
  surface: Surface;
  /** What the target runtime would refuse, and what was read only in part. */
  findings: Problem[];
  /** Why the clips are incomplete, where they are. */
  gap: string | null;
  /** The other files that were read or are missing, relative to the model's folder. */
  resources: string[];
}

/** Reads a file by its path from the model's folder. A link may still lead outside. */
export type ReadResource = (path: string) => Promise<Uint8Array | 'missing' | 'outside'>;
