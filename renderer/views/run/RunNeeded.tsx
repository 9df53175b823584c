import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { useGraphs } from '../../scope/document.ts';
import { CommandButton } from '../commands/CommandButton.tsx';

export function RunNeeded({ what }: { what: string }): ReactElement {
  const { behavior } = useGraphs();
  return (
    <div className="empty">
      <p>
        {behavior
          ? `Run the behavior to ${what}.`
          : `Start a behavior graph, above the animation graph, to ${what}.`}
      </p>
      {behavior && <CommandButton id="behavior.run" icon={Play} text="Run behavior" />}
    </div>
  );
}
