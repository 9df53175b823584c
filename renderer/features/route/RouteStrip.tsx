import { ArrowRight, TriangleAlert } from 'lucide-react';
import { useMemo, type ReactElement } from 'react';
import { makeTransition } from '../../../engine/controller/edits/actions.ts';
import { describeJoin, describeMismatch } from '../../../engine/controller/joins.ts';
import { describeShown, referencesOf } from '../../../engine/controller/references.ts';
import { explainRoute, type HopReason } from '../../../engine/controller/route-reasons.ts';
import { legsOf, type Leg } from '../../../engine/controller/scene.ts';
import { count, listOf } from '../../../runtime/common/prose.ts';
import { findAction } from '../../../runtime/controller/model.ts';
import { ticksIn } from '../../../runtime/controller/player.ts';
import { otherRule, routerFor } from '../../../runtime/controller/routes.ts';
import { edit, useCan, useController, useNames } from '../../scope/document.ts';
import { secondsAt, seek, usePlayback } from '../../scope/playback.ts';
import { preview, usePreview } from '../../scope/preview.ts';
import { ActionRef, StateRef } from '../../views/pickers/references.tsx';

const MOST_LEGS = 60;

function Frames({ action: id }: { action: number }): ReactElement {
  const action = findAction(useController(), id);
  const { clips = new Set(), calls = [] } = action ? referencesOf(action) : {};
  const shown = action && describeShown(action);
  const noun = useCan('clips') ? 'clip' : 'frames';
  const text = shown
    ? `${clips.size > 0 ? 'clip' : 'frames'} ${shown}`
    : calls.length > 0
      ? 'plays its calls'
      : `no ${noun}`;
  return <span className="mono muted">{text}</span>;
}

/** How well the first play of an action, from a time on, meets what came before it. */
function JoinNote({ action, from }: { action: number; from: number }): ReactElement | null {
  const join = usePlayback(({ performance }) =>
    performance?.joins?.find(({ after }) => after.play.action === action && after.at >= from),
  );
  if (!join) return null;
  return (
    <span
      className={join.isPop ? 'error-text' : 'muted'}
      title={describeJoin(join)}
      data-join={action}
    >
      joins with a {describeMismatch(join.mismatch)} {join.isPop ? 'pop' : 'mismatch'}
    </span>
  );
}

function HopCard({ hop, at }: { hop: HopReason; at: number }): ReactElement {
  const isPetz = useCan('frames');
  return (
    <div className="hop-card" data-hop={hop.action}>
      <strong>
        <ActionRef number={hop.action} link />
      </strong>
      <span className="row muted">
        <StateRef number={hop.from} link /> <ArrowRight /> <StateRef number={hop.to} link />
      </span>
      <Frames action={hop.action} />
      <JoinNote action={hop.action} from={at} />
      {isPetz && <span className="hop-why">Chosen as {hop.why}.</span>}
      {isPetz &&
        hop.parallel.map(({ action, why }) => (
          <span className="hop-why" key={action}>
            Not <ActionRef number={action} link />: {why}.
          </span>
        ))}
    </div>
  );
}

function LegCard({ leg, until }: { leg: Leg; until: number }): ReactElement {
  const controller = useController();
  const names = useNames();
  const rule = usePreview((scene) => scene.rule);
  const offset = usePlayback((playback) => playback.offset);
  const isActive = usePlayback(({ tick }) => tick >= ticksIn(leg.at) && tick < ticksIn(until));
  const reasons = useMemo(
    () => explainRoute(routerFor(controller, rule), leg.from, leg.to, names),
    [controller, rule, leg, names],
  );
  const { route, ties, tieCount, wouldConnect, otherRule: other, warning } = reasons;
  const hasRules = useCan('frames');
  const flagThem = (): boolean =>
    edit('Set flag', (document) => wouldConnect.reduce(makeTransition, document));

  return (
    <li className={`leg${isActive ? ' is-active' : ''}`}>
      <div className="row hops">
        {reasons.hops.map((hop) => (
          <HopCard key={hop.action} hop={hop} at={leg.at} />
        ))}
        {!route.found && (
          <div className="hop-card is-jump">
            <strong className="row">
              <TriangleAlert /> No route
            </strong>
          </div>
        )}
        {leg.action !== null && (
          <div className="hop-card is-target">
            <strong className="row">
              <ActionRef number={leg.action} link /> {leg.times > 1 && `×${leg.times}`}
            </strong>
            <button className="link" onClick={() => seek(ticksIn(leg.at))}>
              {leg.depth === 0 ? 'pushed' : 'called'} at {(secondsAt(offset) + leg.at).toFixed(2)} s
            </button>
            <Frames action={leg.action} />
            <JoinNote action={leg.action} from={leg.at} />
          </div>
        )}
      </div>
      <div className="leg-notes">
        <p className={route.found ? 'muted' : 'error-text'}>{reasons.summary}</p>
        {wouldConnect.length > 0 && (
          <button className="button small" onClick={flagThem}>
            {hasRules ? `Flag action ${listOf(wouldConnect)}` : 'Let routes use it'}
          </button>
        )}
        {warning && <p className="warning-text">{warning}</p>}
        {hasRules &&
          ties.map(({ states, actions, why }) => (
            <p className="muted" key={states.join()}>
              Not {actions.join(', ')} through {states.slice(1, -1).join(', ')}: {why}.
            </p>
          ))}
        {hasRules && tieCount > ties.length && (
          <p className="muted">And {count(tieCount - ties.length, 'more tie')}.</p>
        )}
        {other && hasRules && (
          <p>
            The “{otherRule(rule)}” rule gives {other.found ? other.actions.join(', ') : 'no route'}
            .{' '}
            <button className="link" onClick={() => preview({ rule: otherRule(rule) })}>
              Switch to it
            </button>
          </p>
        )}
      </div>
    </li>
  );
}

/** Each route of the run in order. A container has one for each of its calls. */
export function RouteStrip(): ReactElement {
  const timeline = usePlayback(({ performance }) => performance?.timeline);
  const legs = useMemo(() => (timeline ? legsOf(timeline) : []), [timeline]);
  if (legs.length === 0)
    return <p className="empty">Choose an action to push, or click two states in the graph.</p>;
  return (
    <ol className="scroll route-strip" aria-label="Route" tabIndex={0}>
      {legs.slice(0, MOST_LEGS).map((leg, index) => (
        <LegCard key={index} leg={leg} until={legs[index + 1]?.at ?? Infinity} />
      ))}
      {legs.length > MOST_LEGS && (
        <li className="empty">The timeline shows the other {legs.length - MOST_LEGS}.</li>
      )}
    </ol>
  );
}
