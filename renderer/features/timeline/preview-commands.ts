import { otherRule } from '../../../runtime/controller/routes.ts';
import { seekBench, stepBench } from '../../scope/bench.ts';
import { seek, stepBy, togglePlaying, usePlayback } from '../../scope/playback.ts';
import { preview, previewAction, usePreview } from '../../scope/preview.ts';
import { selectedCount, useSelection } from '../../scope/selection.ts';
import { useView } from '../../scope/view.ts';
import type { Command } from '../../views/commands/command.ts';

function previewSelection(): void {
  const {
    actions: [action],
    states: [first, second],
    script,
  } = useSelection.getState();
  if (action !== undefined) previewAction(action, script);
  else if (first !== undefined)
    preview(
      second === undefined
        ? { target: { state: first } }
        : { from: first, target: { state: second } },
    );
}

export function previewCommands(): Command[] {
  const { isPlaying, loops } = usePlayback.getState();
  const { seed, rule } = usePreview.getState();
  const isOnBench = useView.getState().workspace === 'clips';
  const step = isOnBench ? stepBench : stepBy;
  const commands: Command[] = [
    {
      id: 'preview.play',
      label: isPlaying ? 'Pause' : 'Play',
      shortcut: 'Space',
      run: togglePlaying,
    },
    { id: 'preview.back', label: 'Previous Frame', shortcut: 'ArrowLeft', run: () => step(-1) },
    { id: 'preview.forward', label: 'Next Frame', shortcut: 'ArrowRight', run: () => step(1) },
    {
      id: 'preview.start',
      label: 'Go to Start',
      shortcut: 'Home',
      run: () => (isOnBench ? seekBench(0) : seek(0, true)),
    },
    {
      id: 'preview.loop',
      label: 'Loop',
      shortcut: 'L',
      run: () => usePlayback.setState({ loops: !loops }),
    },
    {
      id: 'preview.selection',
      label: 'Preview Selection',
      startsGroup: true,
      shortcut: 'P',
      isAvailable: () => selectedCount() > 0,
      run: previewSelection,
    },
    {
      id: 'preview.seed',
      needs: 'controller',
      label: 'Next Seed',
      shortcut: 'R',
      run: () => preview({ seed: seed + 1 }),
    },
    {
      id: 'preview.rule',
      needs: 'frames',
      label: `Use the “${otherRule(rule)}” Rule`,
      run: () => preview({ rule: otherRule(rule) }),
    },
  ];
  return commands.map((command) => ({ ...command, menu: 'Preview' }));
}
