import { expose } from 'comlink';
import { checkGraphs } from '../../../documents/check.ts';
import type { SegueDocument } from '../../../documents/document.ts';
import { guestOf, type Guest, type GuestSource } from '../../../documents/guest.ts';
import { clipSettingsOf, withGraphs } from '../../../documents/kinds.ts';
import { runOf } from '../../../documents/run.ts';
import { searchCuts, type CutSearch } from '../../../engine/ballz/cuts.ts';
import type { FrameIndex, FrameSet } from '../../../engine/ballz/frames.ts';
import { placeOpposite, placeTimeline, type Performance } from '../../../engine/ballz/glue.ts';
import { measuringRig } from '../../../engine/ballz/mismatch.ts';
import { reachOf } from '../../../engine/ballz/view.ts';
import type { CheckScope } from '../../../engine/checks/check.ts';
import type { Problem } from '../../../engine/checks/problem.ts';
import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { planMending, type Mending } from '../../../engine/clips/mend.ts';
import { stancesOf } from '../../../engine/clips/placing.ts';
import { clipRig } from '../../../engine/clips/rig.ts';
import { chanceOfPlaying } from '../../../engine/controller/chance.ts';
import { playDialog } from '../../../engine/controller/dialog-scene.ts';
import { diffControllers } from '../../../engine/controller/diff.ts';
import { effectiveController } from '../../../engine/controller/document.ts';
import {
  JoinFinder,
  severityOf,
  type ActionJoin,
  type Join,
} from '../../../engine/controller/joins.ts';
import { joinsOfRoutes } from '../../../engine/controller/route-joins.ts';
import { playScene, type Scene } from '../../../engine/controller/scene.ts';
import { describeCreature } from '../../../engine/describe/describe.ts';
import type { Descriptions } from '../../../engine/describe/description.ts';
import { layOut } from '../../../engine/graph/layout.ts';
import type { Breakpoints } from '../../../engine/sandbox/log.ts';
import { Recording } from '../../../engine/sandbox/recording.ts';
import type { Reel } from '../../../engine/sandbox/reel.ts';
import type { RunSetup } from '../../../engine/sandbox/simulation.ts';
import { findBreak, measureCoverage, type Coverage } from '../../../engine/sandbox/survey.ts';
import { readFrames, type FrameFiles } from '../../../formats/ballz/read.ts';
import type { SoundNames } from '../../../formats/sound/list.ts';
import type { LogEntry } from '../../../runtime/behavior/brain.ts';
import type { Scenario } from '../../../runtime/behavior/model.ts';
import type { ClipSet } from '../../../runtime/clips/clip-set.ts';
import type { Skeleton } from '../../../runtime/clips/model.ts';
import type { ModelSettings } from '../../../runtime/clips/settings.ts';
import { sameItems } from '../../../runtime/common/collections.ts';
import { NO_RIG, type Rig } from '../../../runtime/controller/interpreter.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import type { FrameSpan } from '../../../runtime/controller/player.ts';
import { routerFor, type Rule } from '../../../runtime/controller/routes.ts';
import type { PetCheck, PetModels } from '../../../targets/fmm/check/check-pet.ts';
import type { LuaPet } from '../../../targets/fmm/lua-pet.ts';
import type { CreateLuaVm } from '../../../targets/fmm/simulation/vm.ts';
import { MirrorReceiver, type SentController, type SentDocument } from './mirror.ts';
import type * as PetJobs from './pet-jobs.ts';

/** The rest are counted. Nobody scrolls further, and each has to cross to the main thread. */
const MOST_LISTED_ROUTES = 5000;

/** How far apart two pets stand, in their own reaches. */
const DIALOG_GAP = 1.8;

const mirror = new MirrorReceiver();
let frames: FrameSet | null = null;
let frameIndex: FrameIndex | null = null;
let skeleton: Skeleton | null = null;

let guests: (Guest | null)[] = [];

let recorded: { key: string; recording: Recording } | null = null;

export interface SentRun {
  /** Without its graphs, which cross by themselves so that an action is sent only once. */
  document: SegueDocument;
  graphs: SentDocument;
  scenario: Scenario;
  rule: Rule;
}

function clipsOf(settings: ModelSettings | undefined): ClipSet | null {
  return skeleton && settings ? clipSetOf(skeleton, settings) : null;
}

function rigOf(settings: ModelSettings | undefined): Rig {
  const clips = clipsOf(settings);
  return clips ? clipRig(clips) : frames ? measuringRig(frames) : NO_RIG;
}

/** Lua is loaded only by a worker that needs it. */
const petJobs = (): Promise<typeof PetJobs> => import('./pet-jobs.ts');

const loadLua = async (): Promise<CreateLuaVm> => (await petJobs()).lua;

async function setupOf({ document, graphs, scenario, rule }: SentRun): Promise<RunSetup> {
  const whole = withGraphs(document, () => mirror.document(graphs));
  return {
    ...(await runOf(whole, rule, rigOf(clipSettingsOf(whole)), loadLua)),
    scenario,
    guests: guests.map((guest) => guest?.run ?? null),
  };
}

const jobs = {
  setBody(files: FrameFiles | null, modelSkeleton: Skeleton | null): void {
    frames = files && readFrames(files).frames;
    skeleton = modelSkeleton;
  },
  async setGuests(sources: readonly (GuestSource | null)[]): Promise<void> {
    guests = await Promise.all(sources.map(async (source) => source && guestOf(source, loadLua)));
    recorded?.recording.close();
    recorded = null;
  },
  perform(sent: SentController, scene: Scene, settings?: ModelSettings): Performance {
    const rig = rigOf(settings);
    const controller = mirror.controller(sent);
    const timeline = playScene(controller, scene, rig);
    const placements = rig.clips
      ? stancesOf(timeline, rig.clips)
      : frames
        ? placeTimeline(timeline, frames)
        : [];
    return {
      timeline,
      placements,
      joins: rig.measureJoin && new JoinFinder(controller, scene.rule, rig).along(timeline),
    };
  },
  performDialog(sent: SentController, scene: Scene, action: number, partner: number): Performance {
    const [{ timeline, turns }, other] = playDialog(
      mirror.controller(sent),
      scene,
      action,
      partner,
      rigOf(undefined),
    );
    const placements = frames
      ? placeOpposite(other.timeline, frames, DIALOG_GAP * reachOf(frames))
      : [];
    return {
      timeline,
      placements: frames ? placeTimeline(timeline, frames) : [],
      dialog: { turns, other: { ...other, placements } },
    };
  },
  check(sent: SentDocument, rule: Rule, index: FrameIndex | null, scope: CheckScope): Problem[] {
    // What was found with these frames is cached by object, and each message brings a new one.
    if (!index || !sameItems(index.animationEnds, frameIndex?.animationEnds ?? []))
      frameIndex = index;
    return checkGraphs(mirror.document(sent), rule, frameIndex, clipsOf(sent.model), scope);
  },
  describe(sent: SentController, soundNames: SoundNames): Descriptions {
    return describeCreature(mirror.controller(sent), frames, soundNames);
  },
  async checkPet(pet: LuaPet, models: PetModels): Promise<PetCheck> {
    return (await petJobs()).check(pet, models);
  },
  /** Those that pop come first, the worst at the top. */
  joins(sent: SentDocument, rule: Rule, id: number): ActionJoin[] {
    const controller = effectiveController(mirror.document(sent));
    const [finder, action] = [
      new JoinFinder(controller, rule, rigOf(sent.model)),
      findAction(controller, id),
    ];
    const joins = action
      ? [...finder.into(action), ...finder.outOf(action), ...finder.backFrom(action)]
      : [];
    const badness = ({ isPop, mismatch }: ActionJoin): number => (isPop ? mismatch : 0);
    return joins.sort((one, other) => badness(other) - badness(one));
  },
  /** Those that an action's own steps decide, the worst first. */
  ownJoins(sent: SentDocument, rule: Rule, id: number): (Join | ActionJoin)[] {
    const controller = effectiveController(mirror.document(sent));
    const action = findAction(controller, id);
    const joins = action ? new JoinFinder(controller, rule, rigOf(sent.model)).ownedBy(action) : [];
    return joins.sort((one, other) => severityOf(other) - severityOf(one));
  },
  routeJoins(sent: SentDocument, rule: Rule, states: readonly number[]): (ActionJoin | null)[][] {
    return joinsOfRoutes(
      effectiveController(mirror.document(sent)),
      rule,
      rigOf(sent.model),
      states,
    );
  },
  /** The changes, and not the document, since the editor knows its actions by identity. */
  planMending(sent: SentDocument, rule: Rule): Mending | null {
    const set = clipsOf(sent.model);
    return set && planMending(mirror.document(sent), set, rule);
  },
  searchCuts(
    before: FrameSpan,
    after: FrameSpan,
    mayCut: { before: boolean; after: boolean },
  ): CutSearch | null {
    return frames && searchCuts(frames, before, after, mayCut);
  },
  /** As JSON, since thousands of small lists take long to cross as objects. */
  diff(before: SentController, after: SentController, rule: Rule): string {
    const [old, now] = [mirror.controller(before), mirror.controller(after)];
    return JSON.stringify(diffControllers(old, now, rule, MOST_LISTED_ROUTES));
  },
  chance(
    controller: SentController,
    rule: Rule,
    from: number,
    push: number,
    target: number,
  ): number {
    return chanceOfPlaying(routerFor(mirror.controller(controller), rule), from, push, target);
  },
  /** The recording is kept for as long as `version` and the creatures stay the same. */
  async reel(run: SentRun, version: number, tick: number, watched: number): Promise<Reel> {
    const [setup, { seed, count, guests: invited, changes }] = [await setupOf(run), run.scenario];
    const key = JSON.stringify([version, seed, count, invited]);
    if (recorded?.key !== key) {
      recorded?.recording.close();
      recorded = {
        key,
        recording: new Recording(setup, [frames, ...guests.map((guest) => guest?.frames ?? null)]),
      };
    }
    recorded.recording.follow(changes);
    return recorded.recording.reelAt(tick, watched);
  },
  async findBreak(
    run: SentRun,
    after: number,
    until: number,
    breakpoints: Breakpoints,
    watched: number,
  ): Promise<LogEntry | null> {
    return findBreak(await setupOf(run), after, until, breakpoints, watched);
  },
  async coverage(run: SentRun, ticks: number): Promise<Coverage> {
    return measureCoverage(await setupOf(run), ticks);
  },
  layOut,
};

export type Jobs = typeof jobs;

expose(jobs);
