import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { useController } from '../../scope/document.ts';
import { preview, usePreview } from '../../scope/preview.ts';
import { IconButton } from '../../ui/IconButton.tsx';
import { Picker } from '../../ui/Picker.tsx';
import {
  ActionRef,
  StatePicker,
  StateRef,
  actionOptions,
} from '../../views/pickers/references.tsx';
import '../../views/pickers/route.css';
import { RouteOptions } from './RouteOptions.tsx';

export function RouteBar(): ReactElement {
  const { from, target } = usePreview();
  const { wildcard } = useController();
  return (
    <div className="route-bar">
      <div className="row route-ends">
        <span className="muted">From</span>
        <StatePicker
          label="From state"
          value={from}
          keep={(state) => state !== wildcard}
          onPick={(state) => preview({ from: state })}
        />
        <span className="muted">{target && 'state' in target ? 'to' : 'push'}</span>
        <Picker
          label="Action to push"
          options={actionOptions}
          onPick={(action) => preview({ target: { action } })}
        >
          {!target && <span className="muted">Choose an action</span>}
          {target &&
            ('action' in target ? (
              <ActionRef number={target.action} />
            ) : (
              <StateRef number={target.state} />
            ))}
        </Picker>
        <IconButton
          icon={Play}
          label="Play from the start"
          disabled={!target}
          onClick={() => preview({})}
        />
      </div>
      <RouteOptions />
    </div>
  );
}
