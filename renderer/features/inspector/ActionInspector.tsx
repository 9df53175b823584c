import { ArrowRight, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { originOf } from '../../../engine/controller/document.ts';
import {
  deleteAction,
  makeTransition,
  reconnectAction,
  setField,
  setFlag,
} from '../../../engine/controller/edits/actions.ts';
import { pairKey } from '../../../engine/controller/route-reasons.ts';
import { topologyOf } from '../../../engine/graph/topology.ts';
import { FIELD_DEFAULTS, FIELD_NAMES } from '../../../formats/scp/envelope.ts';
import type { Action } from '../../../runtime/controller/model.ts';
import { isLink } from '../../../runtime/controller/routes.ts';
import { edit, useCan, useController, useGraphs } from '../../scope/document.ts';
import { withAnyState } from '../../scope/structure.ts';
import { NumberInput } from '../../ui/CommitInput.tsx';
import { Check, Checkbox, Field } from '../../ui/Field.tsx';
import { Section } from '../../ui/Section.tsx';
import { Refs, StatePicker } from '../../views/pickers/references.tsx';
import { DialogFields } from './DialogFields.tsx';
import { InterruptionFields } from './InterruptionFields.tsx';
import { Joins } from './Joins.tsx';
import { LabelFields } from './LabelFields.tsx';
import { Scripts } from './Scripts.tsx';
import { Usages } from './Usages.tsx';

function BreedNote({ id }: { id: number }): ReactElement | null {
  const origin = originOf(useGraphs(), id);
  if (origin === 'inherited')
    return (
      <p className="muted">Inherited from the species. Editing it overrides it in this breed.</p>
    );
  if (origin !== 'overridden') return null;
  return (
    <div className="row">
      <p className="grow muted">This breed overrides the species’ action.</p>
      <button
        className="button small"
        onClick={() => edit('Revert to species', (document) => deleteAction(document, id))}
      >
        <Undo2 />
        Revert
      </button>
    </div>
  );
}

function RecordFields({ action: { id, fields } }: { action: Action }): ReactElement {
  return (
    <details className="section">
      <summary>
        <h3>Dialog and unknown fields</h3>
      </summary>
      {FIELD_NAMES.filter((field) => field !== 'transitionFlag').map((field) => (
        <div className="field hint" key={field}>
          <span>{field}</span>
          <NumberInput
            label={field}
            value={fields?.[field] ?? FIELD_DEFAULTS[field]}
            max={0xffff}
            onCommit={(value) =>
              edit(`Set ${field}`, (document) =>
                setField(document, id, field, value === FIELD_DEFAULTS[field] ? undefined : value),
              )
            }
          />
        </div>
      ))}
    </details>
  );
}

export function ActionInspector({ action }: { action: Action }): ReactElement {
  const controller = useController();
  const hasModel = useCan('clips');
  const { id, from, to, flagged } = action;
  const canBeHop = isLink(controller, action);
  const edge = canBeHop ? topologyOf(controller).edges.get(pairKey(action)) : undefined;
  const parallel = edge?.actions.filter((other) => other !== action) ?? [];
  const reconnect = (end: 'from' | 'to', picked: number): boolean =>
    edit('Reconnect action', (before) => {
      const [document, state] = withAnyState(before, picked);
      return reconnectAction(document, id, { [end]: state }, hasModel);
    });
  return (
    <>
      <Scripts action={action} />
      <Section>
        <BreedNote id={id} />
        <LabelFields kind="actions" number={id} />
        <Field as="div" label="States">
          <div className="ends">
            <StatePicker
              label="Starts in"
              value={from}
              onPick={(state) => reconnect('from', state)}
            />
            <ArrowRight className="muted" />
            <StatePicker label="Ends in" value={to} onPick={(state) => reconnect('to', state)} />
          </div>
        </Field>
        {hasModel && canBeHop && (parallel.length > 0 || !flagged) && (
          <Field label="">
            <Check
              label="Routes take this one"
              checked={flagged}
              onChange={(isOn) =>
                edit('Choose route', (document) =>
                  isOn ? makeTransition(document, id) : setFlag(document, id, false),
                )
              }
            />
          </Field>
        )}
        {hasModel && <InterruptionFields action={action} />}
        {!hasModel && (canBeHop || flagged) && (
          <Field label="Flag">
            <label className="row">
              <Checkbox
                label="Transition flag"
                checked={flagged}
                onChange={(isOn) => edit('Set flag', (document) => setFlag(document, id, isOn))}
              />
              Routes may use this action as a hop
            </label>
          </Field>
        )}
        {parallel.length > 0 && (
          <Field as="div" label="Parallel">
            <Refs kind="actions" numbers={parallel.map((other) => other.id)} />
          </Field>
        )}
      </Section>
      <DialogFields action={action} />
      <Joins action={id} />
      <Usages action={action} />
      {!hasModel && <RecordFields action={action} />}
    </>
  );
}
