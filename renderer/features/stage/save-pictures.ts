import {
  LONGEST_FILM_SECONDS,
  USUAL_PICTURE_SIZE,
  film,
  portrait,
  viewsOfPerformance,
  type Framing,
} from '../../../engine/ballz/film.ts';
import { viewOfPerformance } from '../../../engine/ballz/view.ts';
import { baseName, stemOf } from '../../../formats/file-names.ts';
import { writeNamed } from '../../files/in-the-way.ts';
import { pickPath } from '../../files/pick.tsx';
import { currentFile } from '../../scope/file.ts';
import { currentFigure } from '../../scope/look.ts';
import { notify } from '../../scope/notices.ts';
import { useOrbit } from '../../scope/orbit.ts';
import { usePlayback } from '../../scope/playback.ts';
import { delay, inThisScope } from '../../scope/scope.ts';
import { useView, whileBusy } from '../../scope/view.ts';

/** The window gets a turn after this many pictures of a film. */
const PICTURES_AT_A_TIME = 10;

function framingOf(size: number): Framing {
  const { yaw, pitch } = useOrbit.getState();
  return { yaw, pitch, width: size, height: size };
}

async function saveAs(
  extension: 'png' | 'gif',
  title: string,
  encode: () => Promise<Uint8Array>,
  note = '',
): Promise<void> {
  const suggestedName = `${stemOf(baseName(currentFile()?.path ?? 'pet'))}.${extension}`;
  const path = await pickPath({ mode: 'save', title, extensions: [extension], suggestedName });
  if (!path) return;
  const bytes = await whileBusy(`Drawing ${baseName(path)}…`, encode);
  if (await writeNamed(path, bytes)) notify(`Saved ${baseName(path)}.${note}`);
}

/** The frame is the one showing now, even if playback runs on behind the dialog. */
export async function saveFrame(): Promise<void> {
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

export async function saveRoute(): Promise<void> {
  const [pet, { performance }] = [currentFigure(), usePlayback.getState()];
  const views = pet && performance ? viewsOfPerformance(performance, pet.frames) : [];
  const shown = views.filter((view) => view !== null);
  if (!pet || !performance || shown.length === 0)
    throw new Error('There is no route on the stage to save.');
  const framing = framingOf(USUAL_PICTURE_SIZE);
  const encode = async (): Promise<Uint8Array> => {
    const gif = new (await inThisScope(import('../../../formats/picture/gif.ts'))).GifFilm(
      framing,
      pet.look.palette,
    );
    let done = 0;
    for (const picture of film(pet, shown, framing)) {
      gif.add(picture);
      if (++done % PICTURES_AT_A_TIME !== 0) continue;
      useView.setState({ busy: `Drawing frame ${done} of ${shown.length}…` });
      await delay(0);
    }
    return gif.finish();
  };
  const isCut = performance.timeline.seconds > LONGEST_FILM_SECONDS;
  const notes = [
    isCut ? ` It holds the first ${LONGEST_FILM_SECONDS} seconds.` : '',
    shown.length < views.length ? ' Frames that are not loaded were left out.' : '',
  ];
  await saveAs('gif', 'Save this route as an animation', encode, notes.join(''));
}
