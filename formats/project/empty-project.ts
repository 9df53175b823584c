/** Apart from the schema, so that a file with no project opens without loading a validator. */
export const EMPTY_PROJECT = {
  format: 'segue-project',
  version: 1,
  states: {},
  actions: {},
  clips: {},
} as const;

/** Each kind of project has the oldest version that can hold it, so that more releases open it. An SCP's is 1. */
export const PET_PROJECT_VERSION = 2;
export const MODEL_PROJECT_VERSION = 3;
