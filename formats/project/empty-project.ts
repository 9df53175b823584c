/** Apart from the schema, so that a file with no project opens without loading a validator. */
export const EMPTY_PROJECT = {
  format: 'segue-project',
  version: 1,
  states: {},
  actions: {},
  clips: {},
} as const;

/** Only a model's project needs it. An SCP's stays at version 1, which every release opens. */
export const MODEL_PROJECT_VERSION = 2;
