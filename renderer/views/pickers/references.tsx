import type { ReactElement } from 'react';
import {
  actionIn,
  liveStates,
  originOf,
  type ControllerDocument,
} from '../../../engine/controller/document.ts';
import { namesOf, shortName } from '../../../engine/controller/names.ts';
import { referencesOf } from '../../../engine/controller/references.ts';
import { briefOf } from '../../../engine/describe/description.ts';
import { roleOfState } from '../../../engine/graph/topology.ts';
import { capitalised } from '../../../runtime/common/prose.ts';
import { shapeOf, type Action, type Controller } from '../../../runtime/controller/model.ts';
import { useDescriptions } from '../../scope/descriptions.ts';
import {
  can,
  currentController,
  currentGraphs,
  useCan,
  useOfGraphs,
} from '../../scope/document.ts';
import { select } from '../../scope/selection.ts';
import { NEW_ANY_STATE } from '../../scope/structure.ts';
import { Picker, type Option } from '../../ui/Picker.tsx';
import { Peek } from '../poses/Peek.tsx';
import { StateThumbnail } from '../poses/StateThumbnail.tsx';

type Kind = 'states' | 'actions';

/** What a state or an action is called. On a model, one with no name goes by what it is. */
export function nameOf(
  document: ControllerDocument,
  kind: Kind,
  number: number,
): string | undefined {
  const names = namesOf(document);
  const given = names[kind].nameOf(number);
  if (kind === 'states')
    return (
      given ??
      roleOfState(document.controller, number) ??
      (names.hasModel ? `State ${number}` : undefined)
    );
  const action = actionIn(document, number);
  if (!names.hasModel || !action) return given;
  const [from = '', to = ''] = [action.from, action.to].map((state) =>
    nameOf(document, 'states', state),
  );
  const [clip] = referencesOf(action).clips;
  // A link that is named only for its ends shows them as they are called now.
  const isByEnds = given === undefined || given.replace(/ \d+$/, '') === `${from} to ${to}`;
  if (action.from !== action.to && isByEnds) return `${from} → ${to}`;
  return given ?? (clip ? shortName({ key: clip }) : `Action ${number}`);
}

interface RefProps {
  number: number;
  /** Makes it a button that selects what it names. */
  link?: boolean;
  /** For where there is room for only a word or two of a guess. */
  isBrief?: boolean;
}

function Ref({ kind, number, link, isBrief }: RefProps & { kind: Kind }): ReactElement {
  const name = useOfGraphs((document) => nameOf(document, kind, number));
  const guess = useDescriptions((all) => (name ? undefined : all[kind].get(number)));
  const showsNumber = !useCan('clips') || !name;
  const content = (
    <>
      {showsNumber && <span className="ref-number">{number}</span>}
      {showsNumber && name && ' '}
      {name && (
        <span className="clip" title={showsNumber ? undefined : name}>
          {name}
        </span>
      )}
      {guess?.text && (
        <span className="guess clip" title={`A guess: ${guess.text}`}>
          {' '}
          {isBrief ? briefOf(guess) : guess.text}
        </span>
      )}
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
  const refs = numbers.map((number, index) => (
    <Ref key={index} {...{ kind, number }} link isBrief />
  ));
  return <div className="row wrap refs">{refs}</div>;
}

/** In a breed, marks an action that the breed overrides or adds. */
export function OriginBadge({ action }: { action: number }): ReactElement | null {
  const origin = useOfGraphs((document) => originOf(document, action));
  return origin === 'overridden' || origin === 'added' ? (
    <span className={`badge ${origin}`} title={`${capitalised(origin)} in this breed`}>
      {origin}
    </span>
  ) : null;
}

export function describeEnds(controller: Controller, action: Action): string {
  const byName = can('clips');
  const end = (state: number): string | number | undefined =>
    state === controller.wildcard
      ? 'any'
      : byName
        ? nameOf(currentGraphs(), 'states', state)
        : state;
  const [from, to] = [end(action.from), end(action.to)];
  const ends = shapeOf(controller, action) === 'loop' ? `↻ ${from}` : `${from} → ${to}`;
  const name = byName && nameOf(currentGraphs(), 'actions', action.id);
  return name === ends ||
    name === from ||
    (byName && action.from === controller.wildcard && action.to === action.from)
    ? ''
    : ends;
}

function searchText(kind: Kind, number: number): string {
  const name = nameOf(currentGraphs(), kind, number) ?? '';
  const guess = useDescriptions.getState()[kind].get(number)?.text ?? '';
  return can('clips') ? name : `${number} ${name || guess}`;
}

export function stateOptions(keep?: (state: number) => boolean): Option<number>[] {
  const options = liveStates(currentGraphs())
    .filter((state) => keep?.(state) ?? true)
    .map((state) => ({
      value: state,
      text: searchText('states', state),
      content: (
        <>
          <StateThumbnail state={state} />
          <StateRef number={state} />
          <Peek kind="states" number={state} />
        </>
      ),
    }));
  const lacksAny = !keep && can('clips') && currentController().wildcard === null;
  return lacksAny
    ? [...options, { value: NEW_ANY_STATE, text: 'Any state', content: 'Any state' }]
    : options;
}

export function actionOptions(): Option<number>[] {
  return currentController().actions.map((action) => ({
    value: action.id,
    text: searchText('actions', action.id),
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
