import { useAids } from '../stage/model/aids.ts';
import { usePlayback } from '../state/playback.ts';
import { select, selectedCount, useSelection } from '../state/selection.ts';
import { showWorkspace, useView } from '../state/view.ts';
import { chooseClip, useBench } from './bench.ts';
import { setLayerClip, setMixing } from './mixing.ts';

/** Plays a clip; in the mixer, on the selected layer. */
export function showClip(key: string): void {
  const { tab } = useView.getState();
  if (tab === 'mixer') {
    useBench.setState({ clip: key });
    return setLayerClip(useBench.getState().layer, key);
  }
  showWorkspace('clips');
  setMixing(false);
  chooseClip(key);
  usePlayback.setState({ isPlaying: true });
}

/** Keeps the workspace, the dock and the inspector on the same thing. */
export function runWorkspace(): void {
  useSelection.subscribe((selection) => {
    if (selectedCount(selection) > 0 || selection.part) showWorkspace('graphs');
  });
  useView.subscribe(({ tab, workspace }, before) => {
    if (workspace === 'clips' && before.workspace !== 'clips') select({});
    if (tab === before.tab || (tab !== 'events' && tab !== 'mixer')) return;
    setMixing(tab === 'mixer');
    useView.setState({ clipPage: tab === 'mixer' ? 'layer' : 'clip' });
  });
  useAids.subscribe(({ bone, showsBlock, isLooking }, before) => {
    // In the mixer, a picked bone shows in the layer's mask.
    const isPicked =
      bone !== null && bone !== before.bone && useView.getState().clipPage !== 'layer';
    if (isPicked || (isLooking && !before.isLooking)) useView.setState({ clipPage: 'bones' });
    if (showsBlock && !before.showsBlock) useView.setState({ clipPage: 'entity' });
  });
}
