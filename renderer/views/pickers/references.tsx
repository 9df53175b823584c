import type { ReactElement } from 'react';
import { liveStates, originOf } from '../../../engine/controller/document.ts';
import { namesOf } from '../../../engine/controller/names.ts';
import { shapeOf, type Action, type Controller } from '../../../runtime/controller/model.ts';
import { currentController, currentGraphs, useOfGraphs } from '../../scope/document.ts';
import { select } from '../../scope/selection.ts';
import { Picker, type Option } from '../../ui/Picker.tsx';
import { Peek } from '../poses/Peek.tsx';
import { StateThumbnail } from '../poses/StateThumbnail.tsx';

type Kind = 'states' | 'actions';

export function roleOf({ neutral, wildcard }: Controller, state: number): string | undefined {
  return state === wildcard ? 'wildcard' : state === neutral ? 'neutral' : undefined;
}

function useName(kind: Kind, number: number): string | undefined {
  return useOfGraphs(
    (document) =>
      namesOf(document)[kind].nameOf(number) ??
      (kind === 'states' ? roleOf(document.controller, number) : undefined),
  );
}

interface RefProps {
  number: number;
  /** Makes it a button that selects what it names. */
  link?: boolean;
}

function Ref({ kind, number, link }: RefProps & { kind: Kind }): ReactElement {
  const name = useName(kind, number);
  const content = (
    <>
      <span className="ref-number">{number}</span>
      {name && ' '}
      {name && <span className="clip">{name}</span>}
    </>
  );
  if (!link) return <span className="ref">{content}</span>;
  return (
    <button type="button" className="ref" onClick={() => select({ [kind]: [number] })}>
      {content}
    </button>
  );
}

export function StateRef(props: RefProps): ReactElement {
  return <Ref kind="states" {...props} />;
}

export function ActionRef(props: RefProps): ReactElement {
  return <Ref kind="actions" {...props} />;
}

/** A wrapping row of states or actions, each of which selects what it names. */
export function Refs({ kind, numbers }: { kind: Kind; numbers: readonly number[] }): ReactElement {
  const refs = numbers.map((number, index) => <Ref key={index} {...{ kind, number }} link />);
  return <div className="row wrap refs">{refs}</div>;
}

/** In a breed, marks an action that the breed overrides or adds. */
export function OriginBadge({ action }: { action: number }): ReactElement | null {
  const origin = useOfGraphs((document) => originOf(document, action));
  return origin === 'overridden' || origin === 'added' ? (
    <span className={`badge ${origin}`}>{origin}</span>
  ) : null;
}

export function describeEnds(controller: Controller, action: Action): string {
  const end = (state: number): string | number => (state === controller.wildcard ? 'any' : state);
  return shapeOf(controller, action) === 'loop'
    ? `↻ ${action.from}`
    : `${end(action.from)} → ${end(action.to)}`;
}

export function stateOptions(keep: (state: number) => boolean = () => true): Option<number>[] {
  const names = namesOf(currentGraphs());
  return liveStates(currentGraphs())
    .filter(keep)
    .map((state) => ({
      value: state,
      text: `${state} ${names.states.nameOf(state) ?? roleOf(currentController(), state) ?? ''}`,
      content: (
        <>
          <StateThumbnail state={state} />
          <StateRef number={state} />
          <Peek kind="states" number={state} />
        </>
      ),
    }));
}

export function actionOptions(): Option<number>[] {
  const names = namesOf(currentGraphs());
  return currentController().actions.map((action) => ({
    value: action.id,
    text: `${action.id} ${names.actions.nameOf(action.id) ?? ''}`,
    content: (
      <>
        <ActionRef number={action.id} />
        <kbd>{describeEnds(currentController(), action)}</kbd>
        <Peek kind="actions" number={action.id} />
      </>
    ),
  }));
}

interface PickerProps {
  label: string;
  value: number | null;
  onPick: (value: number) => void;
}

export function StatePicker({
  label,
  value,
  onPick,
  keep,
}: PickerProps & { keep?: (state: number) => boolean }): ReactElement {
  return (
    <Picker label={label} options={() => stateOptions(keep)} onPick={onPick}>
      {value === null ? <span className="muted">Choose a state</span> : <StateRef number={value} />}
    </Picker>
  );
}

export function ActionPicker({ label, value, onPick }: PickerProps): ReactElement {
  return (
    <Picker label={label} options={actionOptions} onPick={onPick}>
      {value === null ? (
        <span className="muted">Choose an action</span>
      ) : (
        <ActionRef number={value} />
      )}
    </Picker>
  );
}
