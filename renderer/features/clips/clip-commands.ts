import { isBlockbenchSet } from '../../../targets/fmm/simulation/graph-clips.ts';
import { toggleLooking, useAids } from '../../scope/aids.ts';
import { restartBench, useBench } from '../../scope/bench.ts';
import { addMixAsAction, mixAsLua } from '../../scope/mixing.ts';
import { currentClips } from '../../scope/model.ts';
import { showWorkspace, useView } from '../../scope/view.ts';
import { showBuildController } from '../../views/clips/BuildController.tsx';
import type { Command } from '../../views/commands/command.ts';
import { showFootsteps } from './Footsteps.tsx';
import { showImportClips } from './ImportClips.tsx';
import { cutCopy } from './MadeClipFields.tsx';
import { copyText } from './Snippet.tsx';
import { showSplit } from './SplitDialog.tsx';
import { addEvent } from './events.ts';

function toggleRootMotion(): void {
  useBench.setState(({ rootMotion }) => ({ rootMotion: !rootMotion }));
  restartBench();
}

export function clipCommands(): Command[] {
  const set = currentClips();
  const isOnBench = useView.getState().workspace === 'clips';
  const hasClips = (): boolean => Boolean(set?.clips.length);
  const hasClip = (): boolean => isOnBench && hasClips();
  const commands: Command[] = [
    {
      id: 'clips.workspace',
      label: isOnBench ? 'Show the Graphs' : 'Show the Clips',
      shortcut: 'W',
      run: () => showWorkspace(isOnBench ? 'graphs' : 'clips'),
    },
    {
      id: 'clips.addEvent',
      label: 'Add Event',
      startsGroup: true,
      shortcut: 'E',
      isAvailable: hasClip,
      run: () => addEvent(),
    },
    {
      id: 'clips.footsteps',
      label: 'Suggest Footsteps…',
      isAvailable: hasClip,
      run: showFootsteps,
    },
    {
      id: 'clips.build',
      label: 'Build Controller from Clips…',
      isAvailable: hasClips,
      run: () => showBuildController(),
    },
    {
      id: 'clips.import',
      label: 'Add Clips from Other Files…',
      startsGroup: true,
      isAvailable: () => set !== null && !isBlockbenchSet(set),
      run: showImportClips,
    },
    { id: 'clips.split', label: 'Split into Clips…', isAvailable: hasClip, run: showSplit },
    { id: 'clips.trim', label: 'Trim a Copy', isAvailable: hasClip, run: () => cutCopy('trimmed') },
    {
      id: 'clips.reverse',
      label: 'Reverse a Copy',
      isAvailable: hasClip,
      run: () => cutCopy('reversed'),
    },
    {
      id: 'clips.hold',
      label: 'Hold This Pose as an Idle',
      isAvailable: hasClip,
      run: () => cutCopy('idle'),
    },
    {
      id: 'clips.mixAction',
      label: 'Add the Mix as an Action',
      startsGroup: true,
      isAvailable: hasClip,
      run: addMixAsAction,
    },
    {
      id: 'clips.copyMix',
      label: 'Copy the Mix as Lua',
      isAvailable: hasClip,
      run: () => copyText(mixAsLua()),
    },
    {
      id: 'clips.skeleton',
      needs: 'model',
      label: 'Show Skeleton',
      startsGroup: true,
      shortcut: 'K',
      run: () => useAids.setState(({ showsSkeleton }) => ({ showsSkeleton: !showsSkeleton })),
    },
    {
      id: 'clips.block',
      needs: 'model',
      label: 'Show One Block and +Z',
      shortcut: 'G',
      run: () => useAids.setState(({ showsBlock }) => ({ showsBlock: !showsBlock })),
    },
    {
      id: 'clips.footprints',
      needs: 'model',
      label: 'Show Footprints',
      run: () => useAids.setState(({ showsFootprints }) => ({ showsFootprints: !showsFootprints })),
    },
    {
      id: 'clips.look',
      label: 'Look at a Target',
      shortcut: 'Y',
      run: () => set && toggleLooking(set),
    },
    { id: 'clips.rootMotion', label: 'Root Motion', isAvailable: hasClip, run: toggleRootMotion },
  ];
  return commands.map((command) => ({
    needs: 'clips',
    isAvailable: () => set !== null,
    ...command,
    menu: 'Clips',
  }));
}
