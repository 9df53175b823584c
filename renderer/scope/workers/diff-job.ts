import type { ControllerDiff } from '../../../engine/controller/diff.ts';
import type { Controller } from '../../../runtime/controller/model.ts';
import type { Rule } from '../../../runtime/controller/routes.ts';
import type { Job } from './lane.ts';

export interface Difference {
  before: Controller;
  after: Controller;
  diff: ControllerDiff;
}

export function diffJob(before: Controller, after: Controller, rule: Rule): Job<Difference> {
  return async (jobs, send) => {
    const json = await jobs.diff(send.controller(before), send.controller(after), rule);
    return { before, after, diff: JSON.parse(json) as ControllerDiff };
  };
}
