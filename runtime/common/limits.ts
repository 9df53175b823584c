/** What keeps a faulty script or condition from running for ever. */
export const RUN_LIMITS = {
  /** Blocks inside blocks, and calls inside calls. */
  depth: 64,
  /** Brackets inside brackets. */
  textDepth: 200,
  traceSteps: 1_000_000,
} as const;
