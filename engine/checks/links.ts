import { shapeOf, type Controller } from '../../runtime/controller/model.ts';
import type { Script } from '../../runtime/controller/steps.ts';
import { CROSS_FADE_SECONDS, withCrossFade } from '../clips/cross-fade.ts';
import { problem, type CheckContext, type Problem } from './problem.ts';

/** On a model, a new link cross-fades into the loop of the state that it leads to, if that has one. */
export function startingScripts(
  { actions }: Controller,
  from: number,
  to: number,
): Script[] | undefined {
  const step = actions
    .filter((action) => action.from === to && action.to === to)
    .flatMap((loop) => loop.scripts[0]?.steps ?? [])
    .find((candidate) => candidate.kind === 'clip' || candidate.kind === 'blend');
  return from !== to && step ? [{ steps: [withCrossFade(step, CROSS_FADE_SECONDS)] }] : undefined;
}

export function* checkEmptyLinks({ controller, names, clips }: CheckContext): Generator<Problem> {
  for (const link of clips ? controller.actions : []) {
    const { id: action, from, to, scripts } = link;
    if (shapeOf(controller, link) !== 'link' || scripts.length !== 1 || scripts[0]?.steps.length)
      continue;
    const text = `${names.action(action)} plays nothing`;
    yield startingScripts(controller, from, to)
      ? problem(
          'empty-link',
          `${text}.`,
          { action },
          { kind: 'crossFade', action, label: 'Make it a cross-fade' },
        )
      : problem('empty-link', `${text}, and ${names.state(to)} has no loop to fade into.`, {
          action,
        });
  }
}
