import { ChevronDown, ChevronRight } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { pushersOf } from '../../../engine/behavior/pushers.ts';
import { describeChance } from '../../../engine/controller/chance.ts';
import {
  calleesOf,
  callersOf,
  describeShown,
  referencesOf,
} from '../../../engine/controller/references.ts';
import { groupBy } from '../../../runtime/common/collections.ts';
import { findAction, type Action } from '../../../runtime/controller/model.ts';
import { useController, useGraphs } from '../../scope/document.ts';
import { usePreview } from '../../scope/preview.ts';
import { select, selectNode } from '../../scope/selection.ts';
import { Abridged } from '../../ui/Abridged.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Section } from '../../ui/Section.tsx';
import { ActionPicker, ActionRef, StateRef } from '../../views/pickers/references.tsx';
import { useChance } from '../../views/pickers/use-chance.ts';

const MOST_LISTED = 200;
const HOW = { call: '', layer: 'layer', route: 'route only' };

function CallBranch({
  id,
  note,
  ancestors,
}: {
  id: number;
  note: string;
  ancestors: readonly number[];
}): ReactElement {
  const action = findAction(useController(), id);
  const [isOpen, setOpen] = useState(false);
  const isCycle = ancestors.includes(id);
  const opens = action && !isCycle && calleesOf(action).length > 0;
  return (
    <li>
      <div className="row call-row">
        {opens ? (
          <IconButton
            icon={isOpen ? ChevronDown : ChevronRight}
            label={`What action ${id} calls`}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          />
        ) : (
          <span className="icon-button" />
        )}
        <ActionRef number={id} link={action !== undefined} />
        {!action && <span className="badge error">missing</span>}
        {isCycle && <span className="badge error">cycle</span>}
        <span className="grow muted clip">{note}</span>
        <span className="mono muted clip">{action && describeShown(action, 1)}</span>
      </div>
      {opens && isOpen && <CallTree action={action} ancestors={ancestors} />}
    </li>
  );
}

function CallTree({
  action,
  ancestors,
}: {
  action: Action;
  ancestors: readonly number[];
}): ReactElement {
  const callees = [...groupBy(referencesOf(action).calls, (call) => call.action)].slice(
    0,
    MOST_LISTED,
  );
  return (
    <ul className="call-tree">
      {callees.map(([id, calls]) => {
        const scripts =
          action.scripts.length > 1
            ? `script ${[...new Set(calls.map((call) => call.script))].join(', ')}`
            : '';
        const note = [...new Set(calls.map((call) => HOW[call.how])), scripts]
          .filter(Boolean)
          .join(' · ');
        return <CallBranch key={id} id={id} note={note} ancestors={[...ancestors, action.id]} />;
      })}
    </ul>
  );
}

function Chance({ push }: { push: number }): ReactElement {
  const [target, setTarget] = useState<number | null>(null);
  const from = usePreview((scene) => scene.from);
  const chance = useChance(useController(), push, target);
  return (
    <Section title="Chance">
      <div className="row wrap">
        <span className="muted">A push from</span> <StateRef number={from} />{' '}
        <span className="muted">plays</span>
        <ActionPicker label="Chance of playing" value={target} onPick={setTarget} />
        {chance !== null && <strong data-testid="chance">{describeChance(chance)}</strong>}
      </div>
    </Section>
  );
}

export function Usages({ action }: { action: Action }): ReactElement {
  const controller = useController();
  const { behavior } = useGraphs();
  const callers = callersOf(controller, action.id);
  const pushers = pushersOf(behavior, controller, action.id);

  function goToCall(id: number): void {
    const caller = findAction(controller, id);
    const call =
      caller && referencesOf(caller).calls.find((candidate) => candidate.action === action.id);
    select({ actions: [id], script: call?.script ?? 0, step: call?.path ?? null });
  }

  return (
    <>
      {calleesOf(action).length > 0 && (
        <Section title="Calls">
          <CallTree action={action} ancestors={[]} />
        </Section>
      )}
      <Section title="Called by">
        <div className="row wrap refs">
          <Abridged most={MOST_LISTED}>
            {callers.map((id) => (
              <button key={id} className="ref" onClick={() => goToCall(id)}>
                <ActionRef number={id} />
              </button>
            ))}
          </Abridged>
          {callers.length === 0 && <span className="muted">No script calls it.</span>}
        </div>
      </Section>
      {behavior && (
        <Section title="Pushed by">
          <div className="row wrap refs">
            {pushers.map(({ name, isDirect }) => (
              <button key={name} className="ref" onClick={() => selectNode(name)}>
                {name} {!isDirect && <span className="muted">through a call</span>}
              </button>
            ))}
            {pushers.length === 0 && <span className="muted">No behavior pushes it.</span>}
          </div>
        </Section>
      )}
      <Chance push={action.id} />
    </>
  );
}
