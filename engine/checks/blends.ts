import { DEFAULT_CONFIG } from '../../runtime/animal/config.ts';
import type { Behavior } from '../../runtime/behavior/model.ts';
import { entriesOf, nodeNamed } from '../../runtime/behavior/nodes.ts';
import { FIRST_SENSES } from '../../runtime/behavior/world.ts';
import { REAL_SPEED, type BlendPlace } from '../../runtime/clips/blend.ts';
import { FASTEST_RATE } from '../../runtime/clips/blending.ts';
import type { ClipSet } from '../../runtime/clips/clip-set.ts';
import { sameItems } from '../../runtime/common/collections.ts';
import { count, didYouMean } from '../../runtime/common/prose.ts';
import { findAction } from '../../runtime/controller/model.ts';
import { blendOf, bodyStepsOf, inputsOf, loopOfState } from '../../runtime/controller/playable.ts';
import {
  visitSteps,
  type BlendStep,
  type ClipStep,
  type Step,
} from '../../runtime/controller/steps.ts';
import { variableFault } from '../behavior/edits.ts';
import { groundSpeedsOf, strideOf } from '../clips/strides.ts';
import type { StepPlace } from '../controller/edits/scripts.ts';
import { shortName } from '../controller/names.ts';
import { referencesOf } from '../controller/references.ts';
import { problem, type CheckContext, type Fix, type Problem } from './problem.ts';

/** Feet that are off the ground's speed by more than this factor visibly slide. */
const SLIDING = 1.25;

function slides(speed: number, natural: number): boolean {
  return Math.max(speed / natural, natural / speed) > SLIDING;
}

function blendFault(step: BlendStep): string | null {
  const { points } = blendOf(step);
  if (points.length < step.body.filter(({ kind }) => kind !== 'comment').length)
    return 'a blend holds only clips, each with its place, as in "clip Walk at 1.2"';
  if (points.length === 0) return 'a blend needs at least one clip';
  const misfit = points.find(({ at }) => at.length !== step.inputs.length);
  if (misfit)
    return `the blend has ${count(step.inputs.length, 'input')}, so "at" needs as many numbers for "${misfit.clip}"`;
  const twin = points.find(
    ({ at }, index) => points.findIndex((other) => sameItems(other.at, at)) < index,
  );
  return twin ? `two clips of the blend are at ${twin.at.join(', ')}; move "${twin.clip}"` : null;
}

/** A model's blends, driven steps and protected actions. */
export function* checkSteering({
  document,
  controller,
  names,
  clips,
}: CheckContext): Generator<Problem> {
  if (!clips) return;
  const { behavior } = document;
  const found: Problem[] = [];
  for (const action of controller.actions) {
    const { id, scripts, protectedUntil } = action;
    const subject = names.action(id);
    scripts.forEach(({ steps }, script) => {
      const inBlend = new Set<Step>();
      visitSteps(steps, (step, path) => {
        const place = { action: id, script, path };
        if (step.kind === 'blend') for (const inner of step.body) inBlend.add(inner);
        const isStray = step.kind === 'clip' && step.point && !inBlend.has(step);
        const fault =
          step.kind === 'blend'
            ? blendFault(step)
            : isStray && '"at" is for a clip that is indented under a blend';
        if (fault) found.push(problem('bad-blend', `${subject}: ${fault}.`, place));
        if (
          step.kind === 'crossfade' &&
          action.to !== controller.wildcard &&
          !loopOfState(controller, action.to, clips)
        )
          found.push(
            problem(
              'empty-link',
              `${subject} fades into ${names.state(action.to)}, which has no loop.`,
              place,
            ),
          );
        if (step.kind === 'clip' && step.point?.pace)
          found.push(...checkPace(step, step.point, place, clips));
      });
    });
    const hasEvent = (key: string): boolean =>
      clips.find(key)?.events.some(({ name }) => name === protectedUntil) ?? false;
    const { clips: played, calls } = referencesOf(action);
    if (typeof protectedUntil === 'string' && calls.length === 0 && ![...played].some(hasEvent))
      found.push(
        problem(
          'missing-event',
          `${subject} is protected until "${protectedUntil}", which none of its clips has, so it is protected to its end.`,
          { action: id },
        ),
      );
  }
  yield* found;
  for (const name of behavior ? inputsOf(controller) : []) {
    if (
      name === REAL_SPEED ||
      Object.hasOwn({ ...behavior?.variables, ...FIRST_SENSES, fear: 0 }, name)
    )
      continue;
    const fix: Fix | undefined = variableFault(name)
      ? undefined
      : { kind: 'addVariable', name, label: 'Add it' };
    const text = `A script reads the variable "${name}", which the behavior lacks, so it counts as 0.`;
    yield problem(
      'missing-variable',
      text + didYouMean(name, Object.keys(behavior?.variables ?? {})),
      { part: { kind: 'brain' } },
      fix,
    );
  }
}

/** A new export of the model may have changed a stride since its pace was measured. */
function checkPace(
  { clip: key }: ClipStep,
  point: BlendPlace,
  step: StepPlace,
  set: ClipSet,
): Problem[] {
  const [clip, { pace = 0 }] = [set.find(key), point];
  const speed = clip && strideOf(set, clip)?.speed;
  if (!speed || !slides(pace, speed)) return [];
  const text = `The blend has "${shortName({ key })}" at a pace of ${pace}, but its feet move at ${speed}, so they slide.`;
  return [
    problem('foot-slide', text, step, {
      kind: 'setPlace',
      step,
      point: { ...point, pace: speed },
      label: `Set the pace to ${speed}`,
    }),
  ];
}

/** What moves the body, by the name that sets its speed, with the actions that show meanwhile. */
function moversOf(behavior: Behavior): { name: string; node: string; speed: number }[] {
  const { brain } = behavior;
  if (brain.kind === 'needs') {
    const { walkSpeed, runSpeed } = { ...DEFAULT_CONFIG, ...brain.config };
    return [
      { name: 'walkSpeed', node: 'wander', speed: walkSpeed },
      { name: 'runSpeed', node: 'flee', speed: runSpeed },
    ];
  }
  const nodes = brain.kind === 'machine' ? brain.states : entriesOf(brain);
  return nodes.flatMap(({ name, movement }) =>
    movement?.speed ? { name, node: name, speed: movement.speed } : [],
  );
}

export function* checkSpeeds({
  document: { behavior },
  controller,
  names,
  clips,
}: CheckContext): Generator<Problem> {
  if (!behavior || !clips) return;
  for (const { name, node, speed } of moversOf(behavior)) {
    const shown =
      nodeNamed(behavior, node)?.routed.flatMap((id) => findAction(controller, id) ?? []) ?? [];
    for (const action of shown) {
      const [[step], natural] = [bodyStepsOf(action), groundSpeedsOf(clips, action).at(-1)];
      const follows =
        step?.kind === 'blend' &&
        step.inputs.includes(REAL_SPEED) &&
        !Object.hasOwn(behavior.variables, REAL_SPEED);
      if (
        !natural ||
        (follows
          ? speed <= FASTEST_RATE * natural
          : step?.kind === 'blend' || !slides(speed, natural))
      )
        continue;
      const text = `Behavior ${node} moves at ${speed}, but the feet in ${names.action(action.id)} move at ${natural}, so they slide.`;
      yield problem(
        'foot-slide',
        text,
        { part: { kind: 'node', name: node } },
        { kind: 'setSpeed', name, speed: natural, label: `Move at ${natural}` },
      );
      break;
    }
  }
}
