import { sameData } from '../../runtime/common/collections.ts';
import { NO_CHOICES, type Rig } from '../../runtime/controller/interpreter.ts';
import { findAction, type Controller } from '../../runtime/controller/model.ts';
import { mapSteps, type Script, type Step } from '../../runtime/controller/steps.ts';
import { isDoneTalking, isListening, stallsOf } from './dialog.ts';
import { playScene, type Scene } from './scene.ts';
import { eventsOfKind, type Timeline } from './timeline.ts';

export interface Turn {
  isListening: boolean;
  at: number;
  until: number;
}

export interface Part {
  action: number;
  timeline: Timeline;
  turns: Turn[];
}

/** Cues that no game has, by which a trial run tells its times. */
const MARK = { done: -1, listens: -2, pass: -3 };
const MOST_PASSES = 200;
/** A wait that never ends is shown for this many. */
const PASSES_IN_VAIN = 3;
const MOST_ROUNDS = 20;

/** The controller in which an action's nth `listen` block repeats `passes[n]` times. */
function unrolled(
  controller: Controller,
  id: number,
  passes: readonly number[],
  isMarked: boolean,
): Controller {
  const mark = (cue: number): Step[] => (isMarked ? [{ kind: 'cue', cue }] : []);
  function unroll(steps: readonly Step[]): Step[] {
    let listens = 0;
    return mapSteps(steps, (step) => {
      if (isDoneTalking(step)) return mark(MARK.done)[0] ?? step;
      if (!isListening(step)) return step;
      const loop: Step = {
        kind: 'loop',
        times: passes[listens++] ?? 1,
        body: [...step.body, ...mark(MARK.pass)],
        end: step.end,
      };
      return isMarked
        ? { kind: 'loop', times: 1, body: [...mark(MARK.listens), loop], end: 'plain' }
        : loop;
    });
  }
  const actions = controller.actions.map((action) =>
    action.id === id
      ? {
          ...action,
          scripts: action.scripts.map((script) => ({ ...script, steps: unroll(script.steps) })),
        }
      : action,
  );
  return { ...controller, actions };
}

class Talker {
  passes: number[] = [];
  dones: number[] = [];
  /** The one that the seed has picked. */
  script: Script = { steps: [] };
  private waits: { at: number; passEnds: number[] }[] = [];

  constructor(
    private readonly controller: Controller,
    private readonly scene: Scene,
    private readonly action: number,
    private readonly rig: Rig,
  ) {
    this.rehearse([]);
  }

  /** Makes each wait last until the other is done, in order, since each moves all that comes after it. */
  waitFor({ dones }: Talker, stall: number | null): void {
    const passes: number[] = [];
    for (let wait = 0; wait < this.waits.length; wait++) {
      const until = wait < (stall ?? Infinity) ? dones[wait] : undefined;
      if (until !== undefined) this.rehearse([...passes, MOST_PASSES]);
      passes.push(
        until === undefined
          ? PASSES_IN_VAIN
          : (this.waits[wait]?.passEnds.findIndex((end) => end >= until) ?? 0) + 1 || 1,
      );
    }
    this.rehearse(passes);
  }

  part(): Part {
    const timeline = playScene(
      unrolled(this.controller, this.action, this.passes, false),
      this.scene,
      this.rig,
    );
    const edges = [
      0,
      ...this.waits.flatMap(({ at, passEnds }) => [at, passEnds.at(-1) ?? at]),
      timeline.seconds,
    ];
    const turns = edges
      .slice(1)
      .map((until, index) => ({ isListening: index % 2 === 1, at: edges[index] ?? 0, until }));
    return { action: this.action, timeline, turns: turns.filter(({ at, until }) => until > at) };
  }

  private rehearse(passes: number[]): void {
    const timeline = playScene(
      unrolled(this.controller, this.action, passes, true),
      this.scene,
      this.rig,
    );
    const picked = timeline.plays.find(({ action }) => action === this.action)?.script;
    this.script = findAction(this.controller, this.action)?.scripts[picked ?? 0] ?? this.script;
    [this.passes, this.dones, this.waits] = [passes, [], []];
    for (const { cue, at } of eventsOfKind(timeline, 'cue')) {
      if (cue === MARK.done) this.dones.push(at);
      else if (cue === MARK.listens) this.waits.push({ at, passEnds: [] });
      else if (cue === MARK.pass) this.waits.at(-1)?.passEnds.push(at);
    }
  }
}

/** Plays the scene's action on one pet and `partner` on another, each waiting for the other. Both last as long. */
export function playDialog(
  controller: Controller,
  scene: Scene,
  action: number,
  partner: number,
  rig: Rig,
): [Part, Part] {
  const one = new Talker(controller, scene, action, rig);
  const other = new Talker(
    controller,
    { ...scene, target: { action: partner }, seed: scene.seed + 1, choices: NO_CHOICES },
    partner,
    rig,
  );
  const [oneStall, otherStall] = stallsOf(one.script, other.script);
  // Each round settles at least one more turn.
  for (
    let round = 0, before: unknown = null;
    round < MOST_ROUNDS && !sameData(before, [one.passes, other.passes]);
    round++
  ) {
    before = [one.passes, other.passes];
    one.waitFor(other, oneStall);
    other.waitFor(one, otherStall);
  }
  const parts: [Part, Part] = [one.part(), other.part()];
  const seconds = Math.max(...parts.map(({ timeline }) => timeline.seconds));
  for (const { timeline } of parts) timeline.seconds = seconds;
  if (oneStall !== null || otherStall !== null)
    parts[0].timeline.cut = {
      reason: 'time',
      message:
        'A pet waits for a turn that the other never ends, so the preview cuts that wait short.',
    };
  return parts;
}
