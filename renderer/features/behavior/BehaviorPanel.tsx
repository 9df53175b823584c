import {
  Brain,
  CirclePlus,
  ListOrdered,
  Play,
  Rat,
  SlidersHorizontal,
  Square,
  Workflow,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { looksLikeMouse } from '../../../engine/behavior/templates/mouse.ts';
import type { Behavior } from '../../../runtime/behavior/model.ts';
import { useController } from '../../scope/document.ts';
import { useMode } from '../../scope/mode.ts';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { EnlargeButton } from '../../views/panels/EnlargeButton.tsx';
import { BehaviorGraph } from './BehaviorGraph.tsx';
import './behavior.css';

export const BRAIN_TITLES = {
  machine: 'State machine',
  chain: 'Priority chain',
  needs: 'Animal needs',
  pet: 'Lua modules',
};

/** Stands in for the graph until there is one. */
export function BehaviorOffer(): ReactElement {
  const isMouse = looksLikeMouse(useController());
  return (
    <section className="panel-bar behavior-offer" aria-label="Behavior graph">
      <h2>Behavior graph</h2>
      <span className="grow muted clip">Start one:</span>
      {isMouse && <CommandButton id="behavior.mouse" icon={Rat} text="Mouse template" />}
      <CommandButton id="behavior.machine" icon={Workflow} text="Machine" />
      <CommandButton id="behavior.chain" icon={ListOrdered} text="Chain" />
      <CommandButton id="behavior.needs" icon={Brain} text="Needs" />
    </section>
  );
}

export function BehaviorPanel({ behavior }: { behavior: Behavior }): ReactElement {
  const isLive = useMode((mode) => mode.isLive);
  const { brain } = behavior;
  return (
    <section className="panel" aria-label="Behavior graph">
      <div className="panel-bar">
        <h2>Behavior graph</h2>
        <span className="grow muted clip">
          {BRAIN_TITLES[brain.kind]}
          {brain.kind === 'chain' && `: ${brain.active}. Drag to reorder.`}
        </span>
        <CommandButton
          id="behavior.run"
          icon={isLive ? Square : Play}
          text={isLive ? 'Stop' : 'Run'}
        />
        <CommandButton id="behavior.add" icon={CirclePlus} />
        <CommandButton id="behavior.settings" icon={SlidersHorizontal} />
        <EnlargeButton graph="behavior" />
      </div>
      <BehaviorGraph behavior={behavior} />
    </section>
  );
}
