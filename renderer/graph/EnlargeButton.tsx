import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useView, type GraphName } from '../state/view.ts';

/** While this is pressed, the style sheet hides the panels above and below its own. */
export function EnlargeButton({ graph }: { graph: GraphName }): ReactElement {
  const isEnlarged = useView(({ enlarged }) => enlarged === graph);
  return (
    <span className={isEnlarged ? 'row is-enlarged' : 'row'}>
      <CommandButton
        id={`view.enlarge.${graph}`}
        icon={isEnlarged ? ChevronsDownUp : ChevronsUpDown}
        pressed={isEnlarged}
      />
    </span>
  );
}
