import {
  LONGEST_FILM_SECONDS,
  USUAL_PICTURE_SIZE,
  film,
  portrait,
  viewsOfPerformance,
  type Framing,
} from '../../../engine/ballz/film.ts';
import type { Palette } from '../../../engine/ballz/look/palette.ts';
import { viewOfPerformance } from '../../../engine/ballz/view.ts';
import { baseName, stemOf } from '../../../formats/file-names.ts';
import type { GifFilm } from '../../../formats/picture/gif.ts';
import { numbersBetween } from '../../../runtime/common/collections.ts';
import { ticksIn } from '../../../runtime/controller/player.ts';
import { writeNamed } from '../../files/in-the-way.ts';
import { pickPath } from '../../files/pick.tsx';
import { benchShot } from '../../scope/bench.ts';
import { currentFile } from '../../scope/file.ts';
import { currentFigure } from '../../scope/look.ts';
import { currentClips } from '../../scope/model.ts';
import { notify } from '../../scope/notices.ts';
import { useOrbit } from '../../scope/orbit.ts';
import { usePlayback } from '../../scope/playback.ts';
import { delay, inThisScope } from '../../scope/scope.ts';
import { useView, whileBusy } from '../../scope/view.ts';
import { playheadShot, shotOfPerformance } from '../../views/stage/model/performance-shot.ts';
import { filmModel, modelPng } from './model-pictures.ts';

/** The window gets a turn after this much drawing. */
const BUSY_MILLISECONDS = 40;

function framingOf(size: number): Framing {
  const { yaw, pitch } = useOrbit.getState();
  return { yaw, pitch, width: size, height: size };
}

export async function saveAs(
  extension: 'png' | 'gif',
  title: string,
  encode: () => Promise<Uint8Array | null>,
  note = '',
): Promise<void> {
  const suggestedName = `${stemOf(baseName(currentFile()?.path ?? 'pet'))}.${extension}`;
  const path = await pickPath({ mode: 'save', title, extensions: [extension], suggestedName });
  if (!path) return;
  const bytes = await whileBusy(`Drawing ${baseName(path)}…`, encode);
  if (bytes && (await writeNamed(path, bytes))) notify(`Saved ${baseName(path)}.${note}`);
}

/** The frame is the one showing now, even if playback runs on behind the dialog. */
export async function saveFrame(): Promise<void> {
  const shot = useView.getState().workspace === 'clips' ? benchShot() : playheadShot();
  if (shot)
    return saveAs('png', 'Save this frame as a picture', modelPng(shot, USUAL_PICTURE_SIZE * 2));
  const [pet, { performance, tick }] = [currentFigure(), usePlayback.getState()];
  const view = pet && performance && viewOfPerformance(performance, pet.frames, tick);
  if (!view) throw new Error('There is no frame on the stage to save.');
  const picture = portrait(pet, view, framingOf(USUAL_PICTURE_SIZE * 2));
  await saveAs('png', 'Save this frame as a picture', async () =>
    (await inThisScope(import('../../../formats/picture/png.ts'))).writePng(
      picture,
      pet.look.palette,
    ),
  );
}

/** Null if the user cancels. `draw` adds the pictures to the film, and yields after each. */
export async function filmed(
  palette: Palette,
  length: number,
  draw: (gif: GifFilm) => Iterator<void> | AsyncIterator<void>,
): Promise<Uint8Array | null> {
  const stopper = new AbortController();
  useView.setState({ cancel: () => stopper.abort() });
  const gif = new (await inThisScope(import('../../../formats/picture/gif.ts'))).GifFilm(
    framingOf(USUAL_PICTURE_SIZE),
    palette,
  );
  let [done, restedAt] = [0, performance.now()];
  for (const drawing = draw(gif); !(await drawing.next()).done;) {
    done++;
    if (performance.now() - restedAt < BUSY_MILLISECONDS) continue;
    useView.setState({ busy: `Drawing frame ${done} of ${length}…` });
    await delay(0);
    if (stopper.signal.aborted) return null;
    restedAt = performance.now();
  }
  return gif.finish();
}

export async function saveRoute(): Promise<void> {
  const [pet, set, { performance: played }] = [
    currentFigure(),
    currentClips(),
    usePlayback.getState(),
  ];
  const views = pet && played ? viewsOfPerformance(played, pet.frames) : [];
  const shown = views.filter((view) => view !== null);
  if (!played || (!set && shown.length === 0))
    throw new Error('There is no route on the stage to save.');
  const { seconds } = played.timeline;
  const shots = set
    ? numbersBetween(0, ticksIn(Math.min(seconds, LONGEST_FILM_SECONDS)) - 1).map((tick) =>
        shotOfPerformance(played, set, tick),
      )
    : [];
  const encode = (): Promise<Uint8Array | null> =>
    pet
      ? filmed(pet.look.palette, shown.length, function* (gif) {
          for (const picture of film(pet, shown, framingOf(USUAL_PICTURE_SIZE)))
            yield gif.add(picture);
        })
      : filmed([0, 0], shots.length, (gif) => filmModel(gif, shots, USUAL_PICTURE_SIZE));
  const notes = [
    seconds > LONGEST_FILM_SECONDS ? ` It holds the first ${LONGEST_FILM_SECONDS} seconds.` : '',
    shown.length < views.length ? ' Frames that are not loaded were left out.' : '',
  ];
  await saveAs('gif', 'Save this route as an animation', encode, notes.join(''));
}
