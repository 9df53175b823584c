import type { Sandbox } from '../../documents/document.ts';
import { graphsOf, sandboxOf, withGraphs } from '../../documents/kinds.ts';
import type { Performance } from '../../engine/ballz/glue.ts';
import { NO_GRAPHS } from '../../engine/controller/document.ts';
import { LIMITS } from '../../engine/limits.ts';
import type { Snapshot } from '../../engine/sandbox/camera.ts';
import { hitsBreakpoint, type Breakpoints } from '../../engine/sandbox/log.ts';
import { REEL_TICKS, type Reel } from '../../engine/sandbox/reel.ts';
import { DRIVES, isForEveryone } from '../../engine/sandbox/world.ts';
import type { LogEntry } from '../../runtime/behavior/brain.ts';
import type { Behavior, Change, Scenario } from '../../runtime/behavior/model.ts';
import { clamp, withoutUndefined } from '../../runtime/common/collections.ts';
import { DEFAULT_SEED } from '../../runtime/common/random.ts';
import {
  can,
  currentDocument,
  currentGraphs,
  forgetTrial,
  onDocumentChange,
  recordTrial,
  type Trial,
} from './document.ts';
import { guestSources } from './guests.ts';
import { useMode } from './mode.ts';
import { onBodyChange } from './model.ts';
import { attempt } from './notices.ts';
import { usePlayback } from './playback.ts';
import { usePreview } from './preview.ts';
import { currentScope, delay, scoped, scopedStore } from './scope.ts';
import { showWorkspace, useView } from './view.ts';
import type { SentRun } from './workers/jobs.ts';
import { laneOfScope, type Sender } from './workers/lane.ts';

type Variables = Behavior['variables'];

const NO_VARIABLES: Variables = {};

interface RunState {
  /** What is running. Whatever the user does in the sandbox is added to it. */
  scenario: Scenario;
  /** The name of the project's scenario that it began as. */
  source: string | null;
  breakpoints: Breakpoints;
  /** Among several creatures, the one that the graphs and the debugger follow. */
  watched: number;
  /** The latest tick that has been watched or skipped to. */
  farthest: number;
  stoppedAt: LogEntry | null;
}

export const NEW_SCENARIO: Scenario = { name: '', seed: DEFAULT_SEED, changes: [] };

const INITIAL: RunState = {
  scenario: NEW_SCENARIO,
  source: null,
  breakpoints: { nodes: [], actions: [] },
  watched: 0,
  farthest: 0,
  stoppedAt: null,
};

export const useRun = scopedStore<RunState>(() => INITIAL);

const playing = scoped(() => ({
  lane: laneOfScope(),
  /** Goes up whenever anything that the run depends on changes. */
  version: 0,
  /** The same, but not for the scenario, whose changes the worker follows without starting again. */
  setupVersion: 0,
  position: 0,
  reels: [] as Reel[],
  loading: null as string | null,
  /** The changes that left this run with a variable, by the variables as they were until then. */
  setAside: new WeakMap<Variables, readonly Change[]>(),
}));

const SANDBOX: Trial<readonly Change[]> = {
  label: 'Sandbox change',
  read: () => useRun.getState().scenario.changes,
  restore(changes) {
    setChanges(changes);
    if (!useMode.getState().isLive) goLive();
  },
};

export function runTick(): number {
  return playing().position;
}

export function asReel(performance: Performance | null): Reel | null {
  return performance && 'snapshots' in performance ? (performance as Reel) : null;
}

/** Subscribes to one fact about the creature at the playhead. The snapshot is null outside a run. */
export function useSnapshot<Value>(read: (snapshot: Snapshot | null) => Value): Value {
  return usePlayback(({ performance, tick }) => read(asReel(performance)?.snapshots[tick] ?? null));
}

/** Packs a run for a worker, having sent it the frames or the model. */
export async function sendRun(
  send: Sender,
  document = currentDocument(),
  scenario = useRun.getState().scenario,
  rule = usePreview.getState().rule,
): Promise<SentRun> {
  const sources = guestSources(scenario);
  await send.body();
  await send.guests(sources);
  const graphs = send.document(graphsOf(document));
  return { document: withGraphs(document, () => NO_GRAPHS), graphs, scenario, rule };
}

function reelAt(tick: number): Reel | undefined {
  return playing().reels.find(({ start }) => start <= tick && tick < start + REEL_TICKS);
}

async function load(tick: number): Promise<void> {
  const run = playing();
  const [wanted, key] = [run.version, `${run.version} ${Math.floor(tick / REEL_TICKS)}`];
  if (run.loading === key) return;
  run.loading = key;
  const reel = await run.lane.run(async (jobs, send) => {
    // Read with the document, before any wait. After an edit, the worker would keep the old run as the new.
    const [{ setupVersion }, { watched }] = [run, useRun.getState()];
    return jobs.reel(await sendRun(send), setupVersion, tick, watched);
  });
  if (run.loading === key) run.loading = null;
  if (!reel || wanted !== run.version) return;
  run.reels = [...run.reels.slice(-2), reel];
  show();
}

/** Puts the run's position on screen, and has the reel after it ready. */
function show(): void {
  if (!useMode.getState().isLive || !sandboxOf(currentDocument())) return;
  const position = runTick();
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
  const position = (playing().position = clamp(tick, 0, LIMITS.simulatedTicks));
  const { farthest, stoppedAt: before } = useRun.getState();
  if (position > farthest || stoppedAt !== before)
    useRun.setState({ farthest: Math.max(farthest, position), stoppedAt });
  if (stoppedAt) usePlayback.setState({ isPlaying: false });
  show();
}

function advance(ticks: number): void {
  const position = runTick();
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
  playing().setupVersion++;
  refilm();
}

function refilm(): void {
  playing().version++;
  playing().reels = [];
  show();
}

export function goLive(): void {
  showWorkspace('graphs');
  useMode.setState({ isLive: true });
  usePlayback.setState({ isPlaying: true });
}

export function runScenario(scenario: Scenario): void {
  Object.assign(playing(), { position: 0, setAside: new WeakMap() });
  forgetTrial(SANDBOX);
  forgetTrial(COMPANY);
  useRun.setState({
    scenario,
    source: scenario.name || null,
    watched: 0,
    farthest: 0,
    stoppedAt: null,
  });
  replay();
  goLive();
}

function setChanges(changes: readonly Change[]): void {
  useRun.setState(({ scenario }) => ({ scenario: { ...scenario, changes } }));
}

/** Changes the world from the playhead on, by adding to the scenario. A drag's later steps continue its gesture. */
export function changeWorld(set: string, to: Change['to'], continuesGesture = false): void {
  const tick = runTick();
  const { scenario, watched } = useRun.getState();
  const of = (scenario.count ?? 1) > 1 && !isForEveryone({ set, to }) ? watched : undefined;
  const isDrive = DRIVES.some((drive) => drive === set);
  const triggers = (can('controller') && currentGraphs().behavior?.triggers) || [];
  // Driving on from an earlier moment plays the rest anew, so its old drive and triggers go.
  const isSuperseded = (change: Change): boolean =>
    change.set === set
      ? change.tick === tick || (isDrive && change.tick > tick)
      : set === 'creatureMoves' && change.tick > tick && triggers.includes(change.set);
  const others = SANDBOX.read().filter((change) => change.of !== of || !isSuperseded(change));
  // A slider sends each number that it passes.
  if (!continuesGesture)
    recordTrial(SANDBOX, typeof to === 'number' ? `sandbox ${set}` : undefined);
  setChanges(
    [...others, withoutUndefined({ tick, set, to, of })].sort(
      (one, other) => one.tick - other.tick,
    ),
  );
}

type Company = Pick<Scenario, 'count' | 'guests'>;

const COMPANY: Trial<Company> = {
  label: 'Change the creatures',
  read: () => useRun.getState().scenario,
  restore({ count, guests }) {
    useRun.setState(({ scenario, watched }) => ({
      scenario: withoutUndefined({ ...scenario, count, guests }),
      watched: watched < (count ?? 1) ? watched : 0,
    }));
  },
};

/** Changes who is in the world, from the start of the run. */
export function changeCompany(change: Company): void {
  const { count = 1, guests = [] } = { ...COMPANY.read(), ...change };
  recordTrial(COMPANY, 'company');
  COMPANY.restore({
    count: count > 1 ? count : undefined,
    guests: guests.length > 0 ? guests : undefined,
  });
}

export function removeChange(index: number): void {
  recordTrial(SANDBOX);
  setChanges(SANDBOX.read().toSpliced(index, 1));
}

/** Takes a deleted variable's changes out of the run, and puts them back when undo restores the variable. */
function followVariables(before: Sandbox | undefined, after: Sandbox | undefined): void {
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
    playing().setAside.get(now) ?? after?.scenarios.find(({ name }) => name === source)?.changes;
  const returning = earlier?.filter(setsOnlyIn(now, old)) ?? [];
  playing().setAside.set(old, leaving);
  if (leaving.length + returning.length === 0) return;
  const staying = scenario.changes.filter((change) => !leaving.includes(change));
  const changes = [...staying, ...returning].sort((one, other) => one.tick - other.tick);
  setChanges(changes);
}

export function runLive(): void {
  const director = { advance, seek: (tick: number) => goToTick(tick), position: runTick };
  useMode.subscribe(({ isLive }) => {
    if (!isLive) useView.setState({ showsWorld: false });
    usePlayback.setState(isLive ? { director } : { director: null, offset: 0 });
    show();
  });
  useRun.subscribe(
    ({ scenario, watched }, before) =>
      (scenario !== before.scenario || watched !== before.watched) && refilm(),
  );
  // A guest may have been edited, opened or closed while this tab was hidden.
  currentScope().whileShown(() => {
    if (useRun.getState().scenario.guests?.length) void delay(0).then(refilm);
    return () => {};
  });
  onBodyChange(replay);
  usePreview.subscribe(({ rule }, before) => rule !== before.rule && replay());
  onDocumentChange((document, before) => {
    if (!sandboxOf(document) && useMode.getState().isLive) useMode.setState({ isLive: false });
    followVariables(sandboxOf(before), sandboxOf(document));
    replay();
  });
}

export function showWorld(): void {
  goLive();
  useView.setState({ showsWorld: true });
}
