import { EMPTY_PROJECT, MODEL_PROJECT_VERSION } from '../../../formats/project/empty-project.ts';
import { writeProject } from '../../../formats/project/project.ts';
import { BEHAVIOR } from './behavior.ts';
import { ACTIONS, STATES, actionId, type StateName } from './controller.ts';

const NAMES = Object.keys(STATES);

function numberOf(state: StateName | null): number {
  return state === null ? NAMES.length : NAMES.indexOf(state);
}

export function pupProject(): Uint8Array {
  return writeProject({
    ...EMPTY_PROJECT,
    version: MODEL_PROJECT_VERSION,
    model: 'pup.glb',
    entity: { default_clip: 'idle' },
    authored: {
      stateCount: NAMES.length + 1,
      wildcard: NAMES.length,
      actions: ACTIONS.map(({ from, to, script }, id) => ({
        id,
        from: numberOf(from),
        to: numberOf(to),
        flagged: from !== to || undefined,
        scripts: [script],
      })),
    },
    preview: { from: numberOf('sleep'), push: actionId('run') },
    states: Object.fromEntries(
      Object.entries(STATES).map(([name, position], state) => [state, { name, position }]),
    ),
    actions: Object.fromEntries(ACTIONS.map(({ name }, id) => [id, { name }])),
    behavior: BEHAVIOR,
  });
}
