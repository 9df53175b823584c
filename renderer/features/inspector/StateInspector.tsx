import { Play } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { setFlag } from '../../../engine/controller/edits/actions.ts';
import { setStart, setTerminal } from '../../../engine/controller/edits/states.ts';
import { describeShown } from '../../../engine/controller/references.ts';
import { hubState } from '../../../engine/controller/suggestions.ts';
import { isTerminal, type Action } from '../../../runtime/controller/model.ts';
import { edit, useCan, useController } from '../../scope/document.ts';
import { preview, previewAction } from '../../scope/preview.ts';
import { createAction } from '../../scope/structure.ts';
import { Check, Checkbox } from '../../ui/Field.tsx';
import { IconButton } from '../../ui/IconButton.tsx';
import { Picker } from '../../ui/Picker.tsx';
import { Section } from '../../ui/Section.tsx';
import { ActionRef, OriginBadge, StateRef, stateOptions } from '../../views/pickers/references.tsx';
import { LabelFields } from './LabelFields.tsx';

const FIRST_ROWS = 12;

interface TableProps {
  title: string;
  actions: readonly Action[];
  /** The end that is not this state. */
  far: 'from' | 'to' | null;
}

function ActionTable({ title, actions, far }: TableProps): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const hasFlags = useCan('frames') && far !== null;
  const shown = showsAll ? actions : actions.slice(0, FIRST_ROWS);
  return (
    <Section title={`${title} (${actions.length})`}>
      {actions.length > 0 && (
        <table className="table">
          <thead>
            <tr>
              <th>Action</th>
              {far && <th>{far === 'to' ? 'To' : 'From'}</th>}
              <th>Shows</th>
              {hasFlags && <th className="narrow">Flag</th>}
              <th className="narrow" aria-label="Play" />
            </tr>
          </thead>
          <tbody>
            {shown.map((action, row) => (
              <tr key={row}>
                <td>
                  <ActionRef number={action.id} link /> <OriginBadge action={action.id} />
                </td>
                {far && (
                  <td>
                    <StateRef number={action[far]} link />
                  </td>
                )}
                <td className="mono muted">{describeShown(action, 1) || 'none'}</td>
                {hasFlags && (
                  <td>
                    <Checkbox
                      label={`Transition flag of action ${action.id}`}
                      checked={action.flagged}
                      onChange={(isOn) =>
                        edit('Set flag', (document) => setFlag(document, action.id, isOn))
                      }
                    />
                  </td>
                )}
                <td>
                  <IconButton
                    icon={Play}
                    label={`Preview action ${action.id}`}
                    onClick={() => previewAction(action.id)}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {shown.length < actions.length && (
        <button className="link" onClick={() => setShowsAll(true)}>
          Show the other {actions.length - shown.length}
        </button>
      )}
    </Section>
  );
}

export function StateInspector({ state }: { state: number }): ReactElement {
  const controller = useController();
  const { actions, wildcard, neutral } = controller;
  const hasModel = useCan('clips');
  return (
    <>
      <Section>
        <LabelFields kind="states" number={state} />
        {state === wildcard && (
          <p className="muted">
            An action that starts here needs no route. One that ends here leaves the state as it
            was.
          </p>
        )}
        {state === neutral && (
          <p className="muted">A creature starts here. No route is built to or from this state.</p>
        )}
        {hasModel && state !== wildcard && (
          <Check
            label="The creature starts here"
            checked={hubState(controller) === state}
            onChange={(isOn) =>
              edit('Set first state', (document) => setStart(document, isOn ? state : undefined))
            }
          />
        )}
        {hasModel && state !== wildcard && (
          <Check
            label="Terminal: only an action that starts here can leave it"
            checked={isTerminal(controller, state)}
            onChange={(isEnd) =>
              edit('Set terminal', (document) => setTerminal(document, state, isEnd))
            }
          />
        )}
        <div className="row wrap">
          {state !== wildcard && (
            <button className="button" onClick={() => preview({ from: state })}>
              Preview from here
            </button>
          )}
          <Picker
            label="Add an action to"
            options={() => stateOptions()}
            onPick={(to) => createAction(state, to)}
          >
            Add an action to…
          </Picker>
        </div>
      </Section>
      <ActionTable
        title="Out"
        far="to"
        actions={actions.filter(({ from, to }) => from === state && to !== state)}
      />
      <ActionTable
        title="In"
        far="from"
        actions={actions.filter(({ from, to }) => to === state && from !== state)}
      />
      <ActionTable
        title={state === wildcard ? (hasModel ? 'In any state' : 'Containers') : 'Loops'}
        far={null}
        actions={actions.filter(({ from, to }) => from === state && to === state)}
      />
    </>
  );
}
