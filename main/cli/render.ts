import type { Pet } from '../../engine/ballz/look/figure.ts';
import { extname } from 'node:path';
import { hasCapability } from '../../documents/kinds.ts';
import {
  LONGEST_FILM_SECONDS,
  film,
  portrait,
  viewsOfPerformance,
} from '../../engine/ballz/film.ts';
import { animationAt, frameCount } from '../../engine/ballz/frames.ts';
import { placeTimeline } from '../../engine/ballz/glue.ts';
import type { Look } from '../../engine/ballz/look/look.ts';
import { plainLookOf } from '../../engine/ballz/look/plain.ts';
import { ballzRig } from '../../engine/ballz/pose.ts';
import { viewOfFrame, type View } from '../../engine/ballz/view.ts';
import { actionsArgument, stateArgument } from '../../engine/controller/arguments.ts';
import { eventsOfKind, playThrough } from '../../engine/controller/timeline.ts';
import { InputError } from '../../engine/errors.ts';
import { readFrames, type ReadFrames } from '../../formats/ballz/read.ts';
import { isFramesName } from '../../formats/file-names.ts';
import { loadLook } from '../../formats/lnz/load.ts';
import { GifFilm } from '../../formats/picture/gif.ts';
import { writePng } from '../../formats/picture/png.ts';
import { numbersBetween } from '../../runtime/common/collections.ts';
import { count } from '../../runtime/common/prose.ts';
import type { FrameRange } from '../../runtime/controller/steps.ts';
import { readFrameFiles } from '../files/frame-files.ts';
import { findLookFiles } from '../files/looks.ts';
import { gameIndex } from './game-index.ts';
import { load, type ControllerOptions, type Loaded } from './load.ts';
import { writeAndReport } from './output.ts';
import type { Report } from './report.ts';

export interface RenderOptions extends ControllerOptions {
  out: string;
  frame?: number;
  from?: string;
  push?: string;
  seed: number;
  frames?: string;
  lnz?: string;
  plain?: boolean;
  young?: boolean;
  variation: number;
  size: number;
  /** In degrees. */
  yaw: number;
  pitch: number;
}

interface Subject extends ReadFrames {
  /** What errors name. */
  path: string;
  /** Null for a BHD. */
  loaded: Loaded | null;
  framesPath: string;
}

interface Take {
  views: View[];
  notes: string[];
  hasJump: boolean;
}

async function subjectOf(path: string, options: RenderOptions): Promise<Subject> {
  const loaded = isFramesName(path) ? null : await load(path, options);
  if (loaded && !hasCapability(loaded.opened, 'frames'))
    throw new InputError(path, null, 'render draws Petz creatures, not models');
  const framesPath = options.frames ?? (loaded ? loaded.located.framesPath : path);
  if (!framesPath) {
    const ways = 'give its .bhd with --frames, or add the game with "segue games add"';
    throw new InputError(path, null, `its frames were not found; ${ways}`);
  }
  return { path, loaded, framesPath, ...readFrames(await readFrameFiles(framesPath)) };
}

/** What is wrong with the BDT files that hold any of these runs of frames. */
function faultsIn({ frames, faults }: Subject, runs: readonly FrameRange[]): string[] {
  const animationsOf = (run: FrameRange): number[] => {
    const lowest = Math.min(...run);
    const highest = Math.min(Math.max(...run), frameCount(frames) - 1);
    const [from, to] = [animationAt(frames, lowest), animationAt(frames, highest)];
    return from && to ? numbersBetween(from.animation, to.animation) : [];
  };
  return [...new Set(runs.flatMap(animationsOf))].flatMap((number) => faults.get(number) ?? []);
}

function takeOfFrame(subject: Subject, frame: number): Take {
  const { path, frames } = subject;
  const view = viewOfFrame(frames, frame);
  if (view) return { views: [view], notes: [], hasJump: false };
  const reason =
    faultsIn(subject, [[frame, frame]])[0] ??
    `there is no frame ${frame}; its frames go from 0 to ${frameCount(frames) - 1}`;
  throw new InputError(path, '--frame', reason);
}

function takeOfRoute(subject: Subject, options: RenderOptions): Take {
  const { path, loaded, frames } = subject;
  const { from: start, push, rule, seed } = options;
  if (start === undefined || push === undefined)
    throw new InputError(path, null, 'give --frame N, or both --from STATE and --push ACTION');
  if (!loaded) throw new InputError(path, '--push', 'a BHD holds no actions; give its SCP');
  const { controller, names } = loaded;
  const from = stateArgument(loaded, '--from', start);
  const pushes = actionsArgument(loaded, '--push', push).map(({ id }) => ({ action: id }));
  const request = { from, pushes, rule, seed, mostSeconds: LONGEST_FILM_SECONDS };
  const timeline = playThrough(controller, request, ballzRig(frames));
  const all = viewsOfPerformance({ timeline, placements: placeTimeline(timeline, frames) }, frames);
  const views = all.filter((view) => view !== null);
  const played = eventsOfKind(timeline, 'frames').map(({ first, last }) => [first, last] as const);
  const faults = faultsIn(subject, played);
  if (views.length === 0) {
    const reason = faults.join('; ') || 'none of the frames that this plays is in the BHD';
    throw new InputError(path, '--push', reason);
  }
  const jumps = eventsOfKind(timeline, 'leg').filter(({ route }) => !route.found);
  const missing = all.length - views.length;
  const notes = [
    ...jumps.map(
      (jump) =>
        `No route from ${names.state(jump.from)} to ${names.state(jump.to)}: the figure jumps.`,
    ),
    ...faults,
    ...(missing > 0 ? [`Left out ${count(missing, 'frame')} that could not be read.`] : []),
    ...(timeline.cut ? [timeline.cut.message] : []),
  ];
  return { views, notes, hasJump: jumps.length > 0 };
}

async function lookFor(
  { path, loaded, framesPath, frames }: Subject,
  options: Pick<RenderOptions, 'plain' | 'lnz' | 'young' | 'variation'>,
): Promise<{ look: Look; lnz: string | null; faults: string[] }> {
  const plain = { look: plainLookOf(frames), lnz: null };
  if (options.plain) return { ...plain, faults: [] };
  const { lnz: chosen = null, young: isYoung = false, variation } = options;
  const request = { path: loaded?.located.file.name ?? path, framesPath, chosen };
  const files = await findLookFiles(request, gameIndex);
  const { look, variations, faults } = loadLook(files, frames, { isYoung, variation });
  // Plain balls would be a wrong answer to a look that was asked for.
  if (!look && (chosen !== null || isYoung || variation > 1))
    throw new Error(faults[0] ?? `${path}: no LNZ was found; give one with --lnz`);
  if (!look) return { ...plain, faults };
  const lnz = (isYoung ? files.young : files.adult)[0]?.name;
  if (lnz === undefined)
    throw new InputError(chosen ?? path, '--young', 'the LNZ under [Little one] was not found');
  if (variation > variations)
    throw new InputError(lnz, '--variation', `it has ${count(variations, 'variation')}`);
  return { look, lnz, faults };
}

/** As `render` draws it with no options. Null if its frames were not found. */
export async function usualFigureOf(loaded: Loaded): Promise<Pet | null> {
  const { framesPath } = loaded.located;
  if (!framesPath) return null;
  const subject = {
    path: loaded.path,
    loaded,
    framesPath,
    ...readFrames(await readFrameFiles(framesPath)),
  };
  return { frames: subject.frames, look: (await lookFor(subject, { variation: 1 })).look };
}

export async function render(path: string, options: RenderOptions): Promise<Report> {
  const { out, frame, size } = options;
  const format = extname(out).toLowerCase();
  if (format !== '.png' && format !== '.gif')
    throw new InputError(out, null, 'the name has to end in .png or .gif');
  const subject = await subjectOf(path, options);
  const take = frame === undefined ? takeOfRoute(subject, options) : takeOfFrame(subject, frame);
  const { look, lnz, faults } = await lookFor(subject, options);

  const pet = { frames: subject.frames, look };
  const [yaw, pitch] = [(options.yaw * Math.PI) / 180, (options.pitch * Math.PI) / 180];
  const framing = { yaw, pitch, width: size, height: size };
  const last = take.views.at(-1);
  const isStill = format === '.png' && last !== undefined;
  const encodeFilm = (): Uint8Array => {
    const gif = new GifFilm(framing, look.palette);
    for (const picture of film(pet, take.views, framing)) gif.add(picture);
    return gif.finish();
  };
  const contents = isStill ? writePng(portrait(pet, last, framing), look.palette) : encodeFilm();
  const notes = [...faults, ...take.notes];
  const report = await writeAndReport(
    { files: [{ path: out, contents, isNamed: true }] },
    {},
    notes,
  );
  return {
    ...report,
    json: { ...report.json, frames: isStill ? 1 : take.views.length, lnz, notes },
    isFinding: take.hasJump,
  };
}
