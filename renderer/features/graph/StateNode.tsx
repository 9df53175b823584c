import { Repeat } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { count } from '../../../runtime/common/prose.ts';
import { growFrom } from '../../scope/graph-view.ts';
import { useMoment } from '../../scope/playback.ts';
import { StateRef } from '../../views/pickers/references.tsx';
import { StateThumbnail } from '../../views/poses/StateThumbnail.tsx';

interface Props {
  state: number;
  loops: number;
  hidden: number;
  isLit: boolean;
  hasLitLoop: boolean;
  isSpecial: boolean;
  isTerminal: boolean;
}

export const STATE_HEIGHT = 34;
/** What a thumbnail adds to a node. */
export const POSE_ROOM = { width: 36, height: 8 };

export function stateWidth(
  number: string,
  name: string,
  { loops, hidden }: Pick<Props, 'loops' | 'hidden'>,
): number {
  const badge = (amount: number, extra: number): number =>
    amount > 0 ? String(amount).length * 7 + extra : 0;
  return Math.max(
    56,
    24 +
      number.length * 8 +
      (name ? 6 + Math.ceil(Math.min(name.length, number ? 16 : 22) * 7.4) : 0) +
      badge(loops, 31) +
      badge(hidden, 25),
  );
}

export const StateNode = memo(function StateNode({
  state,
  loops,
  hidden,
  isLit,
  hasLitLoop,
  isSpecial,
  isTerminal,
}: Props): ReactElement {
  const isActive = useMoment((moment) => moment?.state === state);
  const classes = [
    'row node state-node',
    isLit && 'is-lit',
    isActive && 'is-active',
    isSpecial && 'is-special',
    isTerminal && 'is-terminal',
  ];
  return (
    <div className={classes.filter(Boolean).join(' ')} data-state={state}>
      <StateThumbnail state={state} />
      <StateRef number={state} isBrief />
      {loops > 0 && (
        <span
          className={hasLitLoop ? 'badge warning' : 'badge'}
          title={`${count(loops, 'action')} that start and end here`}
        >
          <Repeat />
          {loops}
        </span>
      )}
      {hidden > 0 && (
        <button
          className="badge grow-button nodrag"
          tabIndex={-1}
          title={`Show more of its ${count(hidden, 'hidden neighbour')} (X)`}
          onDoubleClick={(event) => event.stopPropagation()}
          onClick={(event) => {
            event.stopPropagation();
            growFrom(state);
          }}
        >
          +{hidden}
        </button>
      )}
    </div>
  );
});
