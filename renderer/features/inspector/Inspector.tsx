import { Copy, CopyPlus, Octagon, Play, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { count } from '../../../runtime/common/prose.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { hasBreakpoint, selectedBreakable } from '../../scope/breakpoints.ts';
import { useCan, useController, useGraphs } from '../../scope/document.ts';
import { useRun } from '../../scope/run.ts';
import { selectedCount, useSelection } from '../../scope/selection.ts';
import { Section } from '../../ui/Section.tsx';
import '../../ui/inspector.css';
import { CommandButton } from '../../views/commands/CommandButton.tsx';
import { OriginBadge, Refs } from '../../views/pickers/references.tsx';
import { ActionInspector } from './ActionInspector.tsx';
import { StateInspector } from './StateInspector.tsx';

const MOST_LISTED = 60;

const HINTS = [
  ['Preview an action', 'Click it in the outline'],
  ['Preview a route', 'Click two states in the graph'],
  ['Add a state', 'Double-click the graph'],
  ['Add an action', 'Drag from a state’s dot to another'],
  ['Select several', 'Ctrl-click, or Shift-drag'],
  ['Edit the behavior', 'Click a box or an arrow in its graph'],
];

function Several(): ReactElement {
  const { states, actions } = useSelection();
  return (
    <>
      <Section title={count(states.length, 'state')}>
        <Refs kind="states" numbers={states.slice(0, MOST_LISTED)} />
      </Section>
      <Section title={count(actions.length, 'action')}>
        <Refs kind="actions" numbers={actions.slice(0, MOST_LISTED)} />
      </Section>
    </>
  );
}

function Hints(): ReactElement {
  return (
    <Section title="Nothing selected">
      {HINTS.map(([goal, how]) => (
        <p className="field hint" key={goal}>
          <span>{goal}</span>
          {how}
        </p>
      ))}
    </Section>
  );
}

export function Inspector(): ReactElement {
  const selection = useSelection();
  const controller = useController();
  const { behavior } = useGraphs();
  const breaks = useRun((run) => hasBreakpoint(selectedBreakable(selection), run));
  const hasNumbers = useCan('frames');
  const total = selectedCount(selection);
  const state = total === 1 ? selection.states[0] : undefined;
  const action = total === 1 ? findAction(controller, selection.actions[0] ?? -1) : undefined;
  return (
    <section className="panel" aria-label="Inspector">
      <div className="panel-bar inspector-bar">
        <h2 className="clip">
          {action ? 'Action' : state === undefined ? 'Inspector' : 'State'}
          {hasNumbers && total === 1 && ` ${action?.id ?? state}`}
        </h2>
        {action && <OriginBadge action={action.id} />}
        <span className="grow" />
        {behavior && <CommandButton id="behavior.break" icon={Octagon} pressed={breaks} />}
        <CommandButton id="preview.selection" icon={Play} />
        <CommandButton id="edit.copy" icon={Copy} />
        <CommandButton id="edit.duplicate" icon={CopyPlus} />
        <CommandButton id="edit.delete" icon={Trash2} />
      </div>
      <div className="scroll">
        {total === 0 && <Hints />}
        {total > 1 && <Several />}
        {state !== undefined && <StateInspector key={state} state={state} />}
        {action && <ActionInspector key={action.id} action={action} />}
      </div>
    </section>
  );
}
