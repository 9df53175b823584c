import { USUAL_PICTURE_SIZE } from '../../../../engine/ballz/film.ts';
import { secondsAt, usePlayback } from '../../../scope/playback.ts';
import { asReel } from '../../../scope/run.ts';
import type { Kit } from '../../../views/run/SandboxPanel.tsx';
import { filmDrawings } from '../model-pictures.ts';
import { filmed, saveAs } from '../save-pictures.ts';
import { WorldView } from './world-view.ts';

/** The stretch of the run that the playhead is in, as the world's camera sees it. */
export async function saveWorldFilm(kit: Kit): Promise<void> {
  const reel = asReel(usePlayback.getState().performance);
  if (!reel) throw new Error('There is no run on the stage to save.');
  const size = USUAL_PICTURE_SIZE;
  const drawings = (context: CanvasRenderingContext2D): (() => void)[] => {
    const view = new WorldView(context);
    return reel.snapshots.map(
      (_, tick) => () => view.draw(reel, tick, kit, [size, size], secondsAt(1)),
    );
  };
  await saveAs('gif', 'Save these ten seconds as an animation', () =>
    filmed([0, 0], reel.snapshots.length, (gif) => filmDrawings(gif, drawings, size)),
  );
}
