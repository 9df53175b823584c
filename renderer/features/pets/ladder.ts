import type { Snapshot } from '../../../engine/sandbox/camera.ts';
import { listOf } from '../../../runtime/common/prose.ts';
import type { ModuleOutline } from '../../../targets/fmm/check/outline.ts';
import { petReportIn } from '../../../targets/fmm/simulation/brain.ts';
import { CONTROLS, type Control } from '../../../targets/fmm/simulation/module.ts';
import { byPrecedence } from '../../../targets/fmm/simulation/program.ts';

export type Rung = ModuleOutline['behaviors'][number] & {
  module: string;
  file: string;
  /** The ids of those below it that share a control with it. */
  outranks: string[];
};

/** The behaviors of these modules, the one that wins first. */
export function ladderOf(modules: readonly ModuleOutline[]): { rungs: Rung[]; lanes: Control[] } {
  const behaviors = modules
    .flatMap(({ name, file, behaviors }) =>
      behaviors.map((one) => ({ ...one, module: name, file })),
    )
    .sort(byPrecedence);
  const rungs = behaviors.map((behavior, index) => ({
    ...behavior,
    outranks: behaviors
      .slice(index + 1)
      .filter(({ controls }) => controls.some((control) => behavior.controls.includes(control)))
      .map(({ id }) => id),
  }));
  const lanes = CONTROLS.filter((lane) => rungs.some(({ controls }) => controls.includes(lane)));
  return { rungs, lanes };
}

/** A takeover is named for this long after it. */
const RECENT_TICKS = 60;

export type Mood = 'running' | 'blocked' | 'failed' | 'preempted' | 'waiting';

export function standingOf(id: string, snapshot: Snapshot | null, tick: number): [Mood, string] {
  const { preemption, answers } = petReportIn(snapshot) ?? {};
  const recent = preemption && tick - preemption.tick < RECENT_TICKS ? preemption : null;
  if (snapshot?.active.includes(id))
    return [
      'running',
      recent?.winner === id ? `running: took over from ${listOf(recent.losers)}` : 'running',
    ];
  if (recent?.losers.includes(id)) return ['preempted', `preempted by ${recent.winner}`];
  const latest = answers?.get(id);
  if (!latest) return ['waiting', 'not asked yet'];
  if (latest.answer === 'failed') return ['failed', 'can_start failed'];
  if (latest.answer && latest.blocker)
    return ['blocked', `can_start: true, but ${latest.blocker} goes first`];
  return ['waiting', `can_start: ${latest.answer}`];
}
