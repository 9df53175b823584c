import { Octagon } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import { ANY_STATE, type NodeText } from '../../../engine/graph/diagram.ts';
import { hasBreakpoint } from '../../scope/breakpoints.ts';
import { useRun, useSnapshot } from '../../scope/run.ts';

interface Props extends NodeText {
  isLit: boolean;
}

export const BehaviorNode = memo(function BehaviorNode({
  name,
  tag,
  detail,
  isLit,
}: Props): ReactElement {
  const isActive = useSnapshot((snapshot) => snapshot?.active.includes(name) ?? false);
  const wasAsked = useSnapshot((snapshot) => snapshot?.passedOver.includes(name) ?? false);
  const breaks = useRun((run) => hasBreakpoint(name, run));
  if (name === ANY_STATE)
    return (
      <div className="node behavior-node is-special" data-behavior="any">
        any state
      </div>
    );
  const classes = [
    'node behavior-node',
    tag === 'global' && 'is-global',
    isLit && 'is-lit',
    isActive && 'is-active',
    wasAsked && 'was-asked',
  ];
  return (
    <div className={classes.filter(Boolean).join(' ')} data-behavior={name} title={detail}>
      <span className="row">
        <span className="grow clip">{name}</span>
        {tag && <span className="badge">{tag}</span>}
      </span>
      <span className="behavior-detail clip">{detail}</span>
      {wasAsked && <span className="badge node-mark">asked: no</span>}
      {breaks && <Octagon className="breakpoint" aria-label="breakpoint" />}
    </div>
  );
});
