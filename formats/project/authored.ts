import { NO_NAMES_ON_MODEL } from '../../engine/controller/names.ts';
import { InputError } from '../../engine/errors.ts';
import type { Controller } from '../../runtime/controller/model.ts';
import { StepTally, parseScript } from '../script/parse-script.ts';
import { placeInText } from '../text.ts';
import type { Project } from './project.ts';

/** `name` is the project's, for errors. */
export function authoredController(project: Project | null, name = 'The project'): Controller {
  const {
    stateCount = 0,
    wildcard = null,
    terminal,
    start,
    actions = [],
  } = project?.authored ?? {};
  const tally = new StepTally();
  return {
    stateCount,
    neutral: null,
    wildcard,
    ...(terminal && { terminal }),
    ...(start !== undefined && { start }),
    actions: actions.map(({ flagged = false, scripts, ...action }) => ({
      ...action,
      flagged,
      scripts: scripts.map((text, index) => {
        const {
          script,
          faults: [fault],
        } = parseScript(text, NO_NAMES_ON_MODEL, tally);
        if (!fault) return script;
        const place = `action ${action.id}, script ${index}, ${placeInText(text, fault.from)}`;
        throw new InputError(name, place, fault.message);
      }),
    })),
  };
}
