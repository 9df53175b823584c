/** Apart from the schema, so that a file with no project opens without loading a validator. */
export const EMPTY_PROJECT = {
  format: 'segue-project',
  version: 1,
  states: {},
  actions: {},
  clips: {},
} as const;
