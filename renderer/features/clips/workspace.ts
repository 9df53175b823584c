import { clipSetOf } from '../../../engine/clips/assembled.ts';
import { diffClips } from '../../../engine/clips/diff.ts';
import type { ModelSettings } from '../../../runtime/clips/settings.ts';
import { useAids } from '../../scope/aids.ts';
import { chooseClip, useBench } from '../../scope/bench.ts';
import { onGraphsChange } from '../../scope/document.ts';
import { setMixing } from '../../scope/mixing.ts';
import { currentClips } from '../../scope/model.ts';
import { select, selectedCount, useSelection } from '../../scope/selection.ts';
import { showTab, showWorkspace, useView } from '../../scope/view.ts';

/** Brings into view what an undo or a redo has changed. */
function reveal(before: ModelSettings): void {
  const set = currentClips();
  if (!set) return;
  const { entity, entityType, rootBone } = set.settings;
  const keys = diffClips(clipSetOf(set.skeleton, before), set)
    .map(({ clip }) => clip)
    .filter((key) => set.find(key));
  const [first] = keys;
  if (first !== undefined) {
    if (useView.getState().tab === 'mixer') showTab('events');
    if (!keys.includes(useBench.getState().clip ?? '')) chooseClip(first);
    useView.setState({ clipPage: 'clip' });
  } else if (entity !== before.entity || entityType !== before.entityType) {
    useView.setState({ clipPage: 'entity' });
  } else if (rootBone !== before.rootBone) {
    useView.setState({ clipPage: 'bones' });
  }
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
  onGraphsChange((_, { model }, { cause }) => {
    const hasTravelled = cause === 'undone' || cause === 'redone';
    if (hasTravelled && model && useView.getState().workspace === 'clips') reveal(model);
  });
  useAids.subscribe(({ bone, showsBlock, isLooking }, before) => {
    // In the mixer, a picked bone shows in the layer's mask.
    const isPicked =
      bone !== null && bone !== before.bone && useView.getState().clipPage !== 'layer';
    if (isPicked || (isLooking && !before.isLooking)) useView.setState({ clipPage: 'bones' });
    if (showsBlock && !before.showsBlock) useView.setState({ clipPage: 'entity' });
  });
}
