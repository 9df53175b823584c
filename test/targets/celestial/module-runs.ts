import { vi } from 'vitest';
import type { ControllerDocument } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import { seededRandom } from '../../../runtime/common/random.ts';
import { NO_CHOICES, NO_RIG } from '../../../runtime/controller/interpreter.ts';
import { Performer } from '../../../runtime/controller/performer.ts';
import { Player, ticksIn } from '../../../runtime/controller/player.ts';
import { routerFor, type Rule } from '../../../runtime/controller/routes.ts';
import { controllerModule } from '../../../targets/celestial/controller-module.ts';
import type { LuaController, RuntimeCall } from '../../support/lua-entity.ts';

export type Order = readonly [tick: number, what: number | 'interrupt'];

export interface Trial {
  document: ControllerDocument;
  set: ClipSet;
  state: number;
  orders: readonly Order[];
  ticks: number;
  /** Pushed on every tick on which nothing plays. */
  whenIdle?: number | undefined;
  rule?: Rule;
  seed?: number;
}

export interface Outcome {
  calls: RuntimeCall[];
  /** What `anim_clip` was asked about, and answered. */
  questions: [layer: number, clip: string][];
  /** After each tick. */
  states: unknown[];
  isCut: boolean;
}

interface Driven {
  update(): void;
  push(id: number): void;
  interrupt(): void;
  isIdle(): unknown;
  state(): unknown;
}

function drive(trial: Trial, clock: { tick: number }, driven: Driven): unknown[] {
  return Array.from({ length: trial.ticks }, (_, tick) => {
    clock.tick = tick;
    if (tick > 0) driven.update();
    for (const [, what] of trial.orders.filter(([at]) => at === tick)) {
      if (what === 'interrupt') driven.interrupt();
      else driven.push(what);
    }
    if (trial.whenIdle !== undefined && driven.isIdle()) driven.push(trial.whenIdle);
    return [driven.state(), driven.isIdle()];
  });
}

/**
 * What the preview asks of its Animator. A mod acts only on ticks, so by default the performer makes
 * all of a tick's calls at its start; `isExact` lets it make each at its own time, as on screen.
 */
export function previewRun(trial: Trial, isExact = false): Outcome {
  const { document, set, state, rule = 'flagged', seed = 1 } = trial;
  const player = new Player({
    router: routerFor(document.controller, rule),
    state,
    random: seededRandom(seed),
    rig: { ...NO_RIG, clips: set },
    choices: NO_CHOICES,
  });
  const performer = new Performer(set);
  const { animator } = performer;
  const clock = { tick: 0 };
  const calls: RuntimeCall[] = [];
  const questions: Outcome['questions'] = [];
  const record = (method: string, values: unknown[]): void => {
    const plain = JSON.parse(JSON.stringify([values[0], values[1]])) as unknown[];
    calls.push([isExact ? ticksIn(performer.time) : clock.tick, method, ...plain]);
  };
  const real = Object.getPrototypeOf(animator) as typeof animator;
  let isInPlay = false;
  vi.spyOn(animator, 'play').mockImplementation((...values) => {
    record('anim_play', values);
    isInPlay = true;
    real.play.apply(animator, values);
    isInPlay = false;
    return true;
  });
  vi.spyOn(animator, 'stop').mockImplementation((...values) => {
    record('anim_stop', values);
    real.stop.apply(animator, values);
  });
  vi.spyOn(animator, 'changeLayer').mockImplementation((...values) => {
    if (!isInPlay) record('anim_layer', values);
    real.changeLayer.apply(animator, values);
  });
  vi.spyOn(animator, 'clipOn').mockImplementation((layer) => {
    const clip = real.clipOn.call(animator, layer);
    questions.push([layer, clip]);
    return clip;
  });

  const runToEndOfTick = (): unknown => performer.runTo((clock.tick + 1) / 20 - 1.5e-7);
  const advance = (seconds: number): void => {
    performer.take(player.advance(seconds));
    if (isExact) performer.runTo(clock.tick / 20);
    else runToEndOfTick();
  };
  const states = drive(trial, clock, {
    update: () => advance(0.05),
    push: (action) => {
      player.push({ action });
      advance(0);
    },
    interrupt: () => player.interrupt(),
    isIdle: () => player.isIdle,
    state: () => namesOf(document).states.nameOf(player.state) ?? player.state,
  });
  runToEndOfTick();
  vi.restoreAllMocks();
  return { calls, questions, states, isCut: player.cut !== null };
}

/** The same run in Lua. `anim_clip` gives the answers that the preview got, in order. */
export function moduleRun(
  lua: LuaController,
  trial: Trial,
  answers: Outcome['questions'],
): Outcome {
  const { document, set, state, rule = 'flagged', seed = 1 } = trial;
  const clock = { tick: 0 };
  const calls: RuntimeCall[] = [];
  const questions: Outcome['questions'] = [];
  lua.create(controllerModule('tiny.glb', document, set, rule).text, state, {
    random: seededRandom(seed),
    record: (method, values) => calls.push([clock.tick, method, ...values]),
    clipOn: (layer) => {
      const clip = answers[questions.length]?.[1] ?? '';
      questions.push([layer, clip]);
      return clip;
    },
  });
  const states = drive(trial, clock, {
    update: () => lua.invoke('update'),
    push: (id) => lua.invoke('push', id),
    interrupt: () => lua.invoke('interrupt'),
    isIdle: () => lua.invoke('is_idle'),
    state: () => lua.invoke('state'),
  });
  return { calls, questions, states, isCut: lua.fault !== null };
}
