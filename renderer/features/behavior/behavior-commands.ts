import { needsAsMachine } from '../../../engine/behavior/needs-as-machine.ts';
import { looksLikeMouse } from '../../../engine/behavior/templates/mouse.ts';
import {
  hasBreakpoints,
  runToBreakpoint,
  selectedBreakable,
  skipMinute,
  toggleBreakpoint,
} from '../../scope/breakpoints.ts';
import { currentController, currentGraphs, edit } from '../../scope/document.ts';
import { useMode } from '../../scope/mode.ts';
import { preview } from '../../scope/preview.ts';
import { goLive } from '../../scope/run.ts';
import { select } from '../../scope/selection.ts';
import type { Command } from '../../views/commands/command.ts';
import { addNode, applyMouseTemplate, removeBehavior, startBehavior } from './editing.ts';
import { importPreset } from './presets.tsx';

export function behaviorCommands(): Command[] {
  const kind = currentGraphs().behavior?.brain.kind;
  const { isLive } = useMode.getState();
  const hasBehavior = (): boolean => kind !== undefined;
  const commands: Command[] = [
    {
      id: 'behavior.run',
      label: isLive ? 'Stop Running' : 'Run Behavior',
      shortcut: 'Mod+Enter',
      isAvailable: hasBehavior,
      run: isLive ? () => preview({}) : goLive,
    },
    {
      id: 'behavior.skip',
      needs: undefined,
      label: 'Skip a Minute',
      shortcut: 'Shift+ArrowRight',
      isAvailable: () => isLive,
      run: skipMinute,
    },
    {
      id: 'behavior.toBreak',
      needs: undefined,
      label: 'Run to Breakpoint',
      shortcut: 'Shift+B',
      isAvailable: () => isLive && hasBreakpoints(),
      run: runToBreakpoint,
    },
    {
      id: 'behavior.break',
      label: 'Toggle Breakpoint',
      shortcut: 'B',
      isAvailable: () => hasBehavior() && selectedBreakable() !== undefined,
      run: () => toggleBreakpoint(selectedBreakable() ?? ''),
    },
    {
      id: 'behavior.add',
      label: kind === 'chain' ? 'Add Suggester' : 'Add Behavior State',
      startsGroup: true,
      shortcut: 'Shift+N',
      isAvailable: () => kind === 'machine' || kind === 'chain',
      run: () => addNode(),
    },
    {
      id: 'behavior.settings',
      label: 'Settings and Variables',
      isAvailable: hasBehavior,
      run: () => select({ part: { kind: 'brain' } }),
    },
    {
      id: 'behavior.machine',
      label: 'New State Machine',
      startsGroup: true,
      run: () => startBehavior('machine'),
    },
    { id: 'behavior.chain', label: 'New Priority Chain', run: () => startBehavior('chain') },
    { id: 'behavior.needs', label: 'New Animal Needs', run: () => startBehavior('needs') },
    {
      id: 'behavior.mouse',
      label: 'Use the Mouse Template',
      isAvailable: () => looksLikeMouse(currentController()),
      run: applyMouseTemplate,
    },
    {
      id: 'behavior.remove',
      label: 'Remove Behavior',
      isAvailable: hasBehavior,
      run: removeBehavior,
    },
    {
      id: 'behavior.asPet',
      label: 'Turn into the State Machine of a Pet',
      isAvailable: () => kind === 'needs',
      run: () =>
        void edit('Turn into a state machine', ({ behavior, ...rest }) => ({
          ...rest,
          behavior:
            behavior?.brain.kind === 'needs' ? needsAsMachine(behavior, behavior.brain) : behavior,
        })),
    },
    {
      id: 'behavior.import',
      label: 'Import Animal Preset…',
      startsGroup: true,
      isAvailable: () => kind === 'needs',
      run: importPreset,
    },
  ];
  return commands.map((command) => ({ needs: 'controller', ...command, menu: 'Behavior' }));
}
