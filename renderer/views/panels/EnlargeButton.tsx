import { ChevronsDownUp, ChevronsUpDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { useView, type GraphName } from '../../scope/view.ts';
import { CommandButton } from '../commands/CommandButton.tsx';

export function EnlargeButton({ graph }: { graph: GraphName }): ReactElement {
  const isEnlarged = useView(({ enlarged }) => enlarged === graph);
  return (
    <CommandButton
      id={`view.enlarge.${graph}`}
      icon={isEnlarged ? ChevronsDownUp : ChevronsUpDown}
      pressed={isEnlarged}
    />
  );
}
