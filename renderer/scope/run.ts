import { create } from 'zustand';
import type { Performance } from '../../engine/ballz/glue.ts';
import type { ControllerDocument } from '../../engine/controller/document.ts';
import { LIMITS } from '../../engine/limits.ts';
import { REEL_TICKS, type Reel, type Snapshot } from '../../engine/sandbox/recording.ts';
import { hitsBreakpoint, type Breakpoints } from '../../engine/sandbox/survey.ts';
import type { LogEntry } from '../../runtime/behavior/brain.ts';
import type { Behavior, Change, Scenario } from '../../runtime/behavior/model.ts';
import { clamp } from '../../runtime/common/collections.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import { currentGraphs, useDocumentStore } from './document.ts';
import { useMode } from './mode.ts';
import { onBodyChange } from './model.ts';
import { attempt } from './notices.ts';
import { usePlayback } from './playback.ts';
import { usePreview } from './preview.ts';
import { showWorkspace } from './view.ts';
import type { SentRun } from './workers/jobs.ts';
import { Lane, type Sender } from './workers/lane.ts';

type Variables = Behavior['variables'];

const NO_VARIABLES: Variables = {};

interface RunState {
  /** What is running. Whatever the user does in the sandbox is added to it. */
  scenario: Scenario;
  /** The name of the project's scenario that it began as. */
  source: string | null;
  /** What the scenario was before each sandbox gesture, and the document at that time. */
  past: readonly { scenario: Scenario; document: ControllerDocument }[];
  breakpoints: Breakpoints;
  /** The latest tick that has been watched or skipped to. */
  farthest: number;
  stoppedAt: LogEntry | null;
}

export const NEW_SCENARIO: Scenario = { name: '', seed: DEFAULT_SEED, changes: [] };

const INITIAL: RunState = {
  scenario: NEW_SCENARIO,
  source: null,
  past: [],
  breakpoints: { nodes: [], actions: [] },
  farthest: 0,
  stoppedAt: null,
};

export const useRun = create<RunState>(() => INITIAL);

const lane = new Lane();
/** Goes up whenever anything that the run depends on changes. */
let version = 0;
let position = 0;
let reels: Reel[] = [];
let loading: string | null = null;
/** The changes that left this run with a variable, by the variables as they were until then. */
let setAside = new WeakMap<Variables, readonly Change[]>();

export function runTick(): number {
  return position;
}

export function asReel(performance: Performance | null): Reel | null {
  return performance && 'snapshots' in performance ? (performance as Reel) : null;
}

/** Subscribes to one fact about the creature at the playhead. The snapshot is null outside a run. */
export function useSnapshot<Value>(read: (snapshot: Snapshot | null) => Value): Value {
  return usePlayback(({ performance, tick }) => read(asReel(performance)?.snapshots[tick] ?? null));
}

/** Packs the run for a worker, having sent it the frames or the model. */
export async function sendRun(send: Sender): Promise<SentRun> {
  const { scenario } = useRun.getState();
  await send.body();
  return { document: send.document(currentGraphs()), scenario, rule: usePreview.getState().rule };
}

function reelAt(tick: number): Reel | undefined {
  return reels.find(({ start }) => start <= tick && tick < start + REEL_TICKS);
}

async function load(tick: number): Promise<void> {
  const [wanted, key] = [version, `${version} ${Math.floor(tick / REEL_TICKS)}`];
  if (loading === key) return;
  loading = key;
  const reel = await lane.run(async (jobs, send) => jobs.reel(await sendRun(send), wanted, tick));
  if (loading === key) loading = null;
  if (!reel || wanted !== version) return;
  reels = [...reels.slice(-2), reel];
  show();
}

/** Puts the run's position on screen, and has the reel after it ready. */
function show(): void {
  if (!useMode.getState().isLive || !currentGraphs().behavior) return;
  const reel = reelAt(position);
  // While a changed run is being replayed, the old one goes on showing.
  const shown = reel ?? asReel(usePlayback.getState().performance);
  if (shown && position >= shown.start && position < shown.start + REEL_TICKS) {
    usePlayback.setState({ performance: shown, tick: position - shown.start, offset: shown.start });
  }
  const needed = reel ? reel.start + REEL_TICKS : position;
  if (!reelAt(needed)) void attempt(() => load(needed), load);
}

export function goToTick(tick: number, stoppedAt: LogEntry | null = null): void {
  position = clamp(tick, 0, LIMITS.simulatedTicks);
  const { farthest, stoppedAt: before } = useRun.getState();
  if (position > farthest || stoppedAt !== before)
    useRun.setState({ farthest: Math.max(farthest, position), stoppedAt });
  if (stoppedAt) usePlayback.setState({ isPlaying: false });
  show();
}

function advance(ticks: number): void {
  const reel = reelAt(position + 1);
  if (!reel) return show();
  const until = Math.min(position + ticks, reel.start + REEL_TICKS - 1);
  const { breakpoints } = useRun.getState();
  const hit = reel.log.find(
    (entry) => entry.tick > position && entry.tick <= until && hitsBreakpoint(entry, breakpoints),
  );
  goToTick(hit?.tick ?? until, hit);
}

function replay(): void {
  version++;
  reels = [];
  show();
}

export function goLive(): void {
  showWorkspace('graphs');
  useMode.setState({ isLive: true });
  usePlayback.setState({ isPlaying: true });
}

export function resetRun(): void {
  position = 0;
  setAside = new WeakMap();
  useRun.setState(INITIAL);
}

export function runScenario(scenario: Scenario): void {
  position = 0;
  setAside = new WeakMap();
  useRun.setState({
    scenario,
    source: scenario.name || null,
    past: [],
    farthest: 0,
    stoppedAt: null,
  });
  replay();
  goLive();
}

/** Changes the world from the playhead on, by adding to the scenario. A drag's later steps continue its gesture. */
export function changeWorld(set: string, to: Change['to'], continuesGesture = false): void {
  const { scenario, past } = useRun.getState();
  const others = scenario.changes.filter(
    (change) => change.tick !== position || change.set !== set,
  );
  const changes = [...others, { tick: position, set, to }].sort(
    (one, other) => one.tick - other.tick,
  );
  useRun.setState({
    scenario: { ...scenario, changes },
    past: continuesGesture ? past : [...past, { scenario, document: currentGraphs() }],
  });
}

/** True if the last thing that the user did was in the sandbox, and not to the document. */
export function canUndoInSandbox(): boolean {
  return useMode.getState().isLive && useRun.getState().past.at(-1)?.document === currentGraphs();
}

export function undoInSandbox(): void {
  useRun.setState(({ scenario, past }) => ({
    scenario: { ...scenario, changes: past.at(-1)?.scenario.changes ?? scenario.changes },
    past: past.slice(0, -1),
  }));
}

/** Takes a deleted variable's changes out of the run, and puts them back when undo restores the variable. */
function followVariables(before: Behavior | undefined, after: Behavior | undefined): void {
  const [old, now] = [before?.variables ?? NO_VARIABLES, after?.variables ?? NO_VARIABLES];
  if (old === now) return;
  const { scenario, source } = useRun.getState();
  const setsOnlyIn =
    (one: Variables, other: Variables) =>
    ({ set }: Change): boolean =>
      Object.hasOwn(one, set) && !Object.hasOwn(other, set);
  const leaving = scenario.changes.filter(setsOnlyIn(old, now));
  // A scenario that was loaded after the deletion has had nothing set aside.
  const earlier =
    setAside.get(now) ?? after?.scenarios.find(({ name }) => name === source)?.changes;
  const returning = earlier?.filter(setsOnlyIn(now, old)) ?? [];
  setAside.set(old, leaving);
  if (leaving.length + returning.length === 0) return;
  const staying = scenario.changes.filter((change) => !leaving.includes(change));
  const changes = [...staying, ...returning].sort((one, other) => one.tick - other.tick);
  useRun.setState({ scenario: { ...scenario, changes } });
}

export function runLive(): void {
  const director = { advance, seek: (tick: number) => goToTick(tick), position: runTick };
  useMode.subscribe(({ isLive }) => {
    usePlayback.setState(isLive ? { director } : { director: null, offset: 0 });
    show();
  });
  useRun.subscribe(({ scenario }, before) => scenario !== before.scenario && replay());
  onBodyChange(replay);
  usePreview.subscribe(({ rule }, before) => rule !== before.rule && replay());
  useDocumentStore.subscribe(({ document }, before) => {
    if (!document.behavior && useMode.getState().isLive) useMode.setState({ isLive: false });
    followVariables(before.document.behavior, document.behavior);
    if (document !== before.document) replay();
  });
}
