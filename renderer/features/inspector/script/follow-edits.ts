import { useMode } from '../../../scope/mode.ts';
import { usePlayback } from '../../../scope/playback.ts';
import { previewAction } from '../../../scope/preview.ts';

/** Shows the script that is being edited, unless the stage plays it already or a behavior is running. */
export function previewEdited(action: number, script: number): void {
  const plays = usePlayback.getState().performance?.timeline.plays ?? [];
  const isShown = plays.some((play) => play.action === action && play.script === script);
  if (!isShown && !useMode.getState().isLive) previewAction(action, script);
}
